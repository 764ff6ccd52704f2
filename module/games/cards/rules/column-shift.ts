import type { Card, Column } from "../../../engine/dice-and-cards";
import { bump } from "./ladder";

/**
 * How far a column has been raised or lowered: by each card's id, the result that it had and its net steps since.
 * Results pile up at +3 and −3, so without this a step back would not give the deck that there was.
 */
export type Shifts = ReadonlyMap<string, { from: number; steps: number }>;

/** A card that has been added or edited since starts afresh. */
function shiftOf(card: Card, column: Column, shifts: Shifts) {
  const known = shifts.get(card.id);
  return known && bump(known.from, known.steps) === card[column] ? known : { from: card[column], steps: 0 };
}

/** Moves every result in a column along the ladder, as a bump does (C3): past 0, and never to or from a win or a fail. */
export function shiftColumn(cards: readonly Card[], column: Column, step: number, earlier: Shifts = new Map()) {
  const shifts = new Map(earlier);
  const shifted = cards.map((card): Card => {
    const { from, steps } = shiftOf(card, column, earlier);
    shifts.set(card.id, { from, steps: steps + step });
    return { ...card, [column]: bump(from, steps + step) };
  });
  return { cards: shifted, shifts };
}

/** The cards with a column as it was before it was shifted. */
export const unshiftColumn = (cards: readonly Card[], column: Column, shifts: Shifts = new Map()): Card[] =>
  cards.map((card) => ({ ...card, [column]: shiftOf(card, column, shifts).from }));

/** Whether two versions of the same cards differ in a column. */
export const differIn = (column: Column, before: readonly Card[], after: readonly Card[]): boolean =>
  before.some((card, at) => card[column] !== after[at]?.[column]);
