import { wholeNumber } from "../../../engine/refusal";
import { text } from "../../../engine/text";

export const MAX_REST_DAYS = 3650;

/** P19: the days that one wound takes to heal. */
export const daysPerWound = (restDays: number, care: boolean): number => (care ? Math.ceil(restDays / 2) : restDays);

/**
 * P19: the wounds left after a rest. `rested` carries spare days over to the next rest. It counts in units small
 * enough that a day with care and a day without are both a whole number of them.
 */
export function afterRest(
  rest: { wounds: number; rested: number; days: number; care: boolean },
  restDays: number,
): { wounds: number; rested: number; daysToNext: number } {
  const days = wholeNumber(text("PNP.Pool.Rest.Days"), rest.days, 1, MAX_REST_DAYS);
  const perWound = restDays * daysPerWound(restDays, true);
  const perDay = perWound / daysPerWound(restDays, rest.care);
  const units = Math.min(rest.rested, perWound - 1) + days * perDay;
  const wounds = Math.max(0, rest.wounds - Math.floor(units / perWound));
  const rested = wounds ? units % perWound : 0;
  return { wounds, rested, daysToNext: wounds ? Math.ceil((perWound - rested) / perDay) : 0 };
}
