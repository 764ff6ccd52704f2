import type { ActionContext } from "../../engine/action-context";
import type { Figure, Line, Part } from "../../engine/lines";
import { text, type Text, type TextArg } from "../../engine/text";
import type { PoolCharacter } from "../../engine/world";
import { poolFor } from "./dice-pool";
import { faceSuccesses, MAX_DICE, MAX_DIFFICULTY } from "./rules/dice";
import { successChance } from "./rules/odds";
import type { Trait } from "./traits";

export interface DiceRequest {
  /** Names its dice and figures on the card. */
  key: string;
  who: string;
  label: TextArg;
  parts: Part[];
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

/** Rolls a pool without showing it. */
export function rollUnshown(
  context: ActionContext,
  { key, who, label, parts, least = 0, struck = 0 }: DiceRequest,
): Rolled {
  const die = context.rulings.pool;
  const pool = context.figure(`${key} pool`, text("PNP.Pool.Figure.Dice"), parts, { min: least, max: MAX_DICE });
  const kept = Math.max(Math.min(least, pool.value), pool.value - struck);
  const faces = pool.value ? context.dice(key, pool.value) : [];
  const dice = faces.map((face, index) => ({ face, successes: faceSuccesses(face, die), struck: index >= kept }));
  const total = (some: typeof dice) => some.reduce((sum, each) => sum + each.successes, 0);
  const lost = total(dice.slice(kept));
  const successes = context.figure(`${key} successes`, text("PNP.Term.Successes"), [
    { label: text("PNP.Pool.Part.Rolled"), value: total(dice) },
    ...(lost ? [{ label: text("PNP.Pool.Part.Struck"), value: -lost }] : []),
  ]);
  const shown = text("PNP.Pool.Plain", { words: label });
  const line: Rolled["line"] = { type: "dice", who, label: shown, dice, sides: die.sides, pool, successes };
  return { successes: successes.value, dice: kept, line };
}

/** Rolls a pool just as it is given, and shows it. */
export function rollDice(context: ActionContext, roll: DiceRequest): Rolled {
  const rolled = rollUnshown(context, roll);
  context.show(rolled.line);
  return rolled;
}

/** P3, A4: a roll to resist or block. It is not an action, but wounds and Stun tell on it. */
export function rollToResist(context: ActionContext, key: string, character: PoolCharacter, trait: Trait): Rolled {
  const { parts, least } = context.once(`${key} parts`, () => {
    const { parts, least } = poolFor(context, character, { trait, free: true });
    return { parts, least };
  });
  return rollDice(context, { key, who: character.uuid, label: trait.label, parts, least });
}

/** P3: a difficulty, which is never below 1. With `secret`, it is that character's rating. */
export function difficultyFigure(
  context: ActionContext,
  key: string,
  label: Text,
  parts: Part[],
  secret?: string,
): Figure {
  const figure = context.figure(key, label, parts, { min: 1, max: MAX_DIFFICULTY, secret });
  return { ...figure, value: Math.max(1, figure.value) };
}

/** P3: sets a roll against a difficulty, on the card too, and says whether it succeeds. */
export function meets(rolled: Rolled, difficulty: Figure): boolean {
  rolled.line.against = difficulty;
  return rolled.successes >= difficulty.value;
}

export function showOdds(context: ActionContext, label: Text, chance: () => number, secret?: string | string[]): void {
  if (context.preferences.showOdds) context.show({ type: "odds", label, chance: chance(), secret });
}

/** As `meets`, and shows what the chance was to those who may know the difficulty. */
export function passes(context: ActionContext, rolled: Rolled, difficulty: Figure): boolean {
  const chance = () => successChance({ dice: rolled.dice, difficulty: difficulty.value }, context.rulings.pool);
  showOdds(context, text("PNP.Pool.Odds.ToSucceed"), chance, difficulty.secret);
  return meets(rolled, difficulty);
}
