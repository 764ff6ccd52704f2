/** A key's form for some numbers, by the names that `Intl.PluralRules` gives them. */
const PLURAL = /_(zero|one|two|few|many|other)$/;

/** @param {unknown} words */
const placeholdersIn = (words) => new Set(String(words).match(/\{[^{}]*\}/g));

/**
 * @param {string} key
 * @param {unknown} words
 * @param {unknown} english
 */
function placeholderErrors(key, words, english) {
  const [used, known] = [placeholdersIn(words), placeholdersIn(english)];
  const unknown = [...used].filter((each) => !known.has(each));
  // A plural form may spell its number out.
  const lost = PLURAL.test(key) ? [] : [...known].filter((each) => !used.has(each));
  const faults = [...unknown.map((each) => `has ${each}`), ...lost.map((each) => `lacks ${each}`)];
  return faults.length ? [`${key} ${faults.join(" and ")}. The English is “${String(english)}”.`] : [];
}

/**
 * Throws if a translation's placeholders are not those of the English.
 * @param {string} name What to call the translation.
 * @param {Record<string, unknown>} translation
 * @param {Record<string, unknown>} english
 * @returns {{ missing: string[], unused: string[] }} The keys that it lacks, and those that English does not have.
 */
export function checkTranslation(name, translation, english) {
  /** @param {string} key */
  const englishFor = (key) => english[key.replace(PLURAL, "")];
  const keys = Object.keys(translation);
  const errors = keys
    .filter((key) => englishFor(key) !== undefined)
    .flatMap((key) => placeholderErrors(key, translation[key], englishFor(key)));
  if (errors.length) throw new Error(errors.map((error) => `${name}: ${error}`).join("\n"));
  return {
    missing: Object.keys(english).filter((key) => !Object.hasOwn(translation, key)),
    unused: keys.filter((key) => englishFor(key) === undefined),
  };
}
