import type { Game } from "../../engine";
import { gameOfCombat } from "../../foundry/live/world";
import { asset, SYSTEM_ID } from "../../foundry";
import { GAME_IDS } from "../../games/common/character";
import { openSheet } from "../sheets/character-sheet";
import { showSidebar } from "../sidebar";

/** Reveals each step's target first. A step with nothing to point at is shown in the middle of the screen. */
function tourOf(gameId: Game) {
  return class extends foundry.nue.Tour {
    protected override async _preStep(): Promise<void> {
      await super._preStep();
      const step = this.currentStep;
      const combat = game.combats?.find((each) => gameOfCombat(each) === gameId);
      const hero = combat?.combatants.contents.flatMap(({ actor }) => (actor?.isOwner ? actor : []))[0];
      if (!step) return;
      step.selector = "";
      if (step.id === "sheet" && hero) {
        await openSheet(hero);
        step.selector = `.pnp-sheet.pnp-${gameId}`;
      } else if (["board", "steps"].includes(step.id)) {
        showSidebar("combat");
        if (combat && game.user?.isGM && !combat.active) await combat.activate();
        step.selector = `#combat .pnp-${step.id}`;
      } else {
        showSidebar("chat");
      }
    }
  };
}

export async function registerTours(): Promise<void> {
  for (const gameId of GAME_IDS) {
    game.tours?.register(SYSTEM_ID, gameId, await tourOf(gameId).fromJSON(asset(`tours/${gameId}.json`)));
  }
}
