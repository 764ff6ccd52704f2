import { registerMenu } from "../rulings";
import { registerSheet } from "../sheets/document-sheet";
import { BarredWindow } from "./barred";
import { registerDecks } from "./decks";
import { ComplicationSheet, StyleSheet } from "./item-sheets";

/** Called in `init`. */
export function registerCardWindows(): void {
  registerSheet("Item", ComplicationSheet, ["complication"]);
  registerSheet("Item", StyleSheet, ["style"]);
  registerDecks();
  const barred = { name: "PNP.Cards.Barred.Title", label: "PNP.Cards.Barred.Button", hint: "PNP.Cards.Barred.Hint" };
  registerMenu("barredWindow", barred, BarredWindow);
}
