// How the temperaments attack: whom by their nature, and with their best weapon.
import { compact, maxBy } from "es-toolkit";
import { orderedTarget, pickTarget } from "../../common/tactics/targets";
import { UNARMED } from "../../common/weapons";
import { weaponChoices } from "../actions/attack";
import type { CardCharacter } from "../schema/actor";
import { engagedWith } from "../status";
import { WeaponWorth, type WeighedAttack } from "./attack-worth";
import type { CardSituation } from "./strength";

/** The enemies who are up. Someone who holds their ground deals first with those who have come to them. */
function candidatesOf(situation: CardSituation): CardCharacter[] {
  const { world, character, enemies, temperament } = situation;
  const up = enemies.filter((each) => situation.isUp(each));
  const engaged = temperament.stance === "holds" ? engagedWith(character, world) : [];
  const near = up.filter((each) => engaged.includes(each));
  return near.length ? near : up;
}

/** An area weapon catches the next enemy too, unless the GM has named the target. */
function attackWith(situation: CardSituation, weapon: WeaponWorth, target: CardCharacter): WeighedAttack {
  const isWide = weapon.profile.area && !orderedTarget(situation);
  const up = isWide ? situation.enemies.filter((each) => situation.isUp(each)) : [];
  const next = up.length > 1 ? up[(up.indexOf(target) + 1) % up.length] : undefined;
  return weapon.weigh(weapon.attemptOn(compact([target, next])));
}

export function basicAttack(situation: CardSituation): WeighedAttack | undefined {
  const { character, fight, temperament } = situation;
  const [ordered, candidates] = [orderedTarget(situation), candidatesOf(situation)];
  const wanted = ordered ?? pickTarget(situation, candidates);
  if (!wanted) return undefined;
  const all = weaponChoices(character, fight.system.cards.frame).map((each) => new WeaponWorth(situation, each));
  const weapons = all.length > 1 ? all.filter(({ weapon }) => weapon !== UNARMED) : all;
  const safeOn = (target: CardCharacter) => weapons.filter((weapon) => !weapon.friendsNear(target).length);

  // C14: sooner than shoot into a melee of their friends, they take another weapon, or else another target.
  const isSafe = (target: CardCharacter) => safeOn(target).length > 0;
  const target = ordered || isSafe(wanted) ? wanted : (pickTarget(situation, candidates.filter(isSafe)) ?? wanted);
  const safe = safeOn(target);
  const fromAfar = temperament.stance === "keepsAway" ? safe.filter(({ profile }) => profile.ranged) : [];
  const choices = [fromAfar, safe].find(({ length }) => length) ?? all;
  return maxBy(
    choices.map((weapon) => attackWith(situation, weapon, target)),
    ({ worth }) => worth,
  );
}
