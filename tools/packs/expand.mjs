import { isRecord } from "../files.mjs";
import { stableId } from "./ids.mjs";

/**
 * @import { Manifest, Pack } from "../manifest.mjs"
 * @import { Fields, Source } from "./sources.mjs"
 * @typedef {Fields & { _id: string, _key: string }} Entry
 */

/** @type {Record<string, string>} */
const COLLECTIONS = { Actor: "actors", Item: "items", JournalEntry: "journal", Macro: "macros", RollTable: "tables" };

/** @type {Record<string, string[]>} */
const EMBEDDED = { actors: ["items", "effects"], items: ["effects"], journal: ["pages"], tables: ["results"] };

/**
 * Turns a pack's terse sources into the whole documents and folders that Foundry stores.
 * @param {Manifest} manifest
 * @param {Pack} pack
 * @param {Source[]} sources
 * @returns {{ documents: Entry[], folders: Entry[] }}
 */
export function expandPack(manifest, pack, sources) {
  const collection = COLLECTIONS[pack.type];
  if (!collection) throw new Error(`system.json: the build cannot make ${pack.name}, a pack of type ${pack.type}.`);
  // Foundry refuses data stamped by a later build than its own, and migrates unstamped data as if it were very old.
  const _stats = {
    coreVersion: manifest.compatibility.minimum,
    systemId: manifest.id,
    systemVersion: manifest.version,
  };
  /** @type {Map<string, string>} */
  const homes = new Map();
  /** @type {Map<string, Entry>} */
  const folders = new Map();

  /**
   * @param {string[]} names
   * @returns {string | null}
   */
  function folderId(names) {
    if (names.length === 0) return null;
    const _id = stableId(pack.name, "!folders", ...names);
    const folder = folderId(names.slice(0, -1));
    folders.set(_id, {
      _id,
      _key: `!folders!${_id}`,
      name: names.at(-1),
      type: pack.type,
      folder,
      sorting: "a",
      _stats,
    });
    return _id;
  }

  /**
   * @param {string} file
   * @param {Fields} source
   * @param {string} kind
   * @param {{ keys: string[], kinds: string[], ids: string[] }} parent
   * @returns {Entry}
   */
  function expand(file, { key, ...fields }, kind, parent) {
    if (typeof key !== "string" || !/^[a-z0-9]+(-[a-z0-9]+)*$/.test(key)) {
      throw new Error(`${file}: “${String(fields.name)}” needs a permanent key, such as "main-gauche".`);
    }
    const keys = [...parent.keys, key];
    const _id = stableId(...keys);
    if (homes.has(_id)) throw new Error(`${file}: the key ${keys.join("/")} is already used in ${homes.get(_id)}.`);
    homes.set(_id, file);
    const kinds = [...parent.kinds, kind];
    const ids = [...parent.ids, _id];
    for (const embedded of EMBEDDED[kind] ?? []) {
      const children = fields[embedded] ?? [];
      if (!Array.isArray(children) || !children.every(isRecord)) {
        throw new Error(`${file}: the ${embedded} of ${key} must be a list of documents.`);
      }
      const sorted = embedded === "items" || embedded === "pages";
      fields[embedded] = children.map((child, index) => ({
        ...(sorted && { sort: (index + 1) * 100_000 }),
        ...expand(file, child, embedded, { keys: [...keys, embedded], kinds, ids }),
      }));
    }
    return { ...fields, _id, _key: `!${kinds.join(".")}!${ids.join(".")}`, _stats };
  }

  const documents = sources.map((source) => ({
    ...expand(source.file, source.fields, collection, { keys: [pack.name], kinds: [], ids: [] }),
    folder: folderId(source.folders),
  }));
  return { documents, folders: [...folders.values()] };
}
