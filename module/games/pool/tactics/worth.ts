// What harm to an enemy is worth. The measure is the wounds that they would deal with one attack.
import { clamp, range, sumBy } from "es-toolkit";
import { BoundedMemo, CharacterCache, type Die, sumOf, type WorldReader } from "../../../engine";
import type { EffectData } from "../../common/effect-fields";
import { isSameEffect } from "../../common/effects";
import { targetNumbers } from "../actions/attack";
import { diceOnEveryAction } from "../dice-pool";
import { OddsCache, packed } from "../odds-cache";
import { endsWithin, expectedGain, repeatedAttack, type ScoredAttack, ScoredTarget } from "../round-odds";
import { MAX_DICE, MAX_DIFFICULTY, penalties } from "../rules/dice";
import type { PoolCharacter } from "../schema/actor";
import { fateOf, fightsOnWhenMortal } from "../status";
import { defenseParts, traitOf } from "../traits";
import { damageDice, damageOf, readyWeapons, WEAPON_SKILLS, type Weapon, weaponKind } from "../weapons";
import type { ReadyWeapon } from "./reach";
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
function bestAttackOf(world: WorldReader, character: PoolCharacter) {
  let best = { dice: -Infinity, damageDice: 0 };
  for (const weapon of readyWeapons(character)) {
    const dice = sumOf(traitOf(world, character, { skill: WEAPON_SKILLS[weaponKind(weapon)] }).parts);
    const damage = Math.min(MAX_DICE, damageDice(damageOf(character, weapon).parts));
    if (dice + damage > best.dice + best.damageDice) best = { dice, damageDice: damage };
  }
  best.dice += diceOnEveryAction(character, world);
  return best;
}

const knownNumbers = new CharacterCache<ReturnType<typeof workOutNumbers>>();

const workOutNumbers = (world: WorldReader, character: PoolCharacter) => ({
  numbers: targetNumbers(world, character),
  defense: clamp(sumOf(defenseParts(character)), 1, MAX_DIFFICULTY),
  bestAttack: bestAttackOf(world, character),
  fightsOn: fightsOnWhenMortal(character, world) && fateOf(character, world) !== "well",
});

/** What a character's own state says of them, as an attacker and as a target. */
export function combatNumbersOf(world: WorldReader, character: PoolCharacter) {
  const sources = [character.system, character.activeEffects, world.rulings];
  return knownNumbers.get(character, sources, () => workOutNumbers(world, character));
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

function threatOf({ world, character }: Turn, { dice, damageDice }: ReturnType<typeof bestAttackOf>): Threat {
  const { defense, numbers } = combatNumbersOf(world, character);
  return { dice: clamp(dice, 0, 2 * MAX_DICE), difficulty: defense, damageDice, toughness: numbers.toughness };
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
  return new ScoredTarget(repeatedAttack(numbers, die), HARM).gainFrom(1);
}

/** Targets are compared by what this many attacks would do, so that a Stun counts for the wound that it adds. */
const COMPARED = 2;

export interface RatedAttack extends ScoredAttack {
  /** The gain for each attack that is spent. It does not depend on the attacks left, so a miss changes no plan. */
  rate: number;
}

export function rated(targets: readonly ScoredTarget[]): RatedAttack {
  const spent = sumBy(range(COMPARED), (times) => 1 - endsWithin({ targets }, times));
  return { targets, rate: expectedGain({ targets }, COMPARED) / spent };
}

/** For each worth that an enemy can have, the odds of this many different attacks are kept. */
const MOST_SCORED = 200;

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
  const gains = byState.map((each) => Math.max(0, worth - each));
  return { worth, gains, scored: new BoundedMemo<RatedAttack>(MOST_SCORED) };
}

const knownValues = new OddsCache<ReturnType<typeof valuesOf>>();

/** Gives the function that scores an attack on an enemy. */
export function appraise(turn: Turn, { character, isUp }: Enemy) {
  const die = turn.world.rulings.pool;
  const { numbers, bestAttack, fightsOn } = combatNumbersOf(turn.world, character);
  const { toughness, stunned, woundsLeft } = numbers;
  const threat = playsToWin(turn) ? threatOf(turn, bestAttack) : undefined;
  const isHardToDrop = !isUp || fightsOn;
  const state = 4 * woundsLeft + 2 * Number(stunned) + Number(isHardToDrop);
  const key = packed(state, threat?.dice, threat?.difficulty, threat?.damageDice, threat?.toughness);
  const { worth, gains, scored } = knownValues.get(die, key, () => valuesOf(numbers, threat, isHardToDrop, die));
  return ({ weapon, damageDice }: ReadyWeapon, dice: number, difficulty: number): RatedAttack => {
    const share = effectShare(weapon, character);
    const score = () => {
      const odds = repeatedAttack({ dice, difficulty, damageDice, toughness, stunned, woundsLeft }, die);
      return rated([new ScoredTarget(odds, gains, worth * share)]);
    };
    return share ? score() : scored.get(packed(dice, difficulty, damageDice, toughness), score);
  };
}

/** G2: the share of a target's worth that a weapon's effects take. An effect that they have adds nothing. */
function effectShare(weapon: Weapon, { system }: PoolCharacter): number {
  if (!weapon?.system.effects.length) return 0;
  const isNew = (effect: EffectData) => !system.effects.some((had) => isSameEffect(had, effect));
  const dice = sumBy(
    weapon.system.effects.filter(isNew),
    ({ modifiers, damage }) => damage / 2 - sumBy(modifiers, ({ value }) => value),
  );
  return clamp(dice * WORTH.effect, -1, 1);
}
