// A stand-in for Babele, which follows what docs/foundry-assumptions.md says of it.
import { mapValues, merge, pickBy } from "es-toolkit";
import { get, set } from "es-toolkit/compat";
import { supportBabele } from "../../module/foundry/modules/babele";

const embedded = (path, documentType) => ({ path, documentType });

const converters = {};
const mappings = {
  Actor: { name: "name", tokenName: "prototypeToken.name", items: embedded("items", "Item") },
  Item: { name: "name", description: "system.description.value" },
  JournalEntry: { name: "name", pages: embedded("pages", "JournalEntryPage") },
  JournalEntryPage: { name: "name", text: "text.content" },
  Macro: { name: "name" },
};

supportBabele({
  registerConverters: (more) => Object.assign(converters, more),
  registerMapping: (more) => merge(mappings, more),
});

/** A document's entry in the file that a translator starts from. */
export function extract(type, data) {
  const entry = mapValues(mappings[type], (rule) => {
    const value = get(data, rule.path ?? rule);
    if (rule.documentType)
      return Object.fromEntries(value.map((each) => [each.name, extract(rule.documentType, each)]));
    return rule.converter ? converters[rule.converter].extract(value, data) : value;
  });
  return pickBy(entry, Boolean);
}

/** Objects are merged, and lists are replaced whole. */
function overlay(target, path, value) {
  if (value?.constructor !== Object) set(target, path, value);
  else for (const [key, each] of Object.entries(value)) overlay(target, `${path}.${key}`, each);
}

/** A copy of a document with an entry of a translation file applied. */
export function translate(type, data, entry = {}) {
  const copy = structuredClone(data);
  for (const [field, rule] of Object.entries(mappings[type])) {
    const path = rule.path ?? rule;
    const [value, words] = [get(data, path), entry[field]];
    if (value === undefined) continue;
    let result = words;
    if (rule.documentType) result = value.map((each) => translate(rule.documentType, each, words?.[each.name]));
    if (rule.converter) result = converters[rule.converter](value, words, data);
    if (result !== undefined) overlay(copy, path, result);
  }
  return entry.name ? merge(copy, { flags: { babele: { originalName: data.name } } }) : copy;
}

const mapWords = (entry, change) =>
  typeof entry === "string" ? change(entry) : mapValues(entry, (each) => mapWords(each, change));

/** A document in which a translator has put every word that they were given through `change`. */
export const translateAll = (type, data, change) => translate(type, data, mapWords(extract(type, data), change));
