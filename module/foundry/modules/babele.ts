// Tells Babele, which translates compendiums as they are read, where our documents keep their words.
import { isEqual, mapValues, pickBy, union } from "es-toolkit";
import { isRecord } from "../../engine";
import { coreNamed, nameKey } from "../../games";
import { TRAIT_LABELS } from "../../games/common/trait-text";

type Data = Record<string, unknown>;

interface Babele {
  registerConverters(converters: Data): void;
  registerMapping?(mapping: Data): void;
}

/** An attribute or a core skill keeps its English name, and is shown in the words of the language file. */
const isWords = (field: string, value: string): boolean =>
  field === "name" ||
  field === "text" ||
  ((field === "skill" || field === "trait") && !TRAIT_LABELS.has(nameKey(value)));

/** What a translation calls an entry of a list. */
function keyOf(entry: unknown, index: number): string {
  const key = isRecord(entry) && [entry.id, entry.name, entry.skill].find(Boolean);
  return typeof key === "string" ? key : String(index);
}

/** The words in some data, as a translation file holds them. */
function wordsIn(data: unknown, field = ""): unknown {
  if (typeof data === "string") return isWords(field, data) && data;
  const group = Array.isArray(data) ? Object.fromEntries(data.map((each, index) => [keyOf(each, index), each])) : data;
  if (!isRecord(group)) return undefined;
  const words = pickBy(mapValues(group, wordsIn), Boolean);
  return Object.keys(words).length ? words : undefined;
}

/** Only words are taken from a translation, so that a mistake in it cannot change a number or an id. */
function translated(data: unknown, words: unknown, field = ""): unknown {
  if (typeof data === "string") return (data && isWords(field, data) && typeof words === "string" && words) || data;
  if (!isRecord(words)) return data;
  if (Array.isArray(data)) return data.map((each, index) => translated(each, words[keyOf(each, index)]));
  return isRecord(data) ? mapValues(data, (each, key) => translated(each, words[key], key)) : data;
}

/** Modifiers, tests, styles and macros that name a skill or a complication in English go on meaning it. */
function englishName(system: Data, name: string): Data {
  if (!Array.isArray(system.formerNames)) return system.key === "" ? { key: name } : {};
  const core = coreNamed(name);
  if (!core) return { formerNames: union(system.formerNames, [name]) };
  return system.countsAs === "own" ? { countsAs: core } : {};
}

/** Babele merges what this gives with its other translations, so whatever has not changed is left out. */
function convert(system: unknown, words: unknown, { name }: { name: string }): Data | undefined {
  if (!isRecord(system)) return undefined;
  const fields = mapValues(system, (each, key) => translated(each, isRecord(words) && words[key], key));
  return { ...pickBy(fields, (each, key) => !isEqual(each, system[key])), ...englishName(system, name) };
}

/** Babele's own mapping already has the names of documents and tokens, an actor's items, and the text of pages. */
export function supportBabele(babele: Babele): void {
  const converter = "poolAndPullDetails";
  const details = { path: "system", converter };
  const notes = "system.notes";
  babele.registerConverters({ [converter]: Object.assign(convert, { extract: (system: unknown) => wordsIn(system) }) });
  babele.registerMapping?.({
    Actor: { look: "system.look", notes, details },
    Item: { description: "system.description", details },
    JournalEntryPage: { notes, details },
  });
}
