import { type Text, text, type WorldReader } from "../../../engine";
import type { Decision, Step } from "../../common/tactics/types";
import { OddsCache, packed } from "../odds-cache";
import { successChance } from "../rules/odds";

export const stepLabel = (name: string, args?: Text["args"]): Text => text(`PNP.Pool.Tactic.Step.${name}`, args);

export const because = (name: string, steps: Step[] = []): Decision => ({
  steps,
  reason: text(`PNP.Pool.Tactic.Why.${name}`),
});

export const stepOdds = (name: string, chance: () => number): Step["odds"] => ({
  label: `PNP.Pool.Tactic.Odds.${name}`,
  chance,
});

const chances = new OddsCache<number>();

/** P3: the chance that some dice meet a difficulty. */
export function chanceToMeet({ rulings: { pool: die } }: WorldReader, dice: number, difficulty: number): number {
  return chances.get(die, packed(dice, difficulty), () => successChance({ dice, difficulty }, die));
}

/** An action that comes before a character's attacks, such as a move. `actions` is the round's number of them. */
export interface Preparation {
  step(actions: number): Step;
  chance(actions: number): number;
  /** What its success is worth beyond this round's attacks, in the measure of `worth.ts`. */
  worth: number;
}
