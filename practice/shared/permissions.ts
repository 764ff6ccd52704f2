import { plain, rows, text, type Plain } from "./objects";
import type { Operation, WorldData } from "./protocol";
import { actorOfToken, byId, find, siblings, typeOfUuid } from "./store";

const OWNER = 3;

function owns(user: string, source: Plain | undefined): boolean {
  const ownership = plain(source?.ownership);
  return (ownership[user] ?? ownership.default) === OWNER;
}

function ownsCombatant(world: WorldData, user: string, combatant: Plain): boolean {
  const token = find(world, `Scene.${text(combatant.sceneId)}.Token.${text(combatant.tokenId)}`);
  return owns(user, token ? actorOfToken(world, token) : byId(world.Actor, combatant.actorId));
}

function playerMay(world: WorldData, user: string, { action, type, parent }: Operation, row: Plain): boolean {
  const source = action === "create" ? row : (byId(siblings(world, type, parent), row._id) ?? {});
  const keys = action === "update" ? Object.keys(row).map((key) => key.replace(/^[-=]=/, "")) : [];
  const only = (...allowed: string[]) => keys.every((key) => key === "_id" || allowed.includes(key));
  const updating = action === "update";
  switch (type) {
    case "ChatMessage":
    case "Macro":
      return source.author === user && !keys.includes("author");
    case "Setting":
      return source.user === user && only("value");
    case "User":
      return updating && source._id === user && only("hotbar", "flags", "character");
    case "Combat":
      return updating && only("round", "turn") && rows(source.combatants).some((c) => ownsCombatant(world, user, c));
    case "Combatant":
      return action !== "delete" && only("initiative", "defeated", "flags") && ownsCombatant(world, user, source);
    case "Token":
      return updating && only("x", "y", "elevation", "flags") && owns(user, actorOfToken(world, source));
    case "Actor":
    case "Item":
    case "ActiveEffect":
    case "JournalEntry":
    case "JournalEntryPage": {
      if (keys.includes("ownership")) return false;
      if (!parent || typeOfUuid(parent) === "Token") return updating && owns(user, source);
      return owns(user, find(world, parent.replace(/(Actor\.\w+)\.Item\.\w+$/, "$1")));
    }
    default:
      return false;
  }
}

/** What a new Foundry world allows, or less. */
export function isAllowed(world: WorldData, user: string, operation: Operation): boolean {
  if (operation.type === "User" && operation.action !== "update") return false;
  if (Number(byId(world.User, user)?.role) >= 3) return true;
  return operation.data.every((row) => playerMay(world, user, operation, row));
}
