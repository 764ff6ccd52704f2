import { preferences } from "../../../data/settings";
import { type Card, type Column, Refusal, text } from "../../../engine";
import { localize } from "../../../foundry";
import { differIn, shiftColumn, type Shifts, unshiftColumn } from "../../../games/cards/rules/column-shift";
import { standardDeck } from "../../../games/cards/rules/deck";
import { hitChance, passChance } from "../../../games/cards/rules/odds";
import { announce } from "../../base/announce";
import { percent } from "../../base/helpers";
import { deckOf, editCards, type Holder } from "./holder";
import { spreadView } from "./views";

const nameOf = (column: Column) => text(`PNP.Choice.column.${column}`);

/** A test only asks for a result above 0, so the chance in a contest shows the rest of a change. */
function oddsOf(pile: readonly Card[], column: Column) {
  const own = { pile, column };
  return { passes: passChance(own), beats: hitChance(own, { pile: standardDeck(), column }) };
}

/** Raises and lowers whole columns in a deck's editor, and remembers how to put them back. */
export class ColumnShifter {
  readonly #shifts = new Map<Column, Shifts | undefined>();

  constructor(private readonly holder: Holder) {}

  shift(column: Column, step: number): Promise<void> {
    return this.#edit(column, (cards, earlier) => {
      const shifted = shiftColumn(cards, column, step, earlier);
      if (differIn(column, cards, shifted.cards)) return shifted;
      throw new Refusal(step > 0 ? "PNP.Deck.Column.AtTop" : "PNP.Deck.Column.AtBottom", { column: nameOf(column) });
    });
  }

  putBack(column: Column): Promise<void> {
    return this.#edit(column, (cards, earlier) => ({ cards: unshiftColumn(cards, column, earlier) }));
  }

  async #edit(column: Column, change: (cards: Card[], earlier?: Shifts) => { cards: Card[]; shifts?: Shifts }) {
    let earlier = this.#shifts.get(column);
    try {
      await editCards(this.holder, (cards) => {
        earlier = this.#shifts.get(column);
        const changed = change(cards, earlier);
        this.#shifts.set(column, changed.shifts);
        return changed.cards;
      });
    } catch (error) {
      this.#shifts.set(column, earlier);
      throw error;
    }
    const chance = percent(passChance({ pile: deckOf(this.holder).cards, column }));
    const key = preferences().showOdds ? "PNP.Deck.Column.NowPasses" : "PNP.Deck.Column.Changed";
    announce(localize(text(key, { column: nameOf(column), chance })));
  }

  /** The charts of a `pile` of the `deck`, with their buttons and with how each column was before. */
  view(deck: readonly Card[], pile: readonly Card[]) {
    const hasOdds = preferences().showOdds && pile.length > 0;
    const unshifted = (cards: readonly Card[], column: Column) =>
      unshiftColumn(cards, column, this.#shifts.get(column));
    const before = [...this.#shifts.keys()].reduce(unshifted, pile);
    return spreadView(pile, before).map((chart) => {
      const { column } = chart;
      const stepView = (step: number) => {
        const after = (cards: readonly Card[]) => shiftColumn(cards, column, step, this.#shifts.get(column)).cards;
        const label = text(step > 0 ? "PNP.Deck.Column.Raise" : "PNP.Deck.Column.Lower", { column: nameOf(column) });
        const moves = differIn(column, deck, after(deck));
        return { step, label, moves, odds: hasOdds && moves && oddsOf(after(pile), column) };
      };
      const isShifted = differIn(column, deck, unshifted(deck, column));
      const change = isShifted && hasOdds && { before: oddsOf(before, column), after: oddsOf(pile, column) };
      return { ...chart, steps: [-1, 1].map(stepView), isShifted, change };
    });
  }
}
