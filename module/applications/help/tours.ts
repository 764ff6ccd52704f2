import { gameOfCombat } from "../../foundry/live/world";
import { asset, SYSTEM_ID } from "../../foundry";
import { GAME_IDS } from "../../games/common/character";
import { openSheet } from "../sheets/character-sheet";
import { showSidebar } from "../sidebar";

/** A tour for each game, and one for the GM. */
export const TOUR_IDS = [...GAME_IDS, "gm"] as const;

/** For the steps that point into the sidebar: its tab, and what in that tab. */
const TARGETS: Partial<Record<string, [Parameters<typeof showSidebar>[0], string]>> = {
  board: ["combat", ".pnp-board"],
  steps: ["combat", ".pnp-steps"],
  encounters: ["combat", ".pnp-cast-tools"],
  forecast: ["combat", ".pnp-steps"],
  foes: ["combat", ".pnp-steps"],
  text: ["actors", "[data-open=text]"],
  party: ["actors", "[data-open=party]"],
};

/** Reveals each step's target first. A step with nothing to point at is shown in the middle of the screen. */
function tourOf(id: (typeof TOUR_IDS)[number]) {
  return class extends foundry.nue.Tour {
    protected override async _preStep(): Promise<void> {
      await super._preStep();
      const step = this.currentStep;
      const combat = game.combats?.find((each) => gameOfCombat(each) === id);
      const hero = combat?.combatants.contents.flatMap(({ actor }) => (actor?.isOwner ? actor : []))[0];
      if (!step) return;
      if (step.id === "sheet" && hero) {
        await openSheet(hero);
        step.selector = `.pnp-sheet.pnp-${id}`;
        return;
      }
      const [tab = "chat", target] = TARGETS[step.id] ?? [];
      showSidebar(tab);
      if (tab === "combat" && combat && game.user?.isGM && !combat.active) await combat.activate();
      step.selector = target ? `#${tab} ${target}` : "";
    }
  };
}

export async function registerTours(): Promise<void> {
  for (const id of TOUR_IDS) game.tours?.register(SYSTEM_ID, id, await tourOf(id).fromJSON(asset(`tours/${id}.json`)));
}
