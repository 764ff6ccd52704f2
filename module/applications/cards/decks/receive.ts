import { text } from "../../../engine";
import { localize, notify, translate } from "../../../foundry";
import { addCards, checkSize, type PartialFace, stacks } from "../../../games/cards/rules/deck-edit";
import type { FormValues } from "../../base/controls";
import { promptForm } from "../../base/form";
import { checkEditable, deckOf, editCards, type Holder, newId, replaceDeck } from "./holder";
import { columnsView, spreadView } from "./views";

/** Where cards come from: a file, or another deck. */
export interface CardSource {
  name: string;
  /** The cards, as the form now stands. It may refuse, and the form then says why. */
  cards(values: FormValues): readonly PartialFace[];
  /** For a file, what the `pnp-deck-columns` partial draws. */
  layout?(values: FormValues): object;
}

/** Shows cards. Nothing is written until the user agrees, and then all of it is, in one write. */
export async function receiveCards(holder: Holder, source: CardSource): Promise<void> {
  checkEditable(holder);
  const adds = (values: FormValues) => values.text("mode") === "add";
  const ownSize = () => deckOf(holder).cards.length;
  await promptForm({
    title: localize(text("PNP.Deck.Import.Title", { name: holder.name })),
    submitLabel: translate("PNP.Deck.Import.Submit"),
    partial: "pnp-deck-import",
    width: 640,
    context: (values) => ({
      source: source.name,
      layout: source.layout?.(values),
      adds: adds(values),
      size: ownSize(),
    }),
    preview(values) {
      const cards = source.cards(values);
      const size = cards.length + (adds(values) ? ownSize() : 0);
      checkSize(size);
      const columns = columnsView();
      const rows = stacks(cards).map((each) => ({ ...each, results: columns.map(({ column }) => each.card[column]) }));
      return { count: cards.length, size, columns, rows, spread: spreadView(cards) };
    },
    async submit(values) {
      const cards = source.cards(values);
      await (adds(values) ? editCards(holder, (own) => addCards(own, cards, newId)) : replaceDeck(holder, cards));
      notify("info", localize(text("PNP.Deck.Import.Done", { count: cards.length, name: holder.name })));
      return true;
    },
  });
}
