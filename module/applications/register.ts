import { SystemWindow } from "./base/windows";
import { registerCardWindows } from "./cards/register";
import { registerMapPage } from "./pool/areas/map-page";
import { registerMenu, RulingsWindow } from "./rulings";
import { CardSheet, PoolSheet } from "./sheets/character-sheet";
import { registerSheet } from "./sheets/document-sheet";
import { SystemItemSheet } from "./sheets/item-sheet";

/** Foundry needs a settings menu's class at start-up. This one only loads the real window. */
class SelfCheckOpener extends SystemWindow {
  override async render(): Promise<this> {
    await (await import("./self-check/self-check-window")).openSelfCheck();
    return this;
  }
}

/** Every sheet, and every button in the settings. Called in `init`. */
export function registerWindows(): void {
  registerSheet("Actor", PoolSheet, ["pool"]);
  registerSheet("Actor", CardSheet, ["cards"]);
  registerSheet("Item", SystemItemSheet, ["skill", "talent", "weapon", "armor", "gear", "ability"]);
  const rulings = { name: "PNP.Rulings.Title", label: "PNP.Rulings.Button", hint: "PNP.Rulings.Hint" };
  registerMenu("rulingsWindow", rulings, RulingsWindow);
  registerCardWindows();
  registerMapPage();
  const selfCheck = { name: "PNP.SelfCheck.Title", label: "PNP.SelfCheck.Button", hint: "PNP.SelfCheck.Hint" };
  registerMenu("selfCheck", selfCheck, SelfCheckOpener);
}
