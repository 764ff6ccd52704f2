import { isRecord, readJson, ROOT } from "../files.mjs";
import { checkPlaces, withActors } from "./encounters.mjs";
import { overlay, wholeSystem } from "./models.mjs";

/**
 * @import { Models } from "./models.mjs"
 * @import { Fields } from "./sources.mjs"
 * @typedef {object} Library
 * @property {Models} models
 * @property {Map<string, Fields>} items Every pack's item sources, by key.
 * @property {Map<string, Fields>} entries Every pack's sources, by "pack/key".
 */

const COMMON = ["key", "name", "type"];

/** @type {Record<string, string[]>} */
const KEYS = {
  Actor: [...COMMON, "icon", "img", "system", "items", "skills", "deck", "friendly"],
  Item: [...COMMON, "icon", "img", "system"],
  JournalEntry: ["key", "name", "pages"],
  JournalEntryPage: [...COMMON, "system", "text", "map"],
  Macro: [...COMMON, "icon", "img", "command"],
};

/** Foundry warns at each load of a packed macro that has no author. The id need not be any user's. */
const AUTHOR = "PoolAndPullMacro";

/** @param {unknown} value */
const record = (value) => (isRecord(value) ? value : {});

/**
 * @param {unknown} value
 * @returns {unknown[]}
 */
const listed = (value) => [value ?? []].flat();

/**
 * Runs a step, and says where it was if it fails.
 * @template T
 * @param {string} place
 * @param {() => T} step
 */
