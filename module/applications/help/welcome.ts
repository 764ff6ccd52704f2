import { type Game, valueAt } from "../../engine";
import { create, currentUser, SYSTEM_ID, translate } from "../../foundry";
import { BLANK_CONTENT } from "../../foundry/live/content";
import { gmIds } from "../../foundry/live/mirrors";
import { GAME_IDS } from "../../games/common/character";
import type { Handlers } from "../base/windows";
import { openSheet } from "../sheets/character-sheet";
import { showSidebar } from "../sidebar";

export const isWelcome = (message: ChatMessage): boolean => valueAt(message.flags, `${SYSTEM_ID}.welcome`) === true;

export function postWelcome(): Promise<ChatMessage> {
  return create("ChatMessage", {
    content: BLANK_CONTENT,
    flags: { [SYSTEM_ID]: { welcome: true } },
    speaker: { alias: translate("PNP.Card.Speaker") },
    whisper: [...new Set([...gmIds(), currentUser().id])],
  });
}

/** The referee calls this at each start-up, and it posts only the first time. */
export async function welcomeOnce(): Promise<void> {
  if (game.settings?.get(SYSTEM_ID, "welcomed")) return;
  await postWelcome();
  showSidebar("chat");
  await game.settings?.set(SYSTEM_ID, "welcomed", true);
}

const gameAt = ({ dataset }: HTMLElement): Game => GAME_IDS.find((each) => each === dataset.game) ?? "pool";

export const welcomeActions: Handlers = {
  async sample(button) {
    const { setUpSample } = await import("../samples");
    await setUpSample(gameAt(button));
    showSidebar("combat");
  },
  tour: ({ dataset }) => game.tours?.get(`${SYSTEM_ID}.${dataset.game ?? "gm"}`)?.start(),
  async manual() {
    const [manual] = (await game.packs?.get(`${SYSTEM_ID}.rules`)?.getDocuments()) ?? [];
    if (manual instanceof foundry.documents.JournalEntry) await openSheet(manual);
  },
};
