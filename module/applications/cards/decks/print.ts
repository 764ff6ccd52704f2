import { chunk } from "es-toolkit";
import { template } from "../../../foundry";
import type { Face } from "../../../games/cards/rules/deck-edit";
import { print } from "../../base/print";
import { faceViewer } from "./views";

/** Three rows of three poker cards fit both A4 and Letter. */
const PER_SHEET = 9;

export function printDeck(title: string, cards: readonly Face[], within: HTMLElement): Promise<void> {
  const context = { sheets: chunk(cards.map(faceViewer()), PER_SHEET) };
  return print(within, { title, template: template("decks/print"), context, className: "pnp-deck-printer" });
}
