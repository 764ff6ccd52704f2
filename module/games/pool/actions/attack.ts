import { MAX_DICE } from "../rules/dice";
import { woundLimit } from "../rules/mortal";
import { attackChances, attackOdds, successChance } from "../rules/odds";
import { named, type Text, text } from "../../../engine/text";
import { isRanged } from "../../common/weapons";
import { distance } from "../areas/distance";
import { type Figure, type Part, sumOf } from "../../../engine/lines";
import type { Play } from "../../../engine/action-context";
import type { Stage } from "../../../engine/world-reader";
import type { PoolCharacter } from "../../../engine/world";
import { type Action, takeAction } from "../take-action";
import { chosenSighting, isUnaware, orTyped, sighting } from "../targeting";
import { isStunned } from "../status";
import { deed, distanceOnLanding, isClear, markFigure, strikeAt, targetOf } from "../roll-action";
import { meets, rollDice, showOdds } from "../rolling";
import { disturb, hurt } from "../damage";
import { toughnessParts, traitOf } from "../traits";
import { damageOf, kindOf, type Weapon, WEAPON_SKILLS, weaponName, weaponOf } from "../weapons";

const within = (value: number, least: number) => Math.min(MAX_DICE, Math.max(least, value));

/** The exact chance that an attack does at least each of these to a target as they now stand. */
export function chancesAgainst(
  stage: Stage,
  target: PoolCharacter,
  attack: { dice: number; difficulty: number; damage: Part[] },
) {
  const { pool } = stage.rulings;
  const odds = attackOdds(
    {
      ...{ dice: attack.dice, difficulty: attack.difficulty, damageDice: within(sumOf(attack.damage), 0) },
      ...{ toughness: within(sumOf(toughnessParts(target)), 1), stunned: isStunned(target) },
    },
    pool,
  );
  return attackChances(odds, woundLimit(target.system.rank, pool) - target.system.wounds.value);
}

function misuse(attacker: PoolCharacter, weapon: Weapon): Text[] {
  if (!weapon || weapon.system.equipped) return [];
  return [text("PNP.Pool.Refused.Unequipped", { who: named(attacker), weapon: weapon.name })];
}

function rollDamage(play: Play, who: string, damage: Part[], action: Action, difficulty: Figure) {
  const advantage = action.successes - difficulty.value;
  // Penalties can empty a weapon's dice, but they do not eat into Advantage.
  const shortfall = Math.max(0, -sumOf(damage));
  const parts = [
    ...damage,
    ...(shortfall ? [{ label: text("PNP.Pool.Part.NeverBelow"), value: shortfall }] : []),
    { label: text("PNP.Pool.Part.Advantage"), value: advantage, secret: difficulty.secret },
  ];
  return rollDice(play, { key: "damage", who, label: text("PNP.Pool.Damage"), parts });
}

/** P11-P14 */
export const attack = deed({
  kind: "pool.attack",
  card: "attack",
  attempt(stage, attacker, args) {
    const weapon = weaponOf(attacker, args.weapon);
    const kind = kindOf(weapon);
    return {
      trait: traitOf(stage, attacker, { skill: args.skill || WEAPON_SKILLS[kind], attribute: args.attribute }),
      kind: isRanged(kind) ? "ranged" : "melee",
      weapon: weapon?.id,
      objections: misuse(attacker, weapon),
    };
  },
  aim(stage, attacker, args) {
    const weapon = weaponOf(attacker, args.weapon);
    const target = targetOf(stage, args);
    const quarry = target && { target, apart: distance(stage, attacker, target) };
    const found = sighting(quarry, isRanged(kindOf(weapon)), Boolean(args.unaware));
    return { ...orTyped(found, args), damage: { ...damageOf(attacker, weapon, args.ticks), target } };
  },
  run(play, attacker, attempt, args) {
    const { weapon, damage } = play.once("weapon", () => {
      const used = weaponOf(attacker, args.weapon);
      return { weapon: weaponName(used), damage: damageOf(attacker, used, args.ticks).parts };
    });
    const target = targetOf(play, args);
    const who = named(attacker);
    play.require(target !== attacker, "PNP.Pool.Refused.Self", { who });
    play.title = target
      ? text("PNP.Pool.Attack.Title", { who, target: named(target) })
      : text("PNP.Pool.Attack.TitleAlone", { who });
    play.subtitle = text("PNP.Pool.Plain", { words: weapon });
    const action = takeAction(play, attacker, attempt);
    if (!action) return;

    const quarry = target && { target, apart: distanceOnLanding(play, attacker, target) };
    const aim = chosenSighting(play, sighting(quarry, attempt.kind === "ranged", isUnaware(play, args)), args);
    if (!isClear(play, action, aim.obstacles)) return;
    const difficulty = markFigure(play, aim.difficulty);
    const odds = { dice: action.dice, difficulty: difficulty.value };
    showOdds(play, text("PNP.Pool.Odds.ToHit"), () => successChance(odds, play.rulings.pool), difficulty.secret);
    if (target) {
      const toWound = () => chancesAgainst(play, target, { ...odds, damage }).wound;
      showOdds(play, text("PNP.Pool.Odds.ToWound"), toWound, [attacker.uuid, target.uuid]);
      disturb(play, target);
    }
    const strike = strikeAt(target, meets(action, difficulty), attempt.weapon ?? "");
    if (!strike.hit) return play.strike(strike, () => play.outcome("plain", text("PNP.Pool.Attack.Miss")));

    const rolled = rollDamage(play, attacker.uuid, damage, action, difficulty);
    if (!target) {
      const detail = text("PNP.Pool.Attack.HitDetail", { successes: rolled.successes });
      return play.outcome("good", text("PNP.Pool.Attack.Hit"), detail);
    }
    const mark = { label: text("PNP.Term.Toughness"), parts: toughnessParts(target), secret: target.uuid };
    const toughness = markFigure(play, mark, "toughness");
    rolled.line.against = toughness;
    play.strike(strike, () => hurt(play, target, rolled.successes, toughness.value));
  },
});
