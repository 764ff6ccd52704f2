import { clamp } from "es-toolkit";
import type { ActionContext, Figure, Part, TextArg, WorldReader } from "../../../engine";
import { mention, objectUnless, part, sumOf, text } from "../../../engine";
import type { EffectData } from "../../common/effect-fields";
import { leaveEffects } from "../../common/effects";
import { forOneOfSeveral } from "../../common/several";
import { isRanged, UNARMED } from "../../common/weapons";
import { allTargetsOf, groupsByArea, previewAreaTargeting, takeAreaAction } from "../area-targeting";
import { applyDamage, applyDamageToOne } from "../damage";
import type { Attempt } from "../dice-pool";
import { defineRoll, type RollArgs } from "../roll-action";
import { difficultyFigure, meetsDifficulty, resultOf, rollDice, type Rolled, showOdds } from "../rolling";
import { MAX_DICE, MAX_DIFFICULTY } from "../rules/dice";
import { attackChances, attackOdds, successChance } from "../rules/odds";
import type { PoolCharacter } from "../schema/actor";
import { isStunned, woundLimit, woundsOf } from "../status";
import { attackRule, previewTargeting, strikeAt, takeTargetedAction, TARGET_KEYS } from "../targeting";
import { toughnessParts, traitOf } from "../traits";
import {
  damageDice,
  damageOf,
  isAreaWeapon,
  readyWeapons,
  WEAPON_SKILLS,
  weaponKind,
  weaponName,
  weaponOf,
} from "../weapons";

/** P14, P19: what the odds of damage need to know of a target in their present state. */
export const targetNumbers = (world: WorldReader, target: PoolCharacter) => ({
  toughness: clamp(sumOf(toughnessParts(target)), 1, MAX_DIFFICULTY),
  stunned: isStunned(target),
  woundsLeft: Math.max(1, woundLimit(target.system, world.rulings) - woundsOf(target, world)),
});

