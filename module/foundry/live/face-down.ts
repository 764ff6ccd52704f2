import { storedAs } from "../../data/model";
import { CardActorData } from "../../data/models";
import { faceDownIds } from "../../games";
import { openedAt } from "../../referee/exchange";
import { actorAt } from "../documents";
import { isPublic, messageIndex } from "./chat";
import { viewerOf } from "./viewer";

/** The ids of a character's spent cards that this user may not know. It follows each chat card's present audience. */
export function faceDownOf(character: string): string[] {
  const actor = actorAt(character);
  const out = actor && storedAs(CardActorData, actor)?.deck.out;
  if (!out?.length) return [];
  const viewer = viewerOf();
  const unread = messageIndex()
    .thatUse(character)
    .filter(({ exchange }) => !isPublic(exchange) && !viewer.mayRead(exchange));
  if (!unread.length) return [];
  // Reading a card's draws takes time, and nothing before the first private card can matter.
  const from = Math.min(...unread.map(({ exchange }) => openedAt(exchange)));
  // An undo is on its card before it is in the deck.
  const standing = messageIndex()
    .thatUse(character, from)
    .flatMap(({ exchange, progress }) => (exchange.state === "undone" && progress === "done" ? [] : exchange));
  return faceDownIds(character, out, standing, (exchange) => viewer.mayRead(exchange));
}

/** The odds on a chat card come from the cards that are really left, so they are not shown while this holds. */
export const hasFaceDown = (character: string): boolean => faceDownOf(character).length > 0;
