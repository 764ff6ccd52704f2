import { pick } from "es-toolkit";
import type { ActionContext, Figure, Line, Part, Text, TextArg, WorldReader } from "../../engine";
import { part, text } from "../../engine";
import { poolFor } from "./dice-pool";
import { checkedDifficulty, countSuccesses, faceSuccesses, MAX_DICE, MAX_DIFFICULTY, rollResult } from "./rules/dice";
import { successChance } from "./rules/odds";
import type { PoolCharacter } from "./schema/actor";
import type { Trait } from "./traits";

interface DiceRequest {
  /** Its dice and figures are stored on the card under this key. */
  key: string;
  who: string;
  label: TextArg;
  parts: Part[];
  /** The size of the pool. Left out, it is the sum of `parts`. */
  dice?: number;
  /** P4: the fewest dice that it can have. */
  least?: number;
  /** P10: dice that are struck off the end. */
  struck?: number;
}

export interface Rolled {
  successes: number;
  /** The dice that count. */
  dice: number;
  line: Extract<Line, { type: "dice" }>;
}

/** Rolls a pool, and leaves its line off the card. */
export function rollWithoutShowing(context: ActionContext, request: DiceRequest): Rolled {
  const { key, who, label, parts, least = 0, struck = 0 } = request;
  const die = context.rulings.pool;
  const pool = context.figure(`${key} pool`, text("PNP.Pool.Figure.Dice"), parts, {
    min: least,
    max: MAX_DICE,
    total: request.dice,
  });
  const kept = Math.max(Math.min(least, pool.value), pool.value - struck);
  const faces = context.dice(key, pool.value, die);
  const dice = faces.map((face, index) => ({ face, successes: faceSuccesses(face, die), struck: index >= kept }));
  const successes = context.figure(`${key} successes`, text("PNP.Term.Successes"), [
    { label: text("PNP.Pool.Part.Rolled"), value: countSuccesses(faces, die) },
    ...part("PNP.Pool.Part.Struck", kept < faces.length ? -countSuccesses(faces.slice(kept), die) : 0),
  ]);
  const title = text("PNP.Pool.Plain", { words: label });
  const line: Rolled["line"] = { type: "dice", who, label: title, dice, sides: die.sides, pool, successes };
  return { successes: successes.value, dice: kept, line };
}

/** Rolls a pool with no further modifiers, and shows it on the card. */
export function rollDice(context: ActionContext, roll: DiceRequest): Rolled {
  const rolled = rollWithoutShowing(context, roll);
  context.show(rolled.line);
  return rolled;
}

/** P3, A4: the pool of a roll to resist or block. It is not an action, but wounds and Stun still cost dice. */
export const resistingPool = (world: WorldReader, character: PoolCharacter, trait: Trait, bonus?: unknown) =>
  poolFor(world, character, { trait, free: true, choices: { bonus } });

export function rollToResist(context: ActionContext, key: string, character: PoolCharacter, trait: Trait): Rolled {
  const pool = context.once(`${key} parts`, () => pick(resistingPool(context, character, trait), ["parts", "least"]));
  return rollDice(context, { key, who: character.uuid, label: trait.label, ...pool });
}

/** A number to meet. With `secret`, it is that character's rating. */
export interface Difficulty {
  label: Text;
  parts: Part[];
  secret?: string;
}

export const fixedDifficulty = (label: Text, value: number): Difficulty => ({
  label: text("PNP.Term.Difficulty"),
  parts: [{ label, value }],
});

/** P3, P18, P23: what a roll needs when nothing says otherwise. */
export const BASIC_DIFFICULTY = fixedDifficulty(text("PNP.Pool.Part.Basic"), 1);

/** P3: a difficulty is never below 1, even if the GM overrules it. */
export function difficultyFigure(context: ActionContext, difficulty: Difficulty, key = "difficulty"): Figure {
  const { label, parts, secret } = difficulty;
  const figure = context.figure(key, label, parts, { min: 1, max: MAX_DIFFICULTY, secret });
  figure.value = checkedDifficulty(figure.value);
  return figure;
}

export const resultOf = ({ successes }: Rolled, { value }: Figure) => rollResult({ successes, difficulty: value });

/** P3: whether a roll meets a difficulty. The difficulty is shown beside its dice on the card. */
export function meetsDifficulty(rolled: Rolled, difficulty: Figure): boolean {
  rolled.line.against = difficulty;
  return resultOf(rolled, difficulty).success;
}

export function showOdds(context: ActionContext, label: Text, chance: () => number, secret?: string | string[]): void {
  if (context.preferences.showOdds) context.show({ type: "odds", label, chance: chance(), secret });
}

/** Like `meets`, but it also shows the odds to those who may know the difficulty. */
export function meetsDifficultyWithOdds(
  context: ActionContext,
  rolled: Rolled,
  difficulty = difficultyFigure(context, BASIC_DIFFICULTY),
) {
  const chance = () => successChance({ dice: rolled.dice, difficulty: difficulty.value }, context.rulings.pool);
  showOdds(context, text("PNP.Pool.Odds.ToSucceed"), chance, difficulty.secret);
  return meetsDifficulty(rolled, difficulty);
}
