import { text } from "../../../engine";
import { create, currentUser, localize, notify, translate } from "../../../foundry";
import { lengthRefusal, TEXT_FIELDS } from "../../../games/cards/rules/card-text";
import { loadDeckFile } from "../../../games/on-demand";
import { deckOf, type Holder, isActor } from "./holder";

export async function exportDeck(holder: Holder): Promise<void> {
  const { MAX_BYTES, formatDeck } = await loadDeckFile();
  const { cards } = deckOf(holder);
  const csv = formatDeck(cards);
  const name = holder.name.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "deck";
  foundry.utils.saveDataToFile(csv, "text/csv", `${name}.csv`);
  const long = cards.findIndex((card) => TEXT_FIELDS.some((field) => lengthRefusal(field, card[field])));
  if (long >= 0) notify("warn", localize(text("PNP.Deck.ExportTooLong", { row: long + 2 })));
  else if (new Blob([csv]).size > MAX_BYTES) notify("warn", translate("PNP.Deck.ExportTooLarge"));
}

export const maySaveItems = (): boolean => currentUser().can("ITEM_CREATE");

/** What a copy of this deck is called. */
export const copyName = (holder: Holder): string =>
  localize(text(isActor(holder) ? "PNP.Deck.ItemName" : "PNP.Deck.CopyName", { name: holder.name }));

/** Makes a deck item in the world, with every card, spent or not. */
export async function saveAsItem(holder: Holder): Promise<void> {
  const name = copyName(holder);
  await create("Item", { name, type: "deck", system: { cards: structuredClone(deckOf(holder).cards) } });
  notify("info", localize(text("PNP.Deck.Saved", { name })));
}
