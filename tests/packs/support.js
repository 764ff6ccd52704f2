import { readJson, ROOT } from "../../tools/files.mjs";

export const PACKS = readJson(ROOT, "system.json").packs.map((pack) => ({
  ...pack,
  ...readJson(ROOT, `lib/packs/${pack.name}.json`),
}));

export const packOf = (name) => PACKS.find((pack) => pack.name === name);
export const everyOf = (type) => PACKS.filter((pack) => pack.type === type).flatMap((pack) => pack.documents);

/** Puts a compendium actor into a MemoryGame, and gives its uuid. */
export function bring(game, { type, name, system, items }, options = {}) {
  const owned = items.map((item) => ({ type: item.type, name: item.name, id: item._id, ...item.system }));
  return game.character(type, options.name ?? name, system, { ...options, items: owned });
}
