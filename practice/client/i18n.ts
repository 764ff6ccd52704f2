import { getProperty, mergeObject, text, type Plain } from "../shared/objects";
import { askedLanguage } from "./address";
import { fault, strict } from "./faults";

const translations: Plain = {};
const LOOKS_LIKE_A_KEY = /^[A-Z][A-Z0-9_]+(\.[\w-]*)+$/;
let loaded = false;

/** A later file replaces the keys of an earlier one. Throws, as Foundry does, if one key is also the prefix of another. */
export function loadTranslations(files: Plain[]): void {
  for (const file of files) mergeObject(translations, file);
  loaded = true;
}

const has = (key: string): boolean => typeof getProperty(translations, key) === "string";

/** None of Foundry's own keys is here, since they differ between versions. */
export function localize(key: string): string {
  if (typeof key !== "string") throw fault(`A translation key must be a string, not ${typeof key}.`);
  if (has(key)) return getProperty(translations, key) as string;
  if (loaded && LOOKS_LIKE_A_KEY.test(key)) fault(`Missing translation: ${key}`);
  return key;
}

export function format(key: string, data: Plain = {}): string {
  return localize(key).replace(/{([^}]+)}/g, (_match, name: string) => {
    if (data[name] === undefined) fault(`${key} was given no value for {${name}}.`);
    return String(data[name]);
  });
}

export function typeLabel(documentName: string, type: string): string {
  const key = `TYPES.${documentName}.${type}`;
  return has(key) ? localize(key) : text(type);
}

export const i18n = strict("game.i18n", {
  lang: askedLanguage,
  has,
  format,
  localize(key: string, ...more: unknown[]): string {
    if (more.length && typeof more[0] === "object") fault(`Use game.i18n.format to fill in ${key}.`);
    return localize(key);
  },
  getListFormatter: (options: Intl.ListFormatOptions = {}) => new Intl.ListFormat(askedLanguage, options),
});
