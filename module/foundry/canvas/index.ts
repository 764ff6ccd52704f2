import { valueAt } from "../../engine";
import { hooks, listen } from "../hooks";
import { showOutcomesOnTokens } from "./outcomes";
import { onCanvas } from "./tokens";
import { refreshTurnMarkers } from "./turn-markers";

/** Foundry redraws a bar when its actor changes, but health also follows the rulings and the fight's frame. */
function refreshBars(): void {
  onCanvas(() => canvas?.tokens?.placeables.forEach((token) => token.renderFlags.set({ refreshBars: true })));
}

/** Called when the game is ready. */
export function watchCanvas(): void {
  showOutcomesOnTokens();

  // The tracker redraws once for whatever changes who is still to act, and when another fight comes into view.
  listen(["renderCombatTracker"], ({ isPopout }: { isPopout: boolean }) => isPopout || refreshTurnMarkers(false));
  listen(["canvasReady"], () => refreshTurnMarkers(true));
  refreshTurnMarkers(true);

  const refreshBarsSoon = foundry.utils.debounce(refreshBars, 0);
  listen(["createCombatant", "deleteCombatant", "deleteCombat", "createSetting", "updateSetting"], refreshBarsSoon);
  hooks.on("updateCombat", (_: Combat, changed: object) => {
    if ("active" in changed || valueAt(changed, "system.cards.frame")) refreshBarsSoon();
  });
  refreshBars();
}
