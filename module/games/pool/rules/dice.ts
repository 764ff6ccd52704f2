import type { Die } from "../../../engine/dice-and-cards";
import { checkArguments, checkedFlag, checkList } from "../../../engine/input";
import { wholeNumber } from "../../../engine/refusal";
import { text } from "../../../engine/text";
import { POOL_RULINGS, type PoolRulings } from "./rulings";

export const ATTRIBUTES = ["might", "finesse", "will", "cunning"] as const;
export type Attribute = (typeof ATTRIBUTES)[number];

export const MAX_RATING = 20;
export const MAX_DICE = 100;
/** It is higher than any pool can roll, because a shot across the largest map must miss and not be refused. */
export const MAX_DIFFICULTY = 1000;

/** P1: the skills that the rules call for, and their usual attributes. Everyone can roll these, at 0 if untrained. */
export const CORE_SKILLS = {
  fighting: "finesse",
  shooting: "finesse",
  athletics: "finesse",
  healing: "cunning",
} as const;
export type CoreSkill = keyof typeof CORE_SKILLS;

/** What a refusal calls each argument. */
const TERMS = {
  actions: text("PNP.Term.Actions"),
  bonus: text("PNP.Term.Bonus"),
  complications: text("PNP.Term.Complications"),
  damage: text("PNP.Term.Damage"),
  difficulty: text("PNP.Term.Difficulty"),
  face: text("PNP.Term.Face"),
  faces: text("PNP.Term.Faces"),
  pool: text("PNP.Term.Pool"),
  roll: text("PNP.Term.Roll"),
  settings: text("PNP.Term.Settings"),
  sides: text("PNP.Term.Sides"),
  successes: text("PNP.Term.Successes"),
  target: text("PNP.Term.Target"),
  toughness: text("PNP.Term.Toughness"),
  wounds: text("PNP.Term.Wounds"),
};

/** Fills in the default die, and refuses one that cannot be rolled. */
export function checkedDie(die: Partial<Die> = {}): Die {
  checkArguments(TERMS.settings, die);
  const sides = wholeNumber(TERMS.sides, die.sides ?? POOL_RULINGS.sides, 2, 100);
  const target = wholeNumber(TERMS.target, die.target ?? POOL_RULINGS.target, 1, sides);
  const topCountsTwice = checkedFlag("topCountsTwice", die.topCountsTwice, POOL_RULINGS.topCountsTwice);
  return { sides, target, topCountsTwice };
}

/** P3: a difficulty is never below 1. */
export function checkedDifficulty(difficulty: number): number {
  return Math.max(1, wholeNumber(TERMS.difficulty, difficulty, -MAX_DICE, MAX_DIFFICULTY));
}

/** P2: what one face is worth. */
export function faceSuccesses(face: number, { sides, target, topCountsTwice }: Die): number {
  if (face < target) return 0;
  return face === sides && topCountsTwice ? 2 : 1;
}

/** P2: the successes in a roll. */
export function countSuccesses(faces: readonly number[], settings?: Partial<Die>): number {
  const die = checkedDie(settings);
  checkList(TERMS.faces, faces);
  let successes = 0;
  for (const face of faces) successes += faceSuccesses(wholeNumber(TERMS.face, face, 1, die.sides), die);
  return successes;
}

/** P3: whether a roll succeeds, and by how much. */
export function rollResult(roll: { successes: number; difficulty: number }): { success: boolean; advantage: number } {
  checkArguments(TERMS.roll, roll);
  const successes = wholeNumber(TERMS.successes, roll.successes, 0, 2 * MAX_DICE);
  const difficulty = checkedDifficulty(roll.difficulty);
  return { success: successes >= difficulty, advantage: Math.max(0, successes - difficulty) };
}

export interface ActionPool {
  dice: number;
  bonus?: number;
  actions?: number;
  wounds?: number;
  stunned?: boolean;
  complications?: number;
}

/** P5, P6, P17, P19: the dice that each penalty takes from an action. */
export function penalties({ actions = 1, wounds = 0, stunned = false, complications = 0 }: Omit<ActionPool, "dice">) {
  return {
    actions: wholeNumber(TERMS.actions, actions, 1, MAX_DICE) - 1,
    wounds: wholeNumber(TERMS.wounds, wounds, 0, MAX_DICE),
    stunned: checkedFlag("stunned", stunned) ? 1 : 0,
    complications: wholeNumber(TERMS.complications, complications, 0, MAX_DICE),
  };
}

export function totalPenalty(pool: Omit<ActionPool, "dice">): number {
  const { actions, wounds, stunned, complications } = penalties(pool);
  return actions + wounds + stunned + complications;
}

/** P4: the dice for an action, after all of its modifiers. */
export function actionDice(pool: ActionPool, settings: Partial<PoolRulings> = {}): number {
  checkArguments(TERMS.roll, pool);
  checkArguments(TERMS.settings, settings);
  const dice = wholeNumber(TERMS.pool, pool.dice, 0, MAX_DICE);
  const bonus = wholeNumber(TERMS.bonus, pool.bonus ?? 0, -MAX_DICE, MAX_DICE);
  const lost = totalPenalty(pool);
  const least = Number(checkedFlag("emptyPoolRollsOne", settings.emptyPoolRollsOne, POOL_RULINGS.emptyPoolRollsOne));
  return wholeNumber(TERMS.pool, Math.max(dice + bonus - lost, least), 0, MAX_DICE);
}

export interface Damage {
  successes: number;
  toughness: number;
  stunned?: boolean;
}

/** P14: whether the target is Stunned afterwards, and the new wounds, not yet capped at the Mortal Wound. */
export function damageResult(damage: Damage): { stunned: boolean; wounds: number } {
  checkArguments(TERMS.damage, damage);
  const { successes, toughness } = damage;
  const stunned = checkedFlag("stunned", damage.stunned);
  const difficulty = wholeNumber(TERMS.toughness, toughness, 0, MAX_DIFFICULTY);
  const { success, advantage } = rollResult({ successes, difficulty });
  if (!success) return { stunned, wounds: 0 };
  return { stunned: true, wounds: advantage + (stunned ? 1 : 0) };
}
