import { faceSuccesses, MAX_DICE, MAX_DIFFICULTY } from "./rules/dice";
import { successChance } from "./rules/odds";
import { type Blank, type Text, text } from "../../engine/text";
import type { Figure, Line, Part } from "../../engine/lines";
import type { Play } from "../../engine/action-context";
import type { PoolCharacter } from "../../engine/world";
import { poolFor } from "./dice-pool";
import type { Trait } from "./traits";

export interface Throw {
  /** Names its dice and figures on the card. */
  key: string;
  who: string;
  label: Blank;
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
export function throwDice(play: Play, { key, who, label, parts, least = 0, struck = 0 }: Throw): Rolled {
  const die = play.rulings.pool;
  const pool = play.figure(`${key} pool`, text("PNP.Pool.Figure.Dice"), parts, { min: least, max: MAX_DICE });
  const kept = Math.max(Math.min(least, pool.value), pool.value - struck);
  const faces = pool.value ? play.dice(key, pool.value) : [];
  const dice = faces.map((face, index) => ({ face, successes: faceSuccesses(face, die), struck: index >= kept }));
  const total = (some: typeof dice) => some.reduce((sum, each) => sum + each.successes, 0);
  const lost = total(dice.slice(kept));
  const successes = play.figure(`${key} successes`, text("PNP.Term.Successes"), [
    { label: text("PNP.Pool.Part.Rolled"), value: total(dice) },
    ...(lost ? [{ label: text("PNP.Pool.Part.Struck"), value: -lost }] : []),
  ]);
  const shown = text("PNP.Pool.Plain", { words: label });
  const line: Rolled["line"] = { type: "dice", who, label: shown, dice, sides: die.sides, pool, successes };
  return { successes: successes.value, dice: kept, line };
}

/** Rolls a pool just as it is given, and shows it. */
export function rollDice(play: Play, roll: Throw): Rolled {
  const rolled = throwDice(play, roll);
  play.show(rolled.line);
  return rolled;
}

/** P3, A4: a roll to resist or block. It is not an action, but wounds and Stun tell on it. */
export function rollToResist(play: Play, key: string, character: PoolCharacter, trait: Trait): Rolled {
  const { parts, least } = play.once(`${key} parts`, () => {
    const { parts, least } = poolFor(play, character, { trait, free: true });
    return { parts, least };
  });
  return rollDice(play, { key, who: character.uuid, label: trait.label, parts, least });
}

/** P3: a difficulty, which is never below 1. With `secret`, it is that character's rating. */
export function difficultyFigure(play: Play, key: string, label: Text, parts: Part[], secret?: string): Figure {
  const figure = play.figure(key, label, parts, { min: 1, max: MAX_DIFFICULTY, secret });
  return { ...figure, value: Math.max(1, figure.value) };
}

/** P3: sets a roll against a difficulty, on the card too, and says whether it succeeds. */
export function meets(rolled: Rolled, difficulty: Figure): boolean {
  rolled.line.against = difficulty;
  return rolled.successes >= difficulty.value;
}

export function showOdds(play: Play, label: Text, chance: () => number, secret?: string | string[]): void {
  if (play.preferences.showOdds) play.show({ type: "odds", label, chance: chance(), secret });
}

/** As `meets`, and shows what the chance was to those who may know the difficulty. */
export function passes(play: Play, rolled: Rolled, difficulty: Figure): boolean {
  const chance = () => successChance({ dice: rolled.dice, difficulty: difficulty.value }, play.rulings.pool);
  showOdds(play, text("PNP.Pool.Odds.ToSucceed"), chance, difficulty.secret);
  return meets(rolled, difficulty);
}
