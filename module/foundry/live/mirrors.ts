import type { Fight } from "../../engine";
import { GAMES } from "../../games";
import type { Exchange } from "../../referee/exchange";
import { actorAt, create, isA, lookUp, writable } from "../documents";
import { translate } from "../localize";
import { isPublic, promptOn, promptsOf } from "./chat";
import { BLANK_CONTENT } from "./content";
import { liveWorld, toFight } from "./world";

/** Updates the markers and mirrors of these actors to match their data. */
export const mirrorMarkers = async (uuids: string[]): Promise<void> =>
  (await import("./token-icons")).correctIcons(uuids);

export const gmIds = (): string[] => game.users?.filter((user) => user.isGM).map((user) => user.id) ?? [];

/** Foundry's `turn` for a fight: the index of whoever our own data says is acting. */
export function turnIndex(combat: Combat, fight: Fight): number | null {
  const active = fight.round && fight.game ? GAMES[fight.game].active(fight, liveWorld(fight.uuid)) : undefined;
  const index = combat.turns.findIndex(({ id }) => id === active);
  return index < 0 ? null : index;
}

export async function mirrorTurn(uuid: string): Promise<void> {
  const combat = lookUp(uuid);
  const fight = isA("Combat", combat) && toFight(combat);
  if (!fight) return;
  const turn = turnIndex(combat, fight);
  if (turn !== combat._source.turn) await writable(combat).update({ turn }, { turnEvents: false });
}

/** The users who may answer for a character: the GMs, and its owners. */
export function usersWhoMayAnswer(character: string | null) {
  const actor = actorAt(character ?? "");
  return game.users?.filter((user) => user.isGM || Boolean(actor?.testUserPermission(user, "OWNER"))) ?? [];
}

/** Keeps one whispered prompt for each open question of a private exchange, and no others. */
export async function mirrorQuestions(id: string, exchange: Exchange | undefined): Promise<void> {
  const open = exchange?.state === "waiting" && !isPublic(exchange) ? exchange.questions : [];
  const asked = new Set<string | undefined>();
  for (const message of promptsOf(id)) {
    const key = promptOn(message)?.question;
    if (asked.has(key) || !open.some((question) => question.key === key)) await message.delete();
    asked.add(key);
  }
  for (const { key, who } of open.filter((question) => !asked.has(question.key))) {
    await create("ChatMessage", {
      type: "prompt",
      system: { exchange: id, question: key },
      content: BLANK_CONTENT,
      speaker: { alias: translate("PNP.Card.Speaker") },
      whisper: usersWhoMayAnswer(who).map((user) => user.id),
    });
  }
}
