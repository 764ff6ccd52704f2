import { existsSync } from "node:fs";
import path from "node:path";
import { isRecord, readJson, ROOT } from "../files.mjs";

/**
 * @import { Pack } from "../manifest.mjs"
 * @import { Fields } from "./sources.mjs"
 */

const PREFIX = "systems/pool-and-pull/";
const EMBEDDED = { items: "Item", pages: "JournalEntryPage" };

/**
 * A document and each one inside it, with its uuid.
 * @param {Pack} pack
 * @param {Fields} document
 * @returns {{ uuid: string, id: string, name: string }[]}
 */
export function addresses(pack, document) {
  /** @param {string} parent @param {Fields} each */
  const at = (parent, { _id, name }) => ({ uuid: `${parent}.${String(_id)}`, id: String(_id), name: String(name) });
  const own = at(`Compendium.pool-and-pull.${pack.name}.${pack.type}`, document);
  const inside = Object.entries(EMBEDDED).flatMap(([field, type]) =>
    [document[field]]
      .flat()
      .filter(isRecord)
      .map((each) => at(`${own.uuid}.${type}`, each)),
  );
  return [own, ...inside];
}

/** @type {Fields | undefined} */
let icons;

/**
 * @param {string} root
 * @param {string} image
 */
function isShipped(root, image) {
  const file = image.startsWith(PREFIX) ? image.slice(PREFIX.length) : "";
  if (file.startsWith("assets/")) return existsSync(path.join(root, file));
  icons ??= /** @type {{ icons: Fields }} */ (readJson(ROOT, "node_modules/@iconify-json/game-icons/icons.json")).icons;
  return Object.hasOwn(icons, /^icons\/([\w-]+)\.svg$/.exec(file)?.[1] ?? "");
}

/**
 * Turns each `@[pack/key]` in a document into Foundry's kind of link. Refuses a dead link or a missing image.
 * @template {Fields} T
 * @param {string} root
 * @param {T} document
 * @param {{ byKey(place: string): { uuid: string, name: string } | undefined, has(uuid: string): boolean }} known
 * @returns {T}
 */
export function linked(root, document, known) {
  /** @param {string} field @param {unknown} value */
  function revive(field, value) {
    if (typeof value !== "string") return value;
    const text = value.replaceAll(/@\[([^\]#]+)(#[^\]]*)?\](\{[^}]*\})?/g, (_link, place, anchor = "", label) => {
      const target = known.byKey(String(place));
      if (!target) throw new Error(`the link to ${place} is dead.`);
      return `@UUID[${target.uuid}${anchor}]${label ?? `{${target.name}}`}`;
    });
    for (const [, uuid = ""] of text.matchAll(/@UUID\[([^\]#]*)/g)) {
      if (!known.has(uuid)) throw new Error(`the link to ${uuid} is dead.`);
    }
    for (const [, href] of text.matchAll(/<a\s[^>]*href=["'](?!https:)([^"']*)/g)) {
      throw new Error(`the link to ${href} is dead.`);
    }
    const shown = [...text.matchAll(/<img\s[^>]*src=["']([^"']*)/g)].map(([, src = ""]) => src);
    if (text && ["img", "src", "image"].includes(field)) shown.push(text);
    const missing = shown.find((image) => !isShipped(root, image));
    if (missing !== undefined) throw new Error(`the image ${missing} is missing.`);
    return text;
  }
  return JSON.parse(JSON.stringify(document), revive);
}
