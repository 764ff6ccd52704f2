import type { Plain } from "../../shared/objects";
import { EMBEDDED } from "../../shared/protocol";
import { game, mirror } from "../state";
import type { ClientDocument } from "./document";
import type { TokenDocument } from "./scene";

function descend(root: ClientDocument | null | undefined, [type, id, ...rest]: string[]): ClientDocument | null {
  if (!root || !type) return root ?? null;
  if (root.documentName === "Token" && type === "Actor") return descend((root as TokenDocument).actor, rest);
  return descend(root.collections[EMBEDDED[root.documentName]?.[type] ?? ""]?.get(id), rest);
}

export function inWorld(uuid: string): ClientDocument | null {
  const [type = "", id, ...rest] = uuid.split(".");
  return descend(mirror.collections.get(type)?.get(id), rest);
}

function inPack(uuid: string) {
  const [root, scope, name, , id = "", ...rest] = uuid.split(".");
  return root === "Compendium" ? { pack: game.packs.get(`${scope}.${name}`), id, rest } : undefined;
}

export async function fromUuid(uuid: string | null | undefined): Promise<ClientDocument | null> {
  if (!uuid) return null;
  const place = inPack(uuid);
  return place ? descend(await place.pack?.getDocument(place.id), place.rest) : inWorld(uuid);
}

/** A compendium's document is given only as its index entry, since Foundry may not have it loaded. */
export function fromUuidSync(uuid: string | null | undefined, { strict = true } = {}): ClientDocument | Plain | null {
  if (!uuid) return null;
  const place = inPack(uuid);
  if (!place) return inWorld(uuid);
  if (place.rest.length && strict) throw new Error(`${uuid} is embedded in a compendium: use fromUuid.`);
  return place.rest.length ? null : (place.pack?.index.get(place.id) ?? null);
}
