import { isRecord } from "../files.mjs";

/** `parseCharacters` is synchronous and needs no build, so the items that it knows in Node are kept in this file. */
export const ITEMS_FILE = "packs/items.json";

/**
 * What that file must hold, with a line for each item.
 * @param {{ type: string, documents: import("./expand.mjs").Entry[] }[]} packs
 */
export function itemsText(packs) {
  const items = packs.filter(({ type }) => type === "Item").flatMap(({ documents }) => documents);
  const lines = items
    .filter(({ type }) => type !== "effect")
    .map(({ name, type, img, system }) => {
      const { format: _format, ...fields } = isRecord(system) ? system : {};
      return JSON.stringify({ name, type, img, system: fields });
    });
  return `[\n${lines.join(",\n")}\n]\n`;
}
