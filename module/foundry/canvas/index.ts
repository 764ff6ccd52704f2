import { valueAt } from "../../engine";
import { listen } from "../hooks";
import { onCanvas } from "./on-canvas";
import { showOutcomesOnTokens } from "./outcomes";
import { refreshTurnMarkers } from "./turn-markers";

/** Foundry redraws a bar when its actor changes, but health also follows the rulings and the fight's frame. */
function refreshBars(): void {
  onCanvas(() => canvas?.tokens?.placeables.forEach((token) => token.renderFlags.set({ refreshBars: true })));
}

/** Called when the game is ready. */
export function watchCanvas(): void {
  showOutcomesOnTokens();

  // The tracker redraws once for whatever changes who is still to act, and when another fight comes into view.
  const refreshMarkers = (all: boolean) => refreshTurnMarkers(ui.combat?.viewed ?? null, all);
  listen(["renderCombatTracker"], ({ isPopout }: { isPopout: boolean }) => isPopout || refreshMarkers(false));
  listen(["canvasReady"], () => refreshMarkers(true));
  refreshMarkers(true);

  const soon = foundry.utils.debounce(refreshBars, 0);
  listen(["createCombatant", "deleteCombatant", "deleteCombat", "createSetting", "updateSetting"], soon);
  listen(
    ["updateCombat"],
    (_: Combat, changed: object) => ("active" in changed || valueAt(changed, "system.cards.frame")) && soon(),
  );
  refreshBars();
}
