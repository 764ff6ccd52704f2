import type { TextArg, WorldReader } from "../../engine";
import { actorOf, type Exchange } from "../../referee/exchange";
import { checkParts, isCheck } from "../../referee/group-check";
import type { Viewer } from "../../referee/view";
import { actorAt, currentUser } from "../documents";
import { localize } from "../localize";
import { isPublic, messageOf, recordOf } from "./chat";
import { liveWorld } from "./world";

/** G6: in a private check a player reads what their heroes are asked for, and their own rolls unless those are blind. */
function readsOwnPart(user: User, exchange: Exchange, { blind }: ChatMessage): boolean {
  const record = recordOf(exchange);
  if (exchange.group || record.intent.mode === "self") return false;
  return checkParts(record).some(
    ({ hero }) =>
      (isCheck(exchange) || (!blind && hero === actorOf(exchange))) && actorAt(hero)?.testUserPermission(user, "OWNER"),
  );
}

/** Foundry shows authors their own whispers, but the referee also authors cards that are not theirs to read. */
function isInAudience(user: User, exchange: Exchange): boolean {
  const message = messageOf(exchange);
  if (message && readsOwnPart(user, exchange, message)) return true;
  if (!message || (user.isSelf && !message.isContentVisible)) return false;
  const isOwn = user.id === exchange.sender && user.id === message.author?.id && !message.blind;
  return isPublic(exchange) || isOwn || message.whisper.some((id) => id === user.id);
}

/** What a user may know and do. Players know each other's characters, and a foe only if the GM shares it. */
export function viewerOf(user: User = currentUser(), world: WorldReader = liveWorld()): Viewer {
  const may = (uuid: string, level: "OWNER" | "OBSERVER") => actorAt(uuid)?.testUserPermission(user, level) ?? false;
  const character = (uuid: string) => world.findCharacter(uuid);
  return {
    id: user.id ?? "",
    isGM: user.isGM,
    owns: (uuid) => may(uuid, "OWNER"),
    mayRead: (exchange) => isInAudience(user, exchange),
    knows: (uuid) =>
      user.isGM || may(uuid, "OBSERVER") || Boolean(character(uuid)?.isPlayer || character(uuid)?.system.shared),
    isHidden: (uuid) => character(uuid)?.hidden,
  };
}

/** Text in this user's language, naming each character as this user may know them. */
export function localizeForViewer(words: TextArg, world?: WorldReader): string {
  return localize(words, (uuid) => {
    const character = (world ??= liveWorld()).findCharacter(uuid);
    return character && (!character.hidden || actorAt(uuid)?.isOwner) ? character.name : undefined;
  });
}
