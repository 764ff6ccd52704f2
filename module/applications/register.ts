import { BarredWindow } from "./cards/barred";
import { registerDecks } from "./cards/decks";
import { ComplicationSheet, StyleSheet } from "./cards/item-sheets";
import { registerAreas } from "./pool/areas";
import { registerMenu, registerRulingsWindow } from "./rulings";
import { registerSelfCheck } from "./self-check";
import { CardSheet, PoolSheet } from "./sheets/character-sheet";
import { registerSheet } from "./sheets/document-sheet";
import { PLAIN_ITEM_TYPES, SystemItemSheet } from "./sheets/item-sheet";

/** Every sheet, and every button in the settings. Called in `init`. */
export function registerWindows(): void {
  registerSheet("Actor", PoolSheet, ["pool"]);
  registerSheet("Actor", CardSheet, ["cards"]);
  registerSheet("Item", SystemItemSheet, PLAIN_ITEM_TYPES);
  registerSheet("Item", ComplicationSheet, ["complication"]);
  registerSheet("Item", StyleSheet, ["style"]);
  registerDecks();
  registerAreas();
  registerRulingsWindow();
  const barred = { name: "PNP.Cards.Barred.Title", label: "PNP.Cards.Barred.Button", hint: "PNP.Cards.Barred.Hint" };
  registerMenu("barredWindow", barred, BarredWindow);
  registerSelfCheck();
}
