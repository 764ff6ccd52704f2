import type { Card, Refusal } from "../../../engine";
import { lengthRefusal, type TextField } from "../../../games/cards/rules/card-text";
import { changeCard, requireCard } from "../../../games/cards/rules/deck-edit";
import { deckOf, editCards, type Holder } from "./holder";

interface Typed {
  id: string;
  field: TextField;
  words: string;
  refusal?: Refusal;
}

/** Text that has been typed into a deck's editor and is not stored: it is on its way, or was refused as too long. */
export class UnsavedText {
  #typed: Typed[] = [];

  constructor(private readonly holder: Holder) {}

  async save(id: string, field: TextField, words: string): Promise<void> {
    const typed: Typed = { id, field, words };
    this.#typed = [...this.#typed.filter((each) => each.id !== id || each.field !== field), typed];
    try {
      await editCards(this.holder, (cards) => {
        const stored = requireCard(cards, id)[field];
        typed.refusal = lengthRefusal(field, words, stored);
        return changeCard(cards, id, { [field]: words });
      });
    } finally {
      if (!typed.refusal) this.#typed = this.#typed.filter((each) => each !== typed);
    }
  }

  /** What a card's boxes hold, and why any of it was refused. */
  boxesOf({ id, name, text, image }: Card) {
    const own = this.#typed.filter((each) => each.id === id);
    const boxes = { name, text, image };
    for (const { field, words } of own) boxes[field] = words;
    return { ...boxes, refusals: own.flatMap(({ refusal }) => refusal?.text ?? []) };
  }

  /** The first text that was refused, on a card that is still in the deck. */
  firstRefused(): Typed | undefined {
    const { cards } = deckOf(this.holder);
    return this.#typed.find(({ id, refusal }) => refusal && cards.some((card) => card.id === id));
  }
}
