import { registerCardWindows } from "./cards/register";
import { registerMapPage } from "./pool/areas/map-page";
import { registerMenu } from "./settings-menu";
import { CardSheet, PoolSheet } from "./sheets/character-sheet";
import { registerSheet } from "./sheets/document-sheet";
import { SystemItemSheet } from "./sheets/item-sheet";

/** Every sheet, and every button in the settings. Called in `init`. */
export function registerWindows(): void {
  registerSheet("Actor", PoolSheet, ["pool"]);
  registerSheet("Actor", CardSheet, ["cards"]);
  registerSheet("Item", SystemItemSheet, ["skill", "talent", "weapon", "armor", "gear", "ability"]);
  registerMenu("rulingsWindow", "PNP.Rulings", async () => (await import("./rulings")).openRulings());
  registerCardWindows();
  registerMapPage();
  registerMenu("selfCheck", "PNP.SelfCheck", async () =>
    (await import("./self-check/self-check-window")).openSelfCheck(),
  );
}
