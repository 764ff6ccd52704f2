// C2: a deck as counts of like cards, for working out the odds of several pulls in a row.
import { sum, uniqBy } from "es-toolkit";
import type { Card } from "../../../engine/dice-and-cards";
import { type Deck, pilesOf } from "./deck";

export interface Tally {
  /** One card of each kind, and how many of that kind the whole deck has. */
  kinds: readonly { card: Card; count: number }[];
  /** How many of each kind can be pulled now, and how many a reshuffle would bring back. */
  left: readonly number[];
  spent: readonly number[];
}

export interface TallyDraw {
  card: Card;
  chance: number;
  rest: Tally;
}

type KindOf = (card: Card) => string;

/** Counts a deck. Cards are of one kind if `kindOf` gives them the same value. */
export function tally(deck: Deck, kindOf: KindOf): Tally {
  const piles = pilesOf(deck);
  const samples = uniqBy(deck.cards, kindOf);
  const counts = (cards: Card[]) => {
    const kinds = cards.map(kindOf);
    return samples.map(kindOf).map((kind) => kinds.filter((each) => each === kind).length);
  };
  const all = counts(deck.cards);
  const kinds = samples.map((card, at) => ({ card, count: all[at] ?? 0 }));
  return { kinds, left: counts(piles.left), spent: counts(piles.spent) };
}

/** The same cards, counted by a `kindOf` that tells fewer of them apart. */
export function regrouped({ kinds, left, spent }: Tally, kindOf: KindOf): Tally {
  const names = kinds.map(({ card }) => kindOf(card));
  const samples = uniqBy(kinds, ({ card }) => kindOf(card)).map(({ card }) => card);
  const merged = (counts: readonly number[]) =>
    samples.map(kindOf).map((kind) => sum(counts.filter((_, at) => names[at] === kind)));
  const all = merged(kinds.map(({ count }) => count));
  return {
    kinds: samples.map((card, at) => ({ card, count: all[at] ?? 0 })),
    left: merged(left),
    spent: merged(spent),
  };
}

/** An empty pile is reshuffled without the cards of this exchange, or with them if there are no others. */
function refilled(deck: Tally): Tally {
  if (deck.left.some(Boolean)) return deck;
  const left = deck.spent.some(Boolean) ? deck.spent : deck.kinds.map(({ count }) => count);
  return { ...deck, left, spent: left.map(() => 0) };
}

/** Each kind of card that the next pull could give. */
export function drawsFrom(from: Tally): TallyDraw[] {
  const deck = refilled(from);
  const size = sum(deck.left);
  return deck.kinds.flatMap(({ card }, at) => {
    const count = deck.left[at];
    return count ? { card, chance: count / size, rest: { ...deck, left: deck.left.with(at, count - 1) } } : [];
  });
}

/** Two tallies of one deck have the same key if the same pulls can come of them. */
export const tallyKey = ({ left, spent }: Tally): string => `${left.join()}/${spent.join()}`;