/** The exact chances that an attack at least hits, Stuns, wounds and puts out a target in their present state. */
export function chancesAgainst(
  world: WorldReader,
  target: PoolCharacter,
  { damage, ...roll }: { dice: number; difficulty: number; damage: Part[] },
) {
  const { woundsLeft, ...numbers } = targetNumbers(world, target);
  const attack = { ...roll, ...numbers, damageDice: Math.min(damageDice(damage), MAX_DICE) };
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

/** What an attack keeps of its weapon, in case that is deleted before it lands. Format 1 has only the first two. */
interface WeaponUse {
  weapon: TextArg;
  damage: Part[];
  isArea?: boolean;
  effects?: EffectData[];
}

function useOf(attacker: PoolCharacter, args: RollArgs): WeaponUse {
  const weapon = weaponOf(attacker, args.weapon);
  return {
    weapon: weaponName(weapon),
    damage: damageOf(attacker, weapon, args.ticks).parts,
    isArea: isAreaWeapon(weapon),
    effects: weapon?.system.effects,
  };
}

const INTENT_OPTIONS = (["subdue", "kill"] as const).map((value) => ({
  value,
  label: text(`PNP.Pool.Subdue.Choice.${value}`),
}));

/** P26: the player says that an attack is to subdue, and the GM can change that on the card. */
const isToSubdue = (context: ActionContext, { subdue }: RollArgs): boolean =>
  Boolean(subdue) && context.choice("subdue", text("PNP.Pool.Subdue.Blow"), "subdue", INTENT_OPTIONS) === "subdue";

/** Shows the odds to hit, and gives the numbers that they follow from. */
function showOddsToHit(context: ActionContext, { action, difficulty }: { action: Rolled; difficulty: Figure }) {
  const odds = { dice: action.dice, difficulty: difficulty.value };
  showOdds(context, text("PNP.Pool.Odds.ToHit"), () => successChance(odds, context.rulings.pool), difficulty.secret);
  return odds;
}

const showMiss = (context: ActionContext) => context.outcome("plain", text("PNP.Pool.Attack.Miss"));

const showHitOnNobody = (context: ActionContext, { successes }: Rolled) =>
  context.outcome("good", text("PNP.Pool.Attack.Hit"), text("PNP.Pool.Attack.HitDetail", { successes }));

/** G2: a hit leaves the weapon's effects, even if its damage falls short. They come too late to change that damage. */
function leaveWeaponEffects(context: ActionContext, target: PoolCharacter, { effects = [] }: WeaponUse): void {
  for (const sentence of leaveEffects(context, target, effects)) context.note(sentence);
}

/** P11-P14 */
function attackOne(
  context: ActionContext,
  attacker: PoolCharacter,
  attempt: Attempt,
  args: RollArgs,
  used: WeaponUse,
): void {
  const { damage } = used;
  const titles = ["PNP.Pool.Attack.Title", "PNP.Pool.Attack.TitleAlone"] as const;
  const landed = takeTargetedAction(context, attacker, attempt, args, titles);
  if (!landed) return;

  const { action, target, difficulty } = landed;
  const odds = showOddsToHit(context, landed);
  if (target) {
    const toWound = () => chancesAgainst(context, target, { ...odds, damage }).wound;
    showOdds(context, text("PNP.Pool.Odds.ToWound"), toWound, [attacker.uuid, target.uuid]);
  }
  const strike = { hit: meetsDifficulty(action, difficulty), weapon: attempt.weapon ?? "" };
  if (!strike.hit) return strikeAt(context, target, strike, () => showMiss(context));

  const rolled = rollDamage(context, attacker.uuid, damage, action, difficulty);
  if (!target) return showHitOnNobody(context, rolled);
  const rating = { label: text("PNP.Term.Toughness"), parts: toughnessParts(target), secret: target.uuid };
  const toughness = difficultyFigure(context, rating, "toughness");
  rolled.line.against = toughness;
  strikeAt(context, target, strike, () => {
    applyDamage(context, target, rolled.successes, toughness.value, { subdues: isToSubdue(context, args) });
    leaveWeaponEffects(context, target, used);
  });
}

/** P24: one roll against the Area's range, and one damage roll against each Toughness. */
function attackArea(
  context: ActionContext,
  attacker: PoolCharacter,
  attempt: Attempt,
  args: RollArgs,
  used: WeaponUse,
): void {
  const { damage } = used;
  const landed = takeAreaAction(context, attacker, attempt, args);
  if (!landed) return;

  const { action, targets, difficulty } = landed;
  const odds = showOddsToHit(context, landed);
  const strike = { hit: meetsDifficulty(action, difficulty), weapon: attempt.weapon ?? "" };
  if (!strike.hit) {
    const seen = targets.filter(({ hidden }) => !hidden).map(({ uuid }) => uuid);
    return context.strike({ ...strike, targets: seen }, () => showMiss(context));
  }

  const rolled = rollDamage(context, attacker.uuid, damage, action, difficulty);
  if (!targets.length) return showHitOnNobody(context, rolled);
  const subdues = isToSubdue(context, args);
  for (const target of targets) {
    forOneOfSeveral(context, target, () => {
      const toWound = () => chancesAgainst(context, target, { ...odds, damage }).wound;
      showOdds(context, text("PNP.Hazard.ToWound", { who: mention(target) }), toWound, [attacker.uuid, target.uuid]);
      strikeAt(context, target, strike, () => {
        applyDamageToOne(context, target, rolled.successes, subdues);
        leaveWeaponEffects(context, target, used);
      });
    });
  }
}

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
  fields: ["weapon", "target", "attribute", "area", "difficulty", "unaware", "subdue"],
  variants: (attacker) => readyWeapons(attacker).map((weapon) => ({ weapon: weapon?.id ?? UNARMED })),
  attempt(world, attacker, args) {
    const weapon = weaponOf(attacker, args.weapon);
    const kind = weaponKind(weapon);
    const names = { who: mention(attacker), weapon: weaponName(weapon) };
    return {
      trait: traitOf(world, attacker, { skill: args.skill || WEAPON_SKILLS[kind], attribute: args.attribute }),
      kind: isRanged(kind) ? "ranged" : "melee",
      weapon: weapon?.id,
      objections: [
        ...objectUnless(!weapon || weapon.system.equipped, "PNP.Pool.Refused.Unequipped", names),
        ...objectUnless(!args.subdue || !isRanged(kind), "PNP.Pool.Refused.SubdueInMelee", { weapon: names.weapon }),
      ],
    };
  },
  groups: (world, attacker, args, byGM) =>
    isAreaWeapon(weaponOf(attacker, args.weapon)) ? groupsByArea(world, attacker, byGM) : [],
  opposition(world, attacker, args) {
    const weapon = weaponOf(attacker, args.weapon);
    const ranged = isRanged(weaponKind(weapon));
    const targeting = isAreaWeapon(weapon)
      ? previewAreaTargeting(world, attacker, args, ranged)
      : previewTargeting(world, attacker, args, attackRule({ ranged, unaware: args.unaware }));
    return { ...targeting, damage: { ...damageOf(attacker, weapon, args.ticks), targets: allTargetsOf(world, args) } };
  },
  run(context, attacker, attempt, args) {
    const used = context.once("weapon", () => useOf(attacker, args));
    context.subtitle = text(args.subdue ? "PNP.Pool.Subdue.With" : "PNP.Pool.Plain", { words: used.weapon });
    const attackWith = used.isArea ? attackArea : attackOne;
    attackWith(context, attacker, attempt, args, used);
  },
});
