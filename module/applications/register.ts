import { registerCardWindows } from "./cards/register";
import { registerMapPage } from "./pool/areas/map-page";
import { registerRulingsWindow } from "./rulings";
import { registerSelfCheck } from "./self-check";
import { CardSheet, PoolSheet } from "./sheets/character-sheet";
import { registerSheet } from "./sheets/document-sheet";
import { PLAIN_ITEM_TYPES, SystemItemSheet } from "./sheets/item-sheet";

/** Every sheet, and every button in the settings. Called in `init`. */
export function registerWindows(): void {
  registerSheet("Actor", PoolSheet, ["pool"]);
  registerSheet("Actor", CardSheet, ["cards"]);
  registerSheet("Item", SystemItemSheet, PLAIN_ITEM_TYPES);
  registerRulingsWindow();
  registerCardWindows();
  registerMapPage();
  registerSelfCheck();
}
