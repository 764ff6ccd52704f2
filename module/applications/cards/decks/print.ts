import { chunk, delay } from "es-toolkit";
import { asset, template } from "../../../foundry";
import type { Face } from "../../../games/cards/rules/deck-edit";
import { renderTemplate } from "../../base/helpers";
import { faceViewer } from "./views";

/** Three rows of three poker cards fit both A4 and Letter. */
const PER_SHEET = 9;

/** Printing goes ahead after this long, even if a picture has not loaded. */
const LONGEST_WAIT_MS = 10_000;

/** Prints from a frame of its own, which needs no pop-up and takes none of the host's styles. */
export async function printDeck(title: string, cards: readonly Face[], within: HTMLElement): Promise<void> {
  const sheets = chunk(cards.map(faceViewer()), PER_SHEET);
  const frame = within.ownerDocument.createElement("iframe");
  Object.assign(frame, { className: "pnp-deck-printer", title, inert: true });
  frame.srcdoc = await renderTemplate(template("decks/print"), { title, sheets, styles: asset("styles/system.css") });
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve, { once: true }));
  // Some browsers go on reading the frame after `print` returns, so it stays until the next print or until the window closes.
  within.querySelector(".pnp-deck-printer")?.remove();
  within.append(frame);
  await Promise.race([loaded.then(() => frame.contentDocument?.fonts.ready), delay(LONGEST_WAIT_MS)]);
  frame.contentWindow?.print();
}
