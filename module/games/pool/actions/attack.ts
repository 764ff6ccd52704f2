import type { ActionContext, Figure, Part, Text, WorldReader } from "../../../engine";
import { clamp, mention, part, sumOf, text } from "../../../engine";
import { isRanged, UNARMED } from "../../common/weapons";
import { applyDamage, spoilQuietRound } from "../damage";
import { defineRoll, isClear, strikeAt, targetOf } from "../roll-action";
import { difficultyFigure, meets, resultOf, rollDice, showOdds } from "../rolling";
import { MAX_DICE } from "../rules/dice";
import { woundLimit } from "../rules/mortal";
import { attackChances, attackOdds, successChance } from "../rules/odds";
import type { PoolCharacter } from "../schema/actor";
import { isStunned } from "../status";
import { type RolledAction, takeAction } from "../take-action";
import {
  aimAt,
  aimOnLanding,
  announceTarget,
  chosenTargeting,
  isUnaware,
  targetingOf,
  withTypedDifficulty,
} from "../targeting";
import { toughnessParts, traitOf } from "../traits";
import { damageOf, readyWeapons, type Weapon, WEAPON_SKILLS, weaponKind, weaponName, weaponOf } from "../weapons";

/** The exact chance that an attack does at least each of these to a target as they now stand. */
export function chancesAgainst(
  world: WorldReader,
  target: PoolCharacter,
  attack: { dice: number; difficulty: number; damage: Part[] },
) {
  const { pool } = world.rulings;
  const odds = attackOdds(
    {
      dice: attack.dice,
      difficulty: attack.difficulty,
      damageDice: clamp(sumOf(attack.damage), 0, MAX_DICE),
      toughness: clamp(sumOf(toughnessParts(target)), 1, MAX_DICE),
      stunned: isStunned(target),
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
  const { advantage } = resultOf(action, difficulty);
  // Penalties can empty a weapon's dice, but they do not eat into Advantage.

  const parts = [
    ...damage,
    ...part("PNP.Pool.Part.NeverBelow", Math.max(0, -sumOf(damage))),
    { label: text("PNP.Pool.Part.Advantage"), value: advantage, secret: difficulty.secret },
  ];
  return rollDice(context, { key: "damage", who, label: text("PNP.Pool.Damage"), parts });
}

/** P11-P14 */
export const attack = defineRoll({
  kind: "pool.attack",
  card: "attack",
  label: "PNP.Pool.Deed.attack",
  button: {
    label: "PNP.Pool.Deed.attack",
    hint: "PNP.Pool.Sheet.ShiftHint",
    icon: "crossed-swords",
    places: ["row"],
    stays: true,
  },
  fields: ["weapon", "target", "attribute", "difficulty", "unaware"],
  choices: (attacker) => readyWeapons(attacker).map((weapon) => ({ weapon: weapon?.id ?? UNARMED })),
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
    const found = targetingOf(aimAt(world, attacker, target), isRanged(weaponKind(weapon)), Boolean(args.unaware));
    return { ...withTypedDifficulty(found, args), damage: { ...damageOf(attacker, weapon, args.ticks), target } };
  },
  run(context, attacker, attempt, args) {
    const { weapon, damage } = context.once("weapon", () => {
      const used = weaponOf(attacker, args.weapon);
      return { weapon: weaponName(used), damage: damageOf(attacker, used, args.ticks).parts };
    });
    const target = announceTarget(context, attacker, args, ["PNP.Pool.Attack.Title", "PNP.Pool.Attack.TitleAlone"]);
    context.subtitle = text("PNP.Pool.Plain", { words: weapon });
    const action = takeAction(context, attacker, attempt);
    if (!action) return;

    const aimed = aimOnLanding(context, attacker, target);
    const aim = chosenTargeting(context, targetingOf(aimed, attempt.kind === "ranged", isUnaware(context, args)), args);
    if (!isClear(context, action, aim.obstacles)) return;
    const difficulty = difficultyFigure(context, aim.difficulty);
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
    const rating = { label: text("PNP.Term.Toughness"), parts: toughnessParts(target), secret: target.uuid };
    const toughness = difficultyFigure(context, rating, "toughness");
    rolled.line.against = toughness;
    context.strike(strike, () => applyDamage(context, target, rolled.successes, toughness.value));
  },
});
