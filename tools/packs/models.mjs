import path from "node:path";
import { runnerImport } from "vite";
import { isRecord, ROOT } from "../files.mjs";

/**
 * @import { Fields } from "./sources.mjs"
 * @typedef {object} Field As in module/engine/fields.ts.
 * @property {() => unknown} initial
 * @property {(value: unknown, name: string) => void} check
 * @property {Record<string, Field>} [fields]
 * @property {Field} [element]
 * @property {true} [isRichText]
 * @typedef {object} Models What module/data/shapes.ts exports.
 * @property {Record<string, Record<string, Field>>} SHAPES By document name, then subtype.
 * @property {Record<string, string[]>} ITEM_TYPES
 * @property {(written: string) => string} asHtml
 * @property {string[]} TACTIC_IDS
 * @property {(rank: unknown, isHero: boolean) => Fields} tokenSettings
 * @property {Record<string, Fields[]>} COMPLICATIONS
 * @property {(game: string, system: Fields) => Fields} startingValues
 * @property {(map: unknown) => { areas: Fields[], links: Fields[] }} checkedMap
 */

/** @type {Promise<{ module: Models }> | undefined} */
let loading;

/** The system's own descriptions of what it stores. */
export async function loadModels() {
  loading ??= runnerImport(path.join(ROOT, "module/data/shapes.ts"), { configFile: false, logLevel: "warn" });
  return (await loading).module;
}

/**
 * @param {Field} field
 * @param {unknown} given
 * @param {string} name
 * @returns {unknown}
 */
function fill(field, given, name) {
  const { fields, element } = field;
  if (given === undefined) return field.initial();
  if (element && Array.isArray(given)) return given.map((each, index) => fill(element, each, `${name}.${index}`));
  if (fields && isRecord(given)) {
    const unknown = Object.keys(given).find((key) => !Object.hasOwn(fields, key));
    if (unknown) throw new Error(`${name}.${unknown} is not a field. Try: ${Object.keys(fields).join(", ")}.`);
    return Object.fromEntries(
      Object.entries(fields).map(([key, each]) => [key, fill(each, given[key], `${name}.${key}`)]),
    );
  }
  // A form may give a number as text, but stored data may not.
  if (typeof given === "string" && "range" in field) throw new Error(`${name} must be a number, not “${given}”.`);
  field.check(given, name);
  return given;
}

/**
 * Whole `system` data from part of it. Foundry would drop an unknown key and clamp a bad number, so both are refused.
 * @param {Field} shape
 * @param {unknown} given
 */
export function wholeSystem(shape, given) {
  const system = fill(shape, given ?? {}, "system");
  shape.check(system, "system");
  return /** @type {Fields} */ (system);
}

/**
 * `base` with `patch` laid over it. A list is replaced whole.
 * @param {Fields} base
 * @param {Fields} patch
 * @returns {Fields}
 */
export function overlay(base, patch) {
  const laid = Object.entries(patch).map(([key, value]) => {
    const under = base[key];
    return [key, isRecord(under) && isRecord(value) ? overlay(under, value) : value];
  });
  return { ...base, ...Object.fromEntries(laid) };
}
