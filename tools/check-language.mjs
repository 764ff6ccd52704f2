// Compares a translation, given as a JSON file or a folder of them, with the English.
import { existsSync } from "node:fs";
import { mergeLanguage } from "./build/lang.mjs";
import { checkTranslation } from "./build/translation.mjs";
import { main } from "./command.mjs";
import { ROOT } from "./files.mjs";

await main(() => {
  const [place] = process.argv.slice(2);
  if (!place) throw new Error("Give a translation's JSON file or folder, as in: node tools/check-language.mjs lang/de");
  if (!existsSync(place)) throw new Error(`${place} does not exist.`);
  const { missing, unused } = checkTranslation(place, mergeLanguage("", place), mergeLanguage(ROOT, "lang/en"));
  for (const key of missing) console.log(`Missing: ${key}`);
  for (const key of unused) console.log(`Not in use: ${key}`);
  console.log(`The placeholders are right. Keys missing: ${missing.length}. Keys not in use: ${unused.length}.`);
});
