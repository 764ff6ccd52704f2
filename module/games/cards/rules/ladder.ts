import { clamp } from "es-toolkit";
import { Refusal, wholeNumber } from "../../../engine/refusal";
import { text } from "../../../engine/text";

export const WIN = 4;
export const FAIL = -4;
export const MAX_BUMPS = 100;

/** C1: every result, from worst to best, with the id of its name. There is no 0. */
export const LADDER = [
  { result: FAIL, id: "fiasco" },
  { result: -3, id: "disaster" },
  { result: -2, id: "bad" },
  { result: -1, id: "nearMiss" },
  { result: 1, id: "fair" },
  { result: 2, id: "good" },
  { result: 3, id: "superb" },
  { result: WIN, id: "triumph" },
] as const;

export type LadderId = (typeof LADDER)[number]["id"];

const [RESULT, BUMPS] = [text("PNP.Term.Result"), text("PNP.Term.Bumps")];

export function checkedResult(value: unknown): number {
  const result = wholeNumber(RESULT, value, FAIL, WIN);
  if (result === 0) throw new Refusal("PNP.Bad.ZeroResult");
  return result;
}

export function checkedBumps(value: unknown): number {
  return wholeNumber(BUMPS, value, -MAX_BUMPS, MAX_BUMPS);
}

/** A result's place on the ladder. There is no gap at 0, so places can be added and subtracted. */
const stepOf = (result: number): number => (result > 0 ? result : result + 1);

/** C3: a result after its net bumps. Win and fail cards do not move, and no other card becomes one. */
export function bump(result: number, bumps = 0): number {
  checkedBumps(bumps);
  if (Math.abs(checkedResult(result)) === WIN) return result;
  const moved = clamp(stepOf(result) + bumps, stepOf(-3), stepOf(3));
  return moved > 0 ? moved : moved - 1;
}

/** C4: a contest, from the side of the one who starts it. `other` is null when nobody pulls against them. */
export function contest(result: number, other: number | null = null): { won: boolean; margin: number } {
  const margin = stepOf(checkedResult(result)) - stepOf(Math.max(-1, checkedResult(other ?? -1)));
  return margin > 0 ? { won: true, margin } : { won: false, margin: 0 };
}
