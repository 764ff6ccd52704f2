import { sum } from "es-toolkit";
import type { Die } from "../../../engine/dice-and-cards";
import { checkArguments, checkedFlag } from "../../../engine/input";
import { wholeNumber } from "../../../engine/refusal";
import { text } from "../../../engine/text";
import { checkedDie, checkedDifficulty, MAX_DICE, MAX_DIFFICULTY } from "./dice";

/** The chances that one die gives no success, one, and two. */
type DieOdds = readonly [number, number, number];

function dieOdds(settings?: Partial<Die>): DieOdds {
  const { sides, target, topCountsTwice } = checkedDie(settings);
  const doubles = topCountsTwice ? 1 : 0;
  return [(target - 1) / sides, (sides - target + 1 - doubles) / sides, doubles / sides];
}

/** Adds a die to a distribution, in place. Nothing is subtracted, so even the smallest chances keep their precision. */
function addDie(chances: number[], [none, one, two]: DieOdds): void {
  let oneBelow = 0;
  let twoBelow = 0;
  for (let successes = 0; successes < chances.length; successes++) {
    const here = chances[successes] ?? 0;
    chances[successes] = here * none + oneBelow * one + twoBelow * two;
    twoBelow = oneBelow;
    oneBelow = here;
  }
  chances.push(oneBelow * one + twoBelow * two);
  if (two) chances.push(oneBelow * two);
}

function distribution(dice: number, die: DieOdds): number[] {
  const chances = [1];
  for (let left = wholeNumber(text("PNP.Term.Pool"), dice, 0, MAX_DICE); left > 0; left--) addDie(chances, die);
  return chances;
}

/** Adds chances up. The cap is needed because rounding errors can take a sum just past 1. */
const total = (chances: readonly number[]): number => Math.min(1, sum(chances));

/** The chance of each number of successes, from 0 to the most that the dice can show. */
export function successOdds(dice: number, settings?: Partial<Die>): number[] {
  return distribution(dice, dieOdds(settings));
}

/** P3: the chance of at least `difficulty` successes. */
export function successChance(roll: { dice: number; difficulty: number }, settings?: Partial<Die>): number {
  checkArguments(text("PNP.Term.Roll"), roll);
  return total(successOdds(roll.dice, settings).slice(checkedDifficulty(roll.difficulty)));
}

/** P3: the chance that `dice` roll more successes than `against` dice do. */
export function opposedChance(roll: { dice: number; against: number }, settings?: Partial<Die>): number {
  checkArguments(text("PNP.Term.Roll"), roll);
  const acting = successOdds(roll.dice, settings);
  return total(
    successOdds(roll.against, settings).map((chance, resisted) => chance * total(acting.slice(resisted + 1))),
  );
}

export interface PoolAttack {
  dice: number;
  difficulty: number;
  /** Before Advantage. */
  damageDice: number;
  toughness: number;
  stunned?: boolean;
}

export interface AttackOdds {
  miss: number;
  noEffect: number;
  /** By new wounds, up to the most that are possible. The first is a bare Stun. */
  byWounds: number[];
}

/** The distribution of damage successes over all hits, given the chance of each Advantage. */
function damageOdds(byAdvantage: readonly number[], damageDice: number, die: DieOdds): number[] {
  if (!byAdvantage.length) return [];
  const most = Math.min(byAdvantage.length - 1, MAX_DICE - damageDice);
  // Horner's rule: the chance of each Advantage is added when exactly that many extra dice are still to come.
  const chances = [total(byAdvantage.slice(most))];
  for (let advantage = most - 1; advantage >= -damageDice; advantage--) {
    addDie(chances, die);
    if (advantage >= 0) chances[0] = (chances[0] ?? 0) + (byAdvantage[advantage] ?? 0);
  }
  return chances;
}

/** P13, P14: the exact chance of each outcome of an attack. As in play, Advantage stops adding dice at 100. */
export function attackOdds(attack: PoolAttack, settings?: Partial<Die>): AttackOdds {
  checkArguments(text("PNP.Term.Attack"), attack);
  const die = dieOdds(settings);
  const rolled = distribution(attack.dice, die);
  const difficulty = checkedDifficulty(attack.difficulty);
  const damageDice = wholeNumber(text("PNP.Term.DamageDice"), attack.damageDice, 0, MAX_DICE);
  const toughness = Math.max(1, wholeNumber(text("PNP.Term.Toughness"), attack.toughness, 0, MAX_DIFFICULTY));
  const stunned = checkedFlag("stunned", attack.stunned);

  const damage = damageOdds(rolled.slice(difficulty), damageDice, die);
  const byWounds = damage.slice(toughness);
  if (stunned && byWounds.length) byWounds.unshift(0);
  return { miss: total(rolled.slice(0, difficulty)), noEffect: total(damage.slice(0, toughness)), byWounds };
}

/** The chance of doing at least each of these, to a target that `woundsLeft` more wounds put out. */
export function attackChances({ noEffect, byWounds }: AttackOdds, woundsLeft: number) {
  return {
    hit: total([noEffect, ...byWounds]),
    stun: total(byWounds),
    wound: total(byWounds.slice(1)),
    putOut: total(byWounds.slice(Math.max(1, woundsLeft))),
  };
}
