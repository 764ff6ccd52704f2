import { attempt } from "../../documents/checked";
import { undoWithLater } from "../../documents/confirm";
import { apply, Refusal } from "../../engine";
import { messageIndex } from "../../foundry/live/chat";
import { gameOfCombat } from "../../foundry/live/world";
import { SYSTEM_ID } from "../../foundry/system";
import type { Exchange } from "../../referee/exchange";
import { act } from "../base/act";
import { openMap } from "../games";
import { showSidebar } from "./sidebar";

function encounter(): Combat {
  if (!game.combat) throw new Refusal("PNP.Key.NoEncounter");
  return game.combat;
}

function newest(suits: (exchange: Exchange) => boolean): Exchange {
  const exchange = messageIndex().newest(suits);
  if (!exchange) throw new Refusal("PNP.Key.NoCard");
  return exchange;
}

/** Puts the keyboard on the oldest question that this user can answer, or else on the newest card. */
function focusCard(): void {
  showSidebar("chat");
  const log = ui.chat?.element;
  if (!(log instanceof HTMLElement)) return;
  (
    log.querySelector<HTMLElement>(".pnp-question button") ?? [...log.querySelectorAll<HTMLElement>(".pnp-card")].at(-1)
  )?.focus();
}

// Foundry stores this spelling. The types want the name of the constant that holds it.
const SHIFT = "Shift" as "SHIFT";

const KEYS = {
  next: {
    key: "KeyN",
    restricted: false,
    press: () => (gameOfCombat(encounter()) === "cards" ? encounter().nextTurn() : encounter().nextRound()),
  },
  undo: { key: "KeyU", restricted: true, press: () => undoWithLater(newest(({ state }) => state !== "undone")) },
  apply: {
    key: "KeyY",
    restricted: true,
    press: () => act(apply, { exchange: newest(({ state }) => state === "proposed").intent.id }),
  },
  map: { key: "KeyM", restricted: false, press: () => openMap(encounter()) },
  card: { key: "KeyJ", restricted: false, press: focusCard },
};

export function registerKeys(): void {
  for (const [name, { key, restricted, press }] of Object.entries(KEYS)) {
    game.keybindings?.register(SYSTEM_ID, name, {
      name: `PNP.Key.${name}`,
      restricted,
      editable: [{ key, modifiers: [SHIFT] }],
      onDown() {
        void attempt<unknown>(press);
        return true;
      },
    });
  }
}
