import { registerMenu } from "../settings-menu";
import { registerSheet } from "../sheets/document-sheet";
import { DeckSheet } from "./decks";
import { registerDeckOffers } from "./decks/offer";
import { ComplicationSheet, StyleSheet } from "./item-sheets";

/** Called in `init`. */
export function registerCardWindows(): void {
  registerSheet("Item", ComplicationSheet, ["complication"]);
  registerSheet("Item", StyleSheet, ["style"]);
  registerSheet("Item", DeckSheet, ["deck"]);
  const barred = { name: "PNP.Cards.Barred.Title", label: "PNP.Cards.Barred.Button", hint: "PNP.Cards.Barred.Hint" };
  registerMenu("barredWindow", barred, async () => (await import("./barred")).openBarred());
  registerDeckOffers();
}
