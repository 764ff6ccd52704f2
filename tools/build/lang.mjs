import path from "node:path";
import { isRecord, listFiles, readJson, readText, writeJson } from "../files.mjs";
import { readManifest } from "../manifest.mjs";
import { checkTranslation } from "./translation.mjs";

/** A JSON string, and the colon after it if it is a key. */
const JSON_STRING = /("(?:[^"\\]|\\.)*")(\s*:)?/g;

/**
 * @param {string} root
 * @param {string} folder
 */
export function mergeLanguage(root, folder) {
  /** @type {Map<string, string>} */
  const homes = new Map();
  /** @type {Record<string, unknown>} */
  const merged = {};
  for (const file of listFiles(root, folder, /\.json$/)) {
    const strings = readJson(root, file);
    if (!isRecord(strings)) throw new Error(`${file} must hold one object of keys and strings.`);
    const nested = Object.keys(strings).find((key) => typeof strings[key] !== "string");
    if (nested) throw new Error(`${file}: ${nested} must be a string. Write keys whole, as in "PNP.Area.Unknown".`);
    // Parsing keeps only the last of a key repeated within one file, so keys are read from the text.
    for (const [, quoted = "", colon] of readText(root, file).matchAll(JSON_STRING)) {
      if (!colon) continue;
      const key = String(JSON.parse(quoted));
      if (homes.has(key)) throw new Error(`${file}: ${key} is already defined in ${homes.get(key)}.`);
      homes.set(key, file);
    }
    Object.assign(merged, strings);
  }
  // Foundry nests keys at their dots, where a string and a group cannot share a place.
  for (const [key, file] of homes) {
    for (const dot of key.matchAll(/\./g)) {
      const prefix = key.slice(0, dot.index);
      if (homes.has(prefix)) throw new Error(`${homes.get(prefix)}: ${prefix} is also a prefix of ${key} in ${file}.`);
    }
  }
  return merged;
}

/**
 * Each language in the manifest, such as lang/en.json, is merged from the folder of that name.
 * @param {string} root
 */
export function buildLanguages(root) {
  const files = readManifest(root).languages.map((language) => language.path);
  const folders = listFiles(root, "lang", /\.json$/).map((file) => file.split("/")[1] ?? "");
  const stray = folders.find((name) => !files.includes(`lang/${name}.json`))?.replace(/\.json$/, "");
  if (stray) {
    const entry = `{ "lang": "${stray}", "name": "…", "path": "lang/${stray}.json" }`;
    throw new Error(`Keep this language's files in lang/${stray}/, and list it in system.json's languages: ${entry}`);
  }
  const english = mergeLanguage(root, "lang/en");
  for (const file of files) {
    const folder = file.replace(/\.json$/, "");
    if (!folders.includes(path.basename(folder)))
      throw new Error(`system.json lists ${file}, but ${folder}/ has no files.`);
    const strings = mergeLanguage(root, folder);
    const { missing, unused } = checkTranslation(folder, strings, english);
    if (missing.length || unused.length) {
      const counts = `Keys left in English: ${missing.length}. Keys not in use: ${unused.length}.`;
      console.error(`${folder}: ${counts} To list them: node tools/check-language.mjs ${folder}`);
    }
    writeJson(path.join(root, "dist", file), strings);
  }
}
