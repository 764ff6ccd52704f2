import { difference } from "es-toolkit";
import { type Deck, pilesOf } from "./deck";

/** A deck as one user knows it. `out` has only the cards that they saw, and `faceDown` counts the other spent ones. */
export interface KnownDeck extends Deck {
  faceDown: number;
}

/** Nothing in the result depends on which cards are face down, even if one of them has since been deleted. */
export function knownDeck({ cards, out }: Deck, faceDownIds: readonly string[]): KnownDeck {
  const seen = { cards, out: difference(out, faceDownIds) };
  const faceDown = Math.min(faceDownIds.length, pilesOf(seen).left.length);
  // Once the last card has been pulled, every card is known to be spent, and the next pull reshuffles.
  if (faceDown === pilesOf(seen).left.length) return { cards, out: cards.map(({ id }) => id), faceDown: 0 };
  return { ...seen, faceDown };
}

export function pileCounts(deck: KnownDeck): { all: number; left: number; spent: number } {
  const spent = pilesOf(deck).spent.length + deck.faceDown;
  return { all: deck.cards.length, left: deck.cards.length - spent, spent };
}
