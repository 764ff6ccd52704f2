import { rulings } from "../../../data/settings";
import { Refusal, text } from "../../../engine";
import { create, currentUser, localize, notify, translate } from "../../../foundry";
import { addCards, checkSize, stacks } from "../../../games/cards/rules/deck-edit";
import { loadDeckFile } from "../../../games/on-demand";
import type { FormValues } from "../../base/controls";
import { promptForm } from "../../base/form";
import { checkEditable, deckOf, editCards, type Holder, isActor, newId, replaceDeck } from "./holder";
import { columnsView, spreadView } from "./views";

async function bytesOf(file: File): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Refusal("PNP.Deck.Import.Unreadable");
  }
}

/** Shows what a file holds. Nothing is written until the user agrees, and then all of it is, in one write. */
export async function importDeck(holder: Holder, file: File): Promise<void> {
  checkEditable(holder);
  const { MAX_BYTES, readDeckFile } = await loadDeckFile();
  if (file.size > MAX_BYTES) throw new Refusal("PNP.Bad.FileTooLarge");
  const { cards, ignored } = readDeckFile(await bytesOf(file), { ladder: rulings().ladder });
  const columns = columnsView();
  const rows = stacks(cards).map((stack) => ({ ...stack, results: columns.map(({ column }) => stack.card[column]) }));
  const shown = { file: file.name, count: cards.length, ignored, columns, rows, spread: spreadView(cards) };
  const adds = (values: FormValues) => values.text("mode") === "add";
  await promptForm({
    title: localize(text("PNP.Deck.Import.Title", { name: holder.name })),
    submitLabel: translate("PNP.Deck.Import.Submit"),
    partial: "pnp-deck-import",
    width: 640,
    context: (values) => ({ ...shown, adds: adds(values), size: deckOf(holder).cards.length }),
    preview(values) {
      const size = cards.length + (adds(values) ? deckOf(holder).cards.length : 0);
      checkSize(size);
      return { size };
    },
    async submit(values) {
      await (adds(values) ? editCards(holder, (own) => addCards(own, cards, newId)) : replaceDeck(holder, cards));
      notify("info", localize(text("PNP.Deck.Import.Done", { count: cards.length })));
      return true;
    },
  });
}

export async function exportDeck(holder: Holder): Promise<void> {
  const { MAX_BYTES, formatDeck } = await loadDeckFile();
  const csv = formatDeck(deckOf(holder).cards);
  const name = holder.name.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "deck";
  foundry.utils.saveDataToFile(csv, "text/csv", `${name}.csv`);
  if (new Blob([csv]).size > MAX_BYTES) notify("warn", translate("PNP.Deck.ExportTooLarge"));
}

export const maySaveItems = (): boolean => currentUser().can("ITEM_CREATE");

/** Makes a deck item in the world, with every card, spent or not. */
export async function saveAsItem(holder: Holder): Promise<void> {
  const name = localize(text(isActor(holder) ? "PNP.Deck.ItemName" : "PNP.Deck.CopyName", { name: holder.name }));
  await create("Item", { name, type: "deck", system: { cards: structuredClone(deckOf(holder).cards) } });
  notify("info", localize(text("PNP.Deck.Saved", { name })));
}
