import { clamp } from "es-toolkit";
import type { ActionContext, Figure, Part, WorldReader } from "../../../engine";
import { mention, objectUnless, part, sumOf, text } from "../../../engine";
import { isRanged, UNARMED } from "../../common/weapons";
import { applyDamage } from "../damage";
import { defineRoll } from "../roll-action";
import { difficultyFigure, meetsDifficulty, resultOf, rollDice, type Rolled, showOdds } from "../rolling";
import { MAX_DICE, MAX_DIFFICULTY } from "../rules/dice";
import { attackChances, attackOdds, successChance } from "../rules/odds";
import type { PoolCharacter } from "../schema/actor";
import { isStunned, woundLimit, woundsOf } from "../status";
import { attackRule, previewTargeting, strikeAt, takeTargetedAction, TARGET_KEYS, targetOf } from "../targeting";
import { toughnessParts, traitOf } from "../traits";
import { damageDice, damageOf, readyWeapons, WEAPON_SKILLS, weaponKind, weaponName, weaponOf } from "../weapons";

/** The exact chances that an attack at least hits, Stuns, wounds and puts out a target in their present state. */
export function chancesAgainst(
  world: WorldReader,
  target: PoolCharacter,
  { damage, ...roll }: { dice: number; difficulty: number; damage: Part[] },
) {
  const toughness = clamp(sumOf(toughnessParts(target)), 1, MAX_DIFFICULTY);
  const attack = { ...roll, damageDice: Math.min(damageDice(damage), MAX_DICE), toughness, stunned: isStunned(target) };
  const woundsLeft = woundLimit(target.system, world.rulings) - woundsOf(target, world);
  return attackChances(attackOdds(attack, world.rulings.pool), woundsLeft);
}

function rollDamage(context: ActionContext, who: string, damage: Part[], hit: Rolled, difficulty: Figure): Rolled {
  const parts = [
    ...damage,
    ...part("PNP.Pool.Part.NeverBelow", damageDice(damage) - sumOf(damage)),
    { label: text("PNP.Pool.Part.Advantage"), value: resultOf(hit, difficulty).advantage, secret: difficulty.secret },
  ];
  return rollDice(context, { key: "damage", who, label: text("PNP.Pool.Damage"), parts });
}

/** P11-P14 */
export const attack = defineRoll({
  kind: "pool.attack",
  card: "attack",
  targetKeys: TARGET_KEYS,
  label: "PNP.Pool.Deed.attack",
  button: {
    label: "PNP.Pool.Deed.attack",
    hint: "PNP.Pool.Sheet.ShiftHint",
    icon: "crossed-swords",
    places: ["row"],
    stays: true,
  },
  fields: ["weapon", "target", "attribute", "difficulty", "unaware"],
  variants: (attacker) => readyWeapons(attacker).map((weapon) => ({ weapon: weapon?.id ?? UNARMED })),
  attempt(world, attacker, args) {
    const weapon = weaponOf(attacker, args.weapon);
    const kind = weaponKind(weapon);
    const names = { who: mention(attacker), weapon: weaponName(weapon) };
    return {
      trait: traitOf(world, attacker, { skill: args.skill || WEAPON_SKILLS[kind], attribute: args.attribute }),
      kind: isRanged(kind) ? "ranged" : "melee",
      weapon: weapon?.id,
      objections: objectUnless(!weapon || weapon.system.equipped, "PNP.Pool.Refused.Unequipped", names),
    };
  },
  opposition(world, attacker, args) {
    const weapon = weaponOf(attacker, args.weapon);
    const rule = attackRule({ ranged: isRanged(weaponKind(weapon)), unaware: args.unaware });
    const damage = { ...damageOf(attacker, weapon, args.ticks), target: targetOf(world, args) };
    return { ...previewTargeting(world, attacker, args, rule), damage };
  },
  run(context, attacker, attempt, args) {
    const { weapon, damage } = context.once("weapon", () => {
      const used = weaponOf(attacker, args.weapon);
      return { weapon: weaponName(used), damage: damageOf(attacker, used, args.ticks).parts };
    });
    context.subtitle = text("PNP.Pool.Plain", { words: weapon });
    const titles = ["PNP.Pool.Attack.Title", "PNP.Pool.Attack.TitleAlone"] as const;
    const landed = takeTargetedAction(context, attacker, attempt, args, titles);
    if (!landed) return;

    const { action, target, difficulty } = landed;
    const odds = { dice: action.dice, difficulty: difficulty.value };
    showOdds(context, text("PNP.Pool.Odds.ToHit"), () => successChance(odds, context.rulings.pool), difficulty.secret);
    if (target) {
      const toWound = () => chancesAgainst(context, target, { ...odds, damage }).wound;
      showOdds(context, text("PNP.Pool.Odds.ToWound"), toWound, [attacker.uuid, target.uuid]);
    }
    const strike = { hit: meetsDifficulty(action, difficulty), weapon: attempt.weapon ?? "" };
    if (!strike.hit)
      return strikeAt(context, target, strike, () => context.outcome("plain", text("PNP.Pool.Attack.Miss")));

    const rolled = rollDamage(context, attacker.uuid, damage, action, difficulty);
    if (!target) {
      const detail = text("PNP.Pool.Attack.HitDetail", { successes: rolled.successes });
      return context.outcome("good", text("PNP.Pool.Attack.Hit"), detail);
    }
    const rating = { label: text("PNP.Term.Toughness"), parts: toughnessParts(target), secret: target.uuid };
    const toughness = difficultyFigure(context, rating, "toughness");
    rolled.line.against = toughness;
    strikeAt(context, target, strike, () => applyDamage(context, target, rolled.successes, toughness.value));
  },
});
