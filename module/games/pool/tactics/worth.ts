// What harm to an enemy is worth. The measure is the wounds that they would deal with one attack.
import { clamp, range, sumBy } from "es-toolkit";
import { type Die, sumOf, type WorldReader } from "../../../engine";
import type { EffectData } from "../../common/effect-fields";
import { isSameEffect } from "../../common/effects";
import { targetNumbers } from "../actions/attack";
import { diceOnEveryAction } from "../dice-pool";
import { OddsCache, packed } from "../odds-cache";
import { expectedGain, repeatedAttack } from "../round-odds";
import { MAX_DICE, MAX_DIFFICULTY, penalties } from "../rules/dice";
import type { PoolCharacter } from "../schema/actor";
import { fateOf, fightsOnWhenMortal } from "../status";
import { defenseParts, traitOf } from "../traits";
import { damageDice, damageOf, readyWeapons, WEAPON_SKILLS, type Weapon, weaponKind } from "../weapons";
import { type Enemy, playsToWin, type Turn } from "./turn";

/** These are judgments. Mirror fights come out much the same over a wide range of each. */
export const WORTH = {
  /** Each wound that an enemy can still take, their not being Stunned, and their being up at all. */
  wound: 0.25,
  stun: 0.15,
  up: 0.2,
  /** The share of that which counts for an enemy who is down but may get up, or who may shrug off a further wound. */
  fallen: 0.3,
  /** The share of an enemy's worth that an effect takes with each die. */
  effect: 0.12,
  /** To be free of a Stun or a hold. */
  unhindered: 0.3,
  /** To escape a hazard that would have wounded, which often means several wounds and always a Stun. */
  unharmed: 2,
  /** To save a major ally's life, or to bring one round. */
  rescue: 1,
  /** What a first attack's gain is worth again if it lands before the enemy's. */
  speed: 1.5,
};

/** The dice and the damage dice of a character's most dangerous weapon, with the penalties that they have now. */
export function bestAttackOf(world: WorldReader, character: PoolCharacter) {
  let best = { dice: -Infinity, damageDice: 0 };
  for (const weapon of readyWeapons(character)) {
    const dice = sumOf(traitOf(world, character, { skill: WEAPON_SKILLS[weaponKind(weapon)] }).parts);
    const damage = Math.min(MAX_DICE, damageDice(damageOf(character, weapon).parts));
    if (dice + damage > best.dice + best.damageDice) best = { dice, damageDice: damage };
  }
  best.dice += diceOnEveryAction(character, world);
  return best;
}

/** A Stun counts as half a wound. */
const HARM = [0, 0.5, 1.5, 2.5, 3.5];

type TargetNumbers = ReturnType<typeof targetNumbers>;

/** An enemy's best attack, if it were made on the character. */
interface Threat {
  dice: number;
  difficulty: number;
  damageDice: number;
  toughness: number;
}

function threatOf({ world, character }: Turn, enemy: PoolCharacter): Threat {
  const { dice, damageDice } = bestAttackOf(world, enemy);
  const { toughness } = targetNumbers(world, character);
  const difficulty = clamp(sumOf(defenseParts(character)), 1, MAX_DIFFICULTY);
  return { dice: clamp(dice, 0, 2 * MAX_DICE), difficulty, damageDice, toughness };
}

/** The harm that it would do once it has lost some dice. */
function harmOf(threat: Threat, lost: number, die: Die): number {
  const numbers = {
    difficulty: threat.difficulty,
    damageDice: threat.damageDice,
    toughness: threat.toughness,
    dice: clamp(threat.dice - lost, 0, MAX_DICE),
    stunned: false,
    woundsLeft: HARM.length - 2,
  };
  return expectedGain({ targets: [{ odds: repeatedAttack(numbers, die), gains: HARM }] }, 1);
}

function valuesOf({ woundsLeft, stunned }: TargetNumbers, threat: Threat | undefined, isHardToDrop: boolean, die: Die) {
  const worthIn = (state: number) => {
    const wounds = Math.max(0, state - 1);
    if (wounds === woundsLeft) return 0;
    const lost = penalties({ wounds, stunned: state > 0 && !stunned });
    const health = WORTH.up + WORTH.wound * (woundsLeft - wounds) + (state ? 0 : WORTH.stun);
    const harm = threat ? harmOf(threat, lost.wounds + lost.stunned, die) : 0;
    return (health + harm) * (isHardToDrop ? WORTH.fallen : 1);
  };
  const byState = range(woundsLeft + 2).map(worthIn);
  const worth = byState[Number(stunned)] ?? 0;
  return { worth, gains: byState.map((each) => Math.max(0, worth - each)) };
}

const knownValues = new OddsCache<ReturnType<typeof valuesOf>>();

/** An enemy's numbers, their worth now, and what is gained by leaving them in each state of a `RepeatedAttack`. */
export function appraise(turn: Turn, { character, isUp }: Enemy) {
  const { world } = turn;
  const die = world.rulings.pool;
  const numbers = targetNumbers(world, character);
  const threat = playsToWin(turn) ? threatOf(turn, character) : undefined;
  const isHardToDrop = !isUp || (fightsOnWhenMortal(character, world) && fateOf(character, world) !== "well");
  const state = 4 * numbers.woundsLeft + 2 * Number(numbers.stunned) + Number(isHardToDrop);
  const key = packed(state, threat?.dice, threat?.difficulty, threat?.damageDice, threat?.toughness);
  const { worth, gains } = knownValues.get(die, key, () => valuesOf(numbers, threat, isHardToDrop, die));
  return { numbers, worth, gains };
}

/** G2: the share of a target's worth that a weapon's effects take. An effect that they have adds nothing. */
export function effectShare(weapon: Weapon, { system }: PoolCharacter): number {
  if (!weapon?.system.effects.length) return 0;
  const isNew = (effect: EffectData) => !system.effects.some((had) => isSameEffect(had, effect));
  const dice = sumBy(
    weapon.system.effects.filter(isNew),
    ({ modifiers, damage }) => damage / 2 - sumBy(modifiers, ({ value }) => value),
  );
  return clamp(dice * WORTH.effect, -1, 1);
}
