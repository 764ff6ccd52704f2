import { complete, within } from "./complete.mjs";
import { expandPack } from "./expand.mjs";
import { stableId } from "./ids.mjs";
import { addresses, linked } from "./links.mjs";
import { withManual } from "./manual.mjs";
import { loadModels } from "./models.mjs";
import { readSources } from "./sources.mjs";

/** @import { Manifest } from "../manifest.mjs" */

/**
 * Every pack's whole documents and folders, once each has passed every check.
 * @param {string} root
 * @param {Manifest} manifest
 */
export async function assemble(root, manifest) {
  if (manifest.packs.length === 0) return [];
  const read = manifest.packs.map((pack) => ({ pack, sources: readSources(root, pack.name) }));
  const entries = new Map(
    read.flatMap(({ pack, sources }) => sources.map(({ fields }) => [`${pack.name}/${String(fields.key)}`, fields])),
  );
  /** @type {import("./complete.mjs").Library} */
  const library = { models: await loadModels(), items: new Map(), entries };
  for (const { file, fields } of read.flatMap(({ pack, sources }) => (pack.type === "Item" ? sources : []))) {
    const key = String(fields.key);
    if (fields.key && library.items.has(key)) throw new Error(`${file}: another item has the key ${key}.`);
    library.items.set(key, fields);
  }
  const packs = read.map(({ pack, sources }) => {
    const whole = sources.map((source) => ({
      ...source,
      fields: within(source.file, () => complete(library, pack.type, withManual(root, pack.name, source.fields))),
    }));
    return { pack, sources: whole, ...expandPack(manifest, pack, whole) };
  });
  const all = packs.flatMap(({ pack, documents }) => documents.flatMap((document) => addresses(pack, document)));
  const known = {
    byKey: (/** @type {string} */ place) => {
      const wanted = stableId(place);
      return all.find(({ id }) => id === wanted);
    },
    has: (/** @type {string} */ wanted) => all.some(({ uuid }) => uuid === wanted),
  };
  return packs.map(({ pack, sources, documents, folders }) => ({
    pack,
    folders,
    keys: sources.map(({ fields }) => String(fields.key)),
    documents: documents.map((document, index) =>
      within(`${sources[index]?.file}: ${String(sources[index]?.fields.key)}`, () => linked(root, document, known)),
    ),
  }));
}
