/** @import { Card, Doc, Loose, Seat, State } from "./types.js" */

/** @type {Seat[]} */
export const SEATS = ["gm", "gm2", "player1", "player2", "gmB"];

/** The kinds of action that the manual keeps for GMs. It is written apart from the system, in order to check it. */
export const GM_ONLY =
  /^(map\.|area\.goOn|fight\.play|scene\.end|drama\.|party\.|\w+\.hazard|pool\.(due|settle|land|complicate)$|cards\.(revive|initiative|surprise|count|seat|frame)$)/;

/** @type {(seat: string) => boolean} */
export const isGM = (seat) => seat.startsWith("gm");

/**
 * Every id says which window made it, so the checks need not take a card's word for its sender.
 * @type {(seat: Seat, step: number, count: number) => string}
 */
export const idOf = (seat, step, count) => `${seat}x${step}x${count}`.padEnd(16, "x");

/** @type {(id: string) => string} */
export const seatOf = (id) => id.split("x")[0] ?? "";

/** @type {(state: Pick<State, "docs">, kind: Doc["kind"]) => Doc[]} */
export const docsOf = (state, kind) => Object.values(state.docs).filter((doc) => doc.kind === kind);

/**
 * The cards of some messages. Each line of a group's card counts as a card, and the records around them are `groups`.
 * @type {(messages: Card[]) => Pick<State, "cards" | "groups">}
 */
export const cardsOf = (messages) => ({
  cards: messages.flatMap((card) => card.exchange.group?.cards ?? card),
  groups: messages.filter(({ exchange }) => exchange.group),
});

/** @type {(state: State) => Card[]} */
export const inForce = (state) => state.cards.filter(({ exchange }) => exchange.state !== "undone");

/** @type {(exchange: Loose, type: string) => Loose[]} */
export const linesOf = (exchange, type) => exchange.lines.filter((/** @type {Loose} */ line) => line.type === type);

/** @type {(exchange: Loose) => Loose[]} */
export const pullsOf = (exchange) => linesOf(exchange, "pulls").flatMap(({ pulls }) => pulls);

/** An invariant that does not hold. */
export class Breach extends Error {
  /**
   * @param {string} invariant
   * @param {string} details
   */
  constructor(invariant, details) {
    super(`${invariant}: ${details}`);
    this.invariant = invariant;
  }
}

/** @type {(holds: unknown, invariant: string, details: () => string) => void} */
export function insist(holds, invariant, details) {
  if (!holds) throw new Breach(invariant, details());
}
