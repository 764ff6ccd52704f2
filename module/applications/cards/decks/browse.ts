import { type Deck, pilesOf } from "../../../games/cards/rules/deck";

export const PILES = ["all", "left", "spent"] as const;
export type Pile = (typeof PILES)[number];

export const PAGE_SIZE = 60;

export interface Filter {
  pile: Pile;
  search: string;
  /** The id of the chosen card. If it is blank, the first card is shown. */
  chosen: string;
}

/**
 * The cards that the editor lists, and the page that holds the chosen one. The chosen card is listed even once an
 * edit or a pull has taken it out of the list, so that its fields do not vanish while they are in use.
 */
export function browse(deck: Deck, { pile, search, chosen }: Filter) {
  const piles = { all: deck.cards, ...pilesOf(deck) };
  const query = search.trim().toLowerCase();
  const matching = new Set(piles[pile].filter(({ name, text }) => `${name}\n${text}`.toLowerCase().includes(query)));
  const found = deck.cards.filter((card) => card.id === chosen || matching.has(card));
  const index = found.findIndex(({ id }) => id === chosen);
  const at = Math.max(0, index);
  const first = at - (at % PAGE_SIZE);
  return { piles, found, at, card: found[at], first, page: found.slice(first, first + PAGE_SIZE) };
}

/** How many cards a key moves the choice by, from a card in the grid. */
export function stepFor(key: string, button: HTMLElement): number | undefined {
  const grid = button.closest("ul");
  const row = grid ? getComputedStyle(grid).gridTemplateColumns.split(" ").length : 1;
  const steps: Partial<Record<string, number>> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -row,
    ArrowDown: row,
    PageUp: -PAGE_SIZE,
    PageDown: PAGE_SIZE,
    Home: -Infinity,
    End: Infinity,
  };
  return steps[key];
}
