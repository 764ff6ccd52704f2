import { undoWithLater } from "../../documents/confirm";
import { showingRefusals } from "../../documents/refusals";
import { apply, Refusal } from "../../engine";
import { messageIndex, recordOf } from "../../foundry/live/chat";
import { gameOfCombat } from "../../foundry/live/world";
import { SYSTEM_ID } from "../../foundry";
import type { Exchange } from "../../referee/exchange";
import { submitFromClick } from "../base/click";
import { openMap } from "../open-map";
import { loadParty } from "../party";
import { showSidebar } from "../sidebar";

function encounter(): Combat {
  if (!game.combat) throw new Refusal("PNP.Key.NoEncounter");
  return game.combat;
}

function newest(matches: (exchange: Exchange) => boolean): Exchange {
  const exchange = messageIndex().newest(matches);
  if (!exchange) throw new Refusal("PNP.Key.NoCard");
  return exchange;
}

/** Focuses the oldest question that this user can answer, or else the newest card. */
function focusCard(): void {
  showSidebar("chat");
  const log = ui.chat?.element;
  if (!(log instanceof HTMLElement)) return;
  const newestCard = [...log.querySelectorAll<HTMLElement>(".pnp-card")].at(-1);
  (log.querySelector<HTMLElement>(".pnp-question button") ?? newestCard)?.focus();
}

// Foundry stores this spelling. The types want the name of the constant that holds it.
const SHIFT = "Shift" as "SHIFT";

function register(name: string, key: string, press: () => unknown, { restricted = false } = {}): void {
  game.keybindings?.register(SYSTEM_ID, name, {
    name: `PNP.Key.${name}`,
    restricted,
    editable: [{ key, modifiers: [SHIFT] }],
    onDown() {
      void showingRefusals(press);
      return true;
    },
  });
}

export function registerKeys(): void {
  const gmOnly = { restricted: true };
  const advance = (combat: Combat) => (gameOfCombat(combat) === "cards" ? combat.nextTurn() : combat.nextRound());
  register("next", "KeyN", () => advance(encounter()));
  // G5: a line stands for its group's card.
  register("undo", "KeyU", () => undoWithLater(recordOf(newest(({ state }) => state !== "undone"))), gmOnly);
  register(
    "apply",
    "KeyY",
    () => submitFromClick(apply, { exchange: newest(({ state, group }) => state === "proposed" && !group).intent.id }),
    gmOnly,
  );
  register("playFoes", "KeyP", async () => (await import("../plan/commands")).promptPlan(encounter()), gmOnly);
  register("map", "KeyM", () => openMap(encounter()));
  register("party", "KeyH", async () => (await loadParty()).toggleParty());
  register("card", "KeyJ", focusCard);
}
