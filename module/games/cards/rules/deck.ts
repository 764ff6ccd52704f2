import { union } from "es-toolkit";
import { cachedByIdentity } from "../../../engine/caches";
import type { Card } from "../../../engine/dice-and-cards";
import { Refusal } from "../../../engine/refusal";
import { FAIL, WIN } from "./ladder";

export const MAX_CARDS = 500;

/** A deck has no order: it knows which cards are out, and a pull is drawn at random from the rest. */
export interface Deck {
  cards: Card[];
  out: string[];
}

/** Each card's results in Combat, Physical, Social and Mental. */
type DeckResults = readonly (readonly [number, number, number, number])[];

/** Each column holds −3 once, −2 twice, −1 four times, +1 and +2 five times each, and +3 three times. */
const STANDARD_RESULTS: DeckResults = [
  [3, 1, -1, 2],
  [3, -1, 2, 1],
  [3, 2, 1, -2],
  [2, 3, -2, 1],
  [2, 1, 3, -1],
  [2, -2, 1, 3],
  [2, 2, -1, -1],
  [2, -1, 2, 2],
  [1, 3, 1, -3],
  [1, 2, -3, 3],
  [1, -3, 3, 1],
  [1, 1, 2, -1],
  [1, -1, -1, 2],
  [-1, 3, 2, 1],
  [-1, 2, 1, 2],
  [-1, 1, -2, 3],
  [-1, -2, 3, -2],
  [-2, 2, -1, 1],
  [-2, -1, 1, 2],
  [-3, 1, 2, -1],
  [WIN, WIN, WIN, WIN],
  [WIN, WIN, WIN, WIN],
  [FAIL, FAIL, FAIL, FAIL],
  [FAIL, FAIL, FAIL, FAIL],
];

/** The compendium's Rabble deck has the same results, and adds names. */
const RABBLE_RESULTS: DeckResults = [
  [WIN, WIN, WIN, WIN],
  [3, 2, 1, 1],
  [2, 2, -1, -1],
  [2, -3, 1, -3],
  [1, 1, -1, -3],
  [1, -1, 1, 1],
  [1, -1, -2, -2],
  [1, -3, 3, -1],
  [-1, 3, 1, 3],
  [-1, 1, -2, 1],
  [-1, -1, -1, -1],
  [-1, -1, -2, -1],
  [-1, -1, -3, -2],
  [-1, -3, -1, 2],
  [-2, -1, 2, 1],
  [-2, -2, 1, -2],
  [-2, -2, -1, 2],
  [-2, -2, -1, -1],
  [-3, 1, 2, 2],
  [-3, 1, 2, 1],
  [-3, -2, -3, -1],
  [FAIL, FAIL, FAIL, FAIL],
  [FAIL, FAIL, FAIL, FAIL],
  [FAIL, FAIL, FAIL, FAIL],
];

function cardsFrom(results: DeckResults, prefix: string): Card[] {
  return results.map(([combat, physical, social, mental], index) => {
    return { id: `${prefix}${index + 1}`, name: "", text: "", image: "", combat, physical, social, mental };
  });
}

/** C2: the standard deck of 24. */
export const standardDeck = (): Card[] => cardsFrom(STANDARD_RESULTS, "s");

/** C2: the deck that a new character has. A mook's is the Rabble deck. */
export const startingDeck = (rank: "named" | "mook"): Card[] =>
  rank === "mook" ? cardsFrom(RABBLE_RESULTS, "r") : standardDeck();

const placesIn = cachedByIdentity((cards: readonly Card[]) => new Map(cards.map(({ id }, at) => [id, at])));

/** For each card, whether it has one of some ids. */
function marked(cards: readonly Card[], ids: readonly string[]): boolean[] {
  const [places, marks] = [placesIn(cards), cards.map(() => false)];
  for (const id of ids) {
    const at = places.get(id);
    if (at !== undefined) marks[at] = true;
  }
  return marks;
}

function cardsWhere({ cards, out }: Deck, isOut: boolean): Card[] {
  const marks = marked(cards, out);
  return cards.filter((_, at) => marks[at] === isOut);
}

const cardsLeft = (deck: Deck): Card[] => cardsWhere(deck, false);

export const hasCardsLeft = (deck: Deck): boolean => deck.out.length < deck.cards.length || cardsLeft(deck).length > 0;

/** A deck's cards, split by whether they are out. */
export const pilesOf = (deck: Deck) => ({ left: cardsLeft(deck), spent: cardsWhere(deck, true) });

/** C2: what the next pull is drawn from. An empty pile is reshuffled, but cards `inPlay` stay out. */
export function drawPile(deck: Deck, inPlay: readonly string[] = []): { pile: Card[]; reshuffled: boolean } {
  if (hasCardsLeft(deck)) return { pile: cardsLeft(deck), reshuffled: false };
  return { pile: deck.cards.filter(({ id }) => !inPlay.includes(id)), reshuffled: true };
}

/** C2: pulls one card. `chance` is a random number from 0 up to 1. */
export function drawCard(deck: Deck, chance: number, inPlay: readonly string[] = []) {
  const { pile, reshuffled } = drawPile(deck, inPlay);
  const card = pile[Math.min(pile.length - 1, Math.floor(chance * pile.length))];
  if (!card) throw new Refusal(deck.cards.length ? "PNP.Bad.AllInPlay" : "PNP.Bad.EmptyDeck");
  return { card, reshuffled };
}

/**
 * The ids of the cards that are out once a card has been pulled. After a reshuffle, only those `keptOut` still are.
 * A deleted card's id stays until then, or the count of spent cards would show whether it had been pulled face down.
 */
export function outAfter({ cards, out }: Deck, card: Card, keptOut: readonly string[] = out): string[] {
  const ids = [...keptOut, card.id];
  const inDeckOrder = cardsWhere({ cards, out: ids }, true).map(({ id }) => id);
  return inDeckOrder.length === ids.length ? inDeckOrder : union(inDeckOrder, ids);
}

export function checkIds(cards: readonly { id: unknown }[]): void {
  const ids = new Set(cards.map(({ id }) => id).filter(Boolean));
  if (ids.size < cards.length) throw new Refusal("PNP.Deck.SharedIds");
}
