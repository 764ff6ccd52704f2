import type { ActionContext } from "../../../engine/action-context";
import { type Figure, type Part, sumOf } from "../../../engine/lines";
import { mention, type Text, text } from "../../../engine/text";
import type { PoolCharacter } from "../../../engine/world";
import type { WorldReader } from "../../../engine/world-reader";
import { isRanged } from "../../common/weapons";
import { distance } from "../areas/distance";
import { applyDamage, spoilQuietRound } from "../damage";
import { defineRoll, distanceOnLanding, figureOf, isClear, strikeAt, targetOf } from "../roll-action";
import { meets, rollDice, showOdds } from "../rolling";
import { MAX_DICE } from "../rules/dice";
import { woundLimit } from "../rules/mortal";
import { attackChances, attackOdds, successChance } from "../rules/odds";
import { isStunned } from "../status";
import { type RolledAction, takeAction } from "../take-action";
import { chosenTargeting, isUnaware, targetingOf, withTypedDifficulty } from "../targeting";
import { toughnessParts, traitOf } from "../traits";
import { damageOf, type Weapon, WEAPON_SKILLS, weaponKind, weaponName, weaponOf } from "../weapons";

const within = (value: number, least: number) => Math.min(MAX_DICE, Math.max(least, value));

/** The exact chance that an attack does at least each of these to a target as they now stand. */
export function chancesAgainst(
  world: WorldReader,
  target: PoolCharacter,
  attack: { dice: number; difficulty: number; damage: Part[] },
) {
  const { pool } = world.rulings;
  const odds = attackOdds(
    {
      ...{ dice: attack.dice, difficulty: attack.difficulty, damageDice: within(sumOf(attack.damage), 0) },
      ...{ toughness: within(sumOf(toughnessParts(target)), 1), stunned: isStunned(target) },
    },
    pool,
  );
  return attackChances(odds, woundLimit(target.system.rank, pool) - target.system.wounds.value);
}

function weaponObjections(attacker: PoolCharacter, weapon: Weapon): Text[] {
  if (!weapon || weapon.system.equipped) return [];
  return [text("PNP.Pool.Refused.Unequipped", { who: mention(attacker), weapon: weapon.name })];
}

function rollDamage(context: ActionContext, who: string, damage: Part[], action: RolledAction, difficulty: Figure) {
  const advantage = action.successes - difficulty.value;
  // Penalties can empty a weapon's dice, but they do not eat into Advantage.
  const shortfall = Math.max(0, -sumOf(damage));
  const parts = [
    ...damage,
    ...(shortfall ? [{ label: text("PNP.Pool.Part.NeverBelow"), value: shortfall }] : []),
    { label: text("PNP.Pool.Part.Advantage"), value: advantage, secret: difficulty.secret },
  ];
  return rollDice(context, { key: "damage", who, label: text("PNP.Pool.Damage"), parts });
}

/** P11-P14 */
export const attack = defineRoll({
  kind: "pool.attack",
  card: "attack",
  attempt(world, attacker, args) {
    const weapon = weaponOf(attacker, args.weapon);
    const kind = weaponKind(weapon);
    return {
      trait: traitOf(world, attacker, { skill: args.skill || WEAPON_SKILLS[kind], attribute: args.attribute }),
      kind: isRanged(kind) ? "ranged" : "melee",
      weapon: weapon?.id,
      objections: weaponObjections(attacker, weapon),
    };
  },
  aim(world, attacker, args) {
    const weapon = weaponOf(attacker, args.weapon);
    const target = targetOf(world, args);
    const quarry = target && { target, apart: distance(world, attacker, target) };
    const found = targetingOf(quarry, isRanged(weaponKind(weapon)), Boolean(args.unaware));
    return { ...withTypedDifficulty(found, args), damage: { ...damageOf(attacker, weapon, args.ticks), target } };
  },
  run(context, attacker, attempt, args) {
    const { weapon, damage } = context.once("weapon", () => {
      const used = weaponOf(attacker, args.weapon);
      return { weapon: weaponName(used), damage: damageOf(attacker, used, args.ticks).parts };
    });
    const target = targetOf(context, args);
    const who = mention(attacker);
    context.require(target !== attacker, "PNP.Pool.Refused.Self", { who });
    context.title = target
      ? text("PNP.Pool.Attack.Title", { who, target: mention(target) })
      : text("PNP.Pool.Attack.TitleAlone", { who });
    context.subtitle = text("PNP.Pool.Plain", { words: weapon });
    const action = takeAction(context, attacker, attempt);
    if (!action) return;

    const quarry = target && { target, apart: distanceOnLanding(context, attacker, target) };
    const aim = chosenTargeting(
      context,
      targetingOf(quarry, attempt.kind === "ranged", isUnaware(context, args)),
      args,
    );
    if (!isClear(context, action, aim.obstacles)) return;
    const difficulty = figureOf(context, aim.difficulty);
    const odds = { dice: action.dice, difficulty: difficulty.value };
    showOdds(context, text("PNP.Pool.Odds.ToHit"), () => successChance(odds, context.rulings.pool), difficulty.secret);
    if (target) {
      const toWound = () => chancesAgainst(context, target, { ...odds, damage }).wound;
      showOdds(context, text("PNP.Pool.Odds.ToWound"), toWound, [attacker.uuid, target.uuid]);
      spoilQuietRound(context, target);
    }
    const strike = strikeAt(target, meets(action, difficulty), attempt.weapon ?? "");
    if (!strike.hit) return context.strike(strike, () => context.outcome("plain", text("PNP.Pool.Attack.Miss")));

    const rolled = rollDamage(context, attacker.uuid, damage, action, difficulty);
    if (!target) {
      const detail = text("PNP.Pool.Attack.HitDetail", { successes: rolled.successes });
      return context.outcome("good", text("PNP.Pool.Attack.Hit"), detail);
    }
    const mark = { label: text("PNP.Term.Toughness"), parts: toughnessParts(target), secret: target.uuid };
    const toughness = figureOf(context, mark, "toughness");
    rolled.line.against = toughness;
    context.strike(strike, () => applyDamage(context, target, rolled.successes, toughness.value));
  },
});
