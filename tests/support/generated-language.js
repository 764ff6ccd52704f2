// A language made from English, in which every letter is another and every word is longer.
import { cpSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { mapValues } from "es-toolkit";
import { readJson, ROOT, writeJson } from "../../tools/files.mjs";
import { translateAll } from "./babele.js";

/** Leaves everything in English, for someone who wants to read pictures of the screens. */
export const { IN_ENGLISH } = process.env;

/** Its numbers are written as in German: 0,5 and 50 %. */
const LANG = IN_ENGLISH ? "en" : "de-x-long";

const ENGLISH = "abcdefghijklmnopqrstuvwxyz,";
/** These are about as wide as the letters that they stand for, and the font of our headings has them all. */
const CHANGED = "áþçðéýõüíÿêîæñóôòìãïúùûäëè‚";
/** It lengthens our own words, and so tells them from those of users and compendiums. */
export const FILLER = "ø";

const swap = (from, to) => (words) =>
  words.replace(/./gu, (letter) => {
    const small = letter.toLowerCase();
    const other = to[from.indexOf(small)] ?? small;
    return small === letter ? other : other.toUpperCase();
  });

const changed = (words) => swap(ENGLISH, CHANGED)(words).replaceAll("%", "\u00a0%");

/** Placeholders, tags, entities, and what is inside the brackets of a link. */
const MARKUP = /((?<!\])\{\w+\}|<\/?\w[^>]*>|&#?\w+;|@\w+\[[^\]]*\])/;
const outsideMarkup = (change) => (words) =>
  words
    .split(MARKUP)
    .map((part, index) => (index % 2 || IN_ENGLISH ? part : change(part)))
    .join("");

/** For what a user types, and for the compendiums: no English is left, and nothing is longer. */
export const disguised = outsideMarkup(changed);

const lengthened = (word) => word + FILLER.repeat(Math.ceil(word.length * 0.4));

/** Each word is 40% longer, rounded up, so a short one gains more. */
export const generated = outsideMarkup((words) => changed(words.replace(/[a-z]+/gi, lengthened)));

/** For the message of a test that fails. */
export const readable = (words) => swap(CHANGED, ENGLISH)(words.replace(new RegExp(FILLER, "gi"), ""));

/** Matches an English label, whole, or a pattern of one, in English or in the generated language. */
export function label(english) {
  const source = english.source ?? `^\\s*${english.replace(/[^\w\s,]/g, "\\$&")}\\s*$`;
  const either = (found) => (found.length > 1 ? found : `[${found}${disguised(found)}]${FILLER}*`);
  return new RegExp(source.replace(/\\.|[a-z,]/gi, either));
}

/** The commas in the parser's lists of words are not punctuation, and `mainWord` is a setting. */
function translation(words, key) {
  if (key === "PNP.Text.Word.mainWord") return words;
  return key.startsWith("PNP.Text.Word.") ? words.split(",").map(generated).join(",") : generated(words);
}

/**
 * Makes a folder with a copy of the built system that has this language too, and of the compendiums as Babele would
 * translate them. Gives it with the options for `openTable`.
 */
export function generateSystem() {
  const folder = mkdtempSync(path.join(tmpdir(), "pool-and-pull-language-"));
  const [dist, packs] = [path.join(folder, "dist"), path.join(folder, "packs")];
  cpSync(path.join(ROOT, "dist"), dist, { recursive: true });
  const manifest = readJson(dist, "system.json");
  manifest.languages.push({ lang: LANG, name: "Generated", path: "lang/generated.json" });
  writeJson(path.join(dist, "lang/generated.json"), mapValues(readJson(dist, "lang/en.json"), translation));
  for (const pack of manifest.packs) {
    const { documents, folders } = readJson(ROOT, `lib/packs/${pack.name}.json`);
    const translated = documents.map((each) => translateAll(pack.type, each, disguised));
    writeJson(path.join(packs, `${pack.name}.json`), { documents: translated, folders });
    pack.label = disguised(pack.label);
  }
  writeJson(path.join(dist, "system.json"), manifest);
  return { folder, options: { dist, packs, lang: LANG } };
}
