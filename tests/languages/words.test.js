import { afterEach, expect, test, vi } from "vitest";
import { text } from "../../module/engine";
import { decimal, localize } from "../../module/foundry/localize";
import { TRAIT_LABELS } from "../../module/games/common/trait-text";
import { ATTRIBUTES, CORE_SKILLS } from "../../module/games/pool/rules/dice";
import { listFiles, readText, ROOT } from "../../tools/files.mjs";
import { disguised, generated, readable } from "../support/generated-language.js";
import { untranslated } from "../support/text-checks.js";

function speak(lang, words = {}) {
  vi.stubGlobal("game", { i18n: { lang, has: (key) => key in words, localize: (key) => words[key] ?? key } });
}
afterEach(() => vi.unstubAllGlobals());

test("the first number in a sentence picks its plural form, by the rules of the language", () => {
  speak("pl", { W: "{who}: {n} ran z {all}", W_one: "{who}: rana z {all}", W_few: "{who}: {n} rany z {all}" });
  const said = [1, 2, 5, 12, 22].map((n) => localize(text("W", { all: 3, who: "Ala", n })));
  expect(said).toEqual(["Ala: rana z 3", "Ala: 2 rany z 3", "Ala: 5 ran z 3", "Ala: 12 ran z 3", "Ala: 22 rany z 3"]);
});

test("a list has the separator of the language", () => {
  speak("ja", { "PNP.ListSeparator": "、" });
  expect(localize(["a", "b", "c"])).toBe("a、b、c");
});

test.each([
  ["en", "1.5"],
  ["de", "1,5"],
  ["pt_BR", "1,5"],
  ["not a code", "1.5"],
])("in “%s”, one and a half is %s", (lang, written) => {
  speak(lang);
  expect(decimal(1.5, 1)).toBe(written);
});

test("every attribute and core skill has a label", () => {
  expect([...TRAIT_LABELS.keys()].sort()).toEqual([...ATTRIBUTES, ...Object.keys(CORE_SKILLS)].sort());
});

test("the generated language changes every letter, lengthens every word, and keeps markup", () => {
  expect(generated("<b>{who}</b> &amp; a Fight")).toBe("<b>{who}</b> &amp; áø Ýíõüïøø");
  const pangram = "The quick brown fox jumps over the lazy dog, twice";
  expect([untranslated([generated(pangram), disguised(pangram)]), readable(generated(pangram))]).toEqual([[], pangram]);
});

test.each([
  ["3D", "English"],
  ["PNP.Pool.Dice", "a raw key"],
  ["{who}", "an unfilled placeholder"],
  ["1.5", "an English number"],
  ["50%", "an English number"],
  ["1, 2", "an English list"],
])("“%s” among generated words is reported as %s", (words, fault) => {
  expect(untranslated([`${generated("Roll")} ${words}`])).toEqual([expect.stringMatching(new RegExp(`^${fault}: `))]);
});

/** What a template says by itself, between its tags or in an attribute that is read out or shown. */
function wordsIn(template) {
  const html = template.replace(/<style>.*?<\/style>|\{\{!--.*?--\}\}|\{\{.*?\}\}+/gs, "");
  const said = [
    ...html.matchAll(/\s(?:aria-label|aria-description|placeholder|alt|label|data-tooltip-text)="([^"]*)"/g),
  ];
  const between = html.replace(/<(?:"[^"]*"|[^>])*>|&#?\w+;/g, " ");
  return [between, ...said.map(([, words]) => words)].join(" ").match(/[a-z]+/gi) ?? [];
}

test("no template has words of its own, even in a part that no test draws", () => {
  expect(wordsIn('<b class="a" aria-label="Close">{{dice}}D {{localize "PNP.A"}}</b>')).toEqual(["D", "Close"]);
  const files = listFiles(ROOT, "templates");
  expect(files.flatMap((file) => wordsIn(readText(ROOT, file)).map((word) => `${file}: ${word}`))).toEqual([]);
});