export function within(place, step) {
  try {
    return step();
  } catch (cause) {
    throw new Error(`${place}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
}

/**
 * @param {Library} library
 * @param {string} documentName
 * @param {Fields} source
 */
function systemOf({ models }, documentName, { type, system }) {
  const shapes = models.SHAPES[documentName] ?? {};
  const shape = shapes[String(type)];
  if (!shape) throw new Error(`“${String(type)}” is not a type. Try: ${Object.keys(shapes).join(", ")}.`);
  const whole = wholeSystem(shape, system);
  // The sources write notes and descriptions as plain text.
  for (const [key, { isRichText }] of Object.entries(shape.fields ?? {})) {
    if (isRichText) whole[key] = models.asHtml(String(whole[key]));
  }
  return whole;
}

/** @param {Fields} source */
function pictureOf({ icon, img }) {
  if (typeof icon === "string") return `systems/pool-and-pull/icons/${icon}.svg`;
  if (typeof img === "string") return img;
  throw new Error("it needs an icon or an img.");
}

/**
 * @param {Library} library
 * @param {unknown} key
 */
function itemAt({ items }, key) {
  const source = items.get(String(key));
  if (!source) throw new Error(`no pack has an item with the key “${String(key)}”.`);
  return source;
}

/**
 * One of the thirteen takes its words and its prices from the system, so that the two cannot differ.
 * @param {Library} library
 * @param {Fields} source
 */
function withBuiltIn({ models }, source) {
  const { key } = record(source.system);
  if (source.type !== "complication" || typeof key !== "string") return source;
  const grades = models.COMPLICATIONS[key];
  if (!grades) throw new Error(`“${key}” is not one of the built-in complications.`);
  const english = record(readJson(ROOT, "lang/en/cards-complications.json"));
  const system = { description: english[`PNP.Complication.${key}.Hint`], grades };
  return overlay(source, { name: english[`PNP.Complication.${key}.Name`], system });
}

/**
 * A card may be written as its four results, with its name and text after them.
 * @param {unknown} card
 * @param {number} index
 */
function cardOf(card, index) {
  if (!Array.isArray(card)) return card;
  const [combat, physical, social, mental, name, text] = listed(card);
  if (mental === undefined) throw new Error(`card ${index + 1} needs four results.`);
  return { id: `c${index + 1}`, combat, physical, social, mental, name, text };
}

/**
 * @param {Library} library
 * @param {Fields} source
 * @returns {Fields}
 */
function item(library, source) {
  const { cards } = record(source.system);
  const written = Array.isArray(cards) ? overlay(source, { system: { cards: cards.map(cardOf) } }) : source;
  const system = systemOf(library, "Item", written);
  const fits = listed(system.elements).flatMap((element) => listed(record(element).fits));
  const stray = fits.find((key) => !Object.hasOwn(library.models.COMPLICATIONS, String(key)));
  if (stray) throw new Error(`an element fits ${JSON.stringify(stray)}, which is not a complication.`);
  return { type: source.type, img: pictureOf(source), system };
}

/**
 * An actor's item is a pack item's key, `{ from: key }` with changes, or a whole item of its own.
 * @param {Library} library
 * @param {unknown} given
 */
function possession(library, given) {
  const { from, ...changes } = isRecord(given) ? given : { from: given };
  return complete(library, "Item", from === undefined ? changes : overlay(itemAt(library, from), changes));
}

/**
 * @param {Library} library
 * @param {Fields} source
 * @returns {Fields}
 */
function actor(library, source) {
  const { startingValues, ITEM_TYPES, tokenSettings } = library.models;
  const { name, type, deck, friendly } = source;

  const usual = {
    ...startingValues(String(type), systemOf(library, "Actor", source)),
    ...(deck !== undefined && { deck: { cards: record(possession(library, deck).system).cards } }),
  };
  const system = systemOf(library, "Actor", { type, system: overlay(usual, record(source.system)) });
  const skills = Object.entries(record(source.skills)).map(([from, rating]) => ({ from, system: { rating } }));
  const items = [...skills, ...listed(source.items)].map((each) => possession(library, each));
  const foreign = items.find((each) => !ITEM_TYPES[String(type)]?.includes(String(each.type)));
  if (foreign) throw new Error(`a ${String(type)} character cannot own ${String(foreign.name)}.`);
  const img = pictureOf(source);
  const prototypeToken = { name, texture: { src: img }, ...tokenSettings(system.rank, Boolean(friendly)) };
  // The world's own ruling replaces the usual amount when the actor is imported.
  const flags = { "pool-and-pull": { usualDrama: record(usual).drama } };
  return { type, img, system, items, prototypeToken, flags };
}

/**
 * An Area may give its pin as `at: [x, y]`.
 * @param {Library} library
 * @param {Fields} source
 * @returns {Fields}
 */
function page(library, source) {
  const { type, text } = source;
  if (type === "text" && typeof text !== "string") throw new Error("it needs its text.");
  if (type === "text") return { type, text: { content: text, format: 1 } };
  if (type === "encounter") return encounter(library, source);
  const given = record(record(source.system).map);
  const placed = listed(given.areas).map(record);
  const pins = placed.filter(({ at }) => at).map(({ id, at }) => ({ area: id, x: listed(at)[0], y: listed(at)[1] }));
  const areas = placed.map(({ at: _at, ...area }) => area);
  const links = listed(given.links).map((link, index) => ({ id: `link${index + 1}`, ...record(link) }));
  const system = systemOf(library, "JournalEntryPage", overlay(source, { system: { map: { areas, links, pins } } }));
  const checked = library.models.checkedMap(system.map);
  const tests = listed(record(system.map).links).flatMap((link) => [record(link).test, record(link).opens]);
  const odd = tests.flatMap((test) => Object.keys(record(test))).find((key) => !["trait", "difficulty"].includes(key));
  if (odd) throw new Error(`${odd} is not a field of a link's test.`);
  return { type, system: overlay(system, { map: checked }) };
}

/**
 * An encounter may name its map as `map: pack/key`, and gets a copy of it.
 * @param {Library} library
 * @param {Fields} source
 * @returns {Fields}
 */
function encounter(library, { type, map, system: given }) {
  const pages = listed(library.entries.get(String(map))?.pages).map(record);
  const drawn = pages.find((each) => each.type === "map");
  if (map !== undefined && !drawn) throw new Error(`no pack has the map ${JSON.stringify(map)}.`);
  const copy = drawn && { map: record(page(library, drawn).system).map };
  const system = systemOf(library, "JournalEntryPage", {
    type,
    system: { ...withActors(library.entries, record(given)), ...copy },
  });
  checkPlaces(system, library.models.TACTIC_IDS);
  return { type, system };
}

/** @type {Record<string, (library: Library, source: Fields) => Fields>} */
const MAKERS = {
  Actor: actor,
  Item: item,
  JournalEntry: (library, { pages }) => ({
    pages: listed(pages).map((each) => complete(library, "JournalEntryPage", record(each))),
  }),
  JournalEntryPage: page,
  Macro(_library, source) {
    if (typeof source.command !== "string") throw new Error("it needs a command.");
    return { type: "script", scope: "global", author: AUTHOR, img: pictureOf(source), command: source.command };
  },
};

/**
 * A whole document from a terse source, checked against its data model.
 * @param {Library} library
 * @param {string} documentName
 * @param {Fields} terse
 * @returns {Fields}
 */
export function complete(library, documentName, terse) {
  return within(String(terse.key ?? terse.name), () => {
    const [make, keys] = [MAKERS[documentName], KEYS[documentName]];
    if (!make || !keys) throw new Error(`the build cannot make a ${documentName}.`);
    const unknown = Object.keys(terse).find((key) => !keys.includes(key));
    if (unknown) throw new Error(`${unknown} is not a field. Try: ${keys.join(", ")}.`);
    const source = withBuiltIn(library, terse);
    if (typeof source.name !== "string" || !source.name.trim()) throw new Error("it needs a name.");
    return { key: source.key, name: source.name, ...make(library, source) };
  });
}
