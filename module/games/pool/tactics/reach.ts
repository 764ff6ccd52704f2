// A character's weapons, and what each must meet from an Area where they are or could be.
import { clamp, memoize } from "es-toolkit";
import { cachedByIdentity, CharacterCache, sumOf } from "../../../engine";
import { isRanged, UNARMED } from "../../common/weapons";
import { attack } from "../actions/attack";
import { targetingOf } from "../area-targeting";
import { complicationsIn, type Distance, distance, rangeBetween } from "../areas/distance";
import type { ActionKind, Area, AreaMap } from "../areas/rules/map";
import { type Attempt, diceAmong, type Pool, poolFor } from "../dice-pool";
import { MAX_DICE, MAX_DIFFICULTY } from "../rules/dice";
import { isGrappled } from "../status";
import { attackRule } from "../targeting";
import { damageDice, damageOf, isAreaWeapon, readyWeapons, type Weapon, weaponKind } from "../weapons";
import type { Enemy, Turn } from "./turn";

interface Reach {
  isRanged: boolean;
  isArea: boolean;
}

export const reachOf = (weapon: Weapon): Reach => ({
  isRanged: isRanged(weaponKind(weapon)),
  isArea: isAreaWeapon(weapon),
});

export interface ReadyWeapon extends Reach {
  weapon: Weapon;
  attempt: Attempt;
  /** For one action, from where they are. */
  pool: Pool;
  damageDice: number;
}

function ready({ world, character }: Turn, weapon: Weapon): ReadyWeapon {
  const id = weapon?.id ?? UNARMED;
  const attempt = attack.attempt(world, character, { actor: character.uuid, weapon: id });
  const { isRanged, isArea } = reachOf(weapon);
  return {
    weapon,
    attempt,
    pool: poolFor(world, character, attempt, 1),
    damageDice: Math.min(MAX_DICE, damageDice(damageOf(character, weapon).parts)),
    isRanged,
    isArea,
  };
}

const isNoBetter = (one: ReadyWeapon, other: ReadyWeapon): boolean =>
  one.isRanged === other.isRanged &&
  one.isArea === other.isArea &&
  !one.weapon?.system.effects.length &&
  one.damageDice <= other.damageDice &&
  sumOf(one.pool.parts) <= sumOf(other.pool.parts);

const knownWeapons = new CharacterCache<ReadyWeapon[]>();

/** The weapons that they choose among. One that an earlier weapon matches in every way is left out. */
export function weaponsOf(turn: Turn): ReadyWeapon[] {
  const { world, fight, character, area, temperament } = turn;
  const { system, activeEffects } = character;
  const sources = [system, activeEffects, temperament, world.rulings, fight.system, area, isGrappled(character, world)];
  return knownWeapons.get(character, sources, () => {
    const owned = readyWeapons(character);
    const all = (temperament.skill === "none" ? owned.slice(0, 1) : owned).map((each) => ready(turn, each));
    return all.filter((one, index) => !all.slice(0, index).some((other) => isNoBetter(one, other)));
  });
}

/** P6: the dice that a kind of action gains in another Area than their own. */
export function diceGainedIn({ area, character }: Turn, from: Area | undefined, kind: ActionKind | undefined): number {
  if (!area || !from || !kind || area === from) return 0;
  return sumOf(complicationsIn(from, character, kind)) - sumOf(complicationsIn(area, character, kind));
}

export const diceFrom = (turn: Turn, from: Area | undefined, weapon: ReadyWeapon, actions: number): number =>
  diceAmong(weapon.pool, actions, diceGainedIn(turn, from, weapon.attempt.kind));

/** By the Areas that they are between. */
const distancesOn = cachedByIdentity((map: AreaMap) =>
  memoize((from: Area) =>
    memoize((to: Area): Distance => ({ known: true, sameArea: from === to, ...rangeBetween(map, from, to) })),
  ),
);

function distanceFrom({ world, fight, character }: Turn, from: Area | undefined, enemy: Enemy): Distance {
  const to = enemy.area;
  return from && to ? distancesOn(fight.system.map)(from)(to) : distance(world, character, enemy.character);
}

/** What an attack must meet, or undefined if the enemy is out of the weapon's reach. */
export function difficultyFrom(turn: Turn, from: Area | undefined, weapon: Reach, enemy: Enemy) {
  const [target, apart] = [enemy.character, distanceFrom(turn, from, enemy)];
  const { difficulty, objections } = weapon.isArea
    ? targetingOf([{ target, apart }], weapon.isRanged)
    : attackRule({ ranged: weapon.isRanged })(target, apart);
  return objections.length ? undefined : clamp(sumOf(difficulty.parts), 1, MAX_DIFFICULTY);
}
