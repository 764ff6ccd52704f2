import { registerCardWindows } from "./cards/register";
import { EncounterPageSheet } from "./encounters/page";
import { registerMapPage } from "./pool/areas/map-page";
import { registerMenu } from "./settings-menu";
import { CardSheet, PoolSheet } from "./sheets/character-sheet";
import { registerSheet } from "./sheets/document-sheet";
import { SystemItemSheet } from "./sheets/item-sheet";

/** Every sheet, and every button in the settings. Called in `init`. */
export function registerWindows(): void {
  registerSheet("Actor", PoolSheet, ["pool"]);
  registerSheet("Actor", CardSheet, ["cards"]);
  registerSheet("Item", SystemItemSheet, ["skill", "talent", "weapon", "armor", "gear", "ability", "effect"]);
  const rulings = { name: "PNP.Rulings.Title", label: "PNP.Rulings.Button", hint: "PNP.Rulings.Hint" };
  registerMenu("rulingsWindow", rulings, async () => (await import("./rulings")).openRulings());
  registerCardWindows();
  registerMapPage();
  registerSheet("JournalEntryPage", EncounterPageSheet, ["encounter"], "PNP.Encounter.Which");
  const selfCheck = { name: "PNP.SelfCheck.Title", label: "PNP.SelfCheck.Button", hint: "PNP.SelfCheck.Hint" };
  registerMenu("selfCheck", selfCheck, async () => (await import("./self-check/self-check-window")).openSelfCheck());
}
