import path from "node:path";
import { isRecord, write } from "../files.mjs";

/** @import { Entry } from "./expand.mjs" */

/** @type {(list: unknown) => Record<string, unknown>[]} */
const recordsIn = (list) => (Array.isArray(list) ? list.filter(isRecord) : []);

/**
 * Drama that only the default rulings gave is left out, so that an encounter's own rulings decide it.
 * @param {Entry} actor
 */
function actorOf({ name, type, system, items, flags }) {
  const { drama, ...rest } = isRecord(system) ? system : {};
  const usual = isRecord(flags) && isRecord(flags["pool-and-pull"]) ? flags["pool-and-pull"].usualDrama : undefined;
  return {
    name,
    type,
    system: drama === usual ? rest : system,
    items: recordsIn(items).map(({ _id, name, type, system }) => ({ _id, name, type, system })),
  };
}

/** @param {Entry} journal */
function mapOf({ pages }) {
  const system = recordsIn(pages).find(({ type }) => type === "map")?.system;
  return isRecord(system) ? system.map : undefined;
}

/**
 * Writes the actors and maps that an encounter can name as "pack/key", for `pool-and-pull/sim` and for Foundry.
 * @param {string} root
 * @param {{ pack: { name: string, type: string }, keys: string[], documents: Entry[] }[]} packs
 */
export function writeByKey(root, packs) {
  /** @type {(type: string, read: (document: Entry) => unknown) => string} */
  const listed = (type, read) => {
    const entries = packs
      .filter(({ pack }) => pack.type === type)
      .flatMap(({ pack, keys, documents }) => documents.map((each, at) => [`${pack.name}/${keys[at]}`, read(each)]));
    return JSON.stringify(Object.fromEntries(entries));
  };
  const [actors, maps] = [listed("Actor", actorOf), listed("JournalEntry", mapOf)];
  write(path.join(root, "lib/packs/by-key.mjs"), `export const actors = ${actors};\nexport const maps = ${maps};\n`);
  write(path.join(root, "dist/by-key.json"), `{"actors":${actors},"maps":${maps}}\n`);
}
