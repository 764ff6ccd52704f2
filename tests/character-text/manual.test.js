import { expect, test } from "vitest";
import { formatCharacter, parseCharacters } from "../../module/games/rules";
import { readText, ROOT } from "../../tools/files.mjs";
import { actorsOf } from "./support.js";

const page = readText(ROOT, "docs/characters-from-text.md");
const blocks = (text, language) =>
  [...text.matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "gs"))].map(([, code]) => code);

test("K30: every character in the manual is understood", () => {
  const names = blocks(page, "text").flatMap((text) => actorsOf(text).map(({ name }) => name));
  expect(names).toEqual(["Dock rat", "Sister Vane", "Harbor master", "Watchman", "Mother Tansy"]);
});

test("K30: every example in the manual's table is understood, and changes the character", () => {
  const rows = page.split("\n").filter((line) => /^\|.*`/.test(line));
  expect(rows.length).toBeGreaterThan(5);
  for (const row of rows) {
    const game = row.includes("Action Cards") ? "cards" : "pool";
    const [plain] = actorsOf("Someone (minor)", game);
    for (const [, example] of row.matchAll(/`(.*?)`/g))
      expect(actorsOf(`Someone (minor): ${example}`, game), example).not.toEqual([plain]);
  }
});

test("the manual's program does what it says", () => {
  const [code] = blocks(page, "js");
  const checked = code
    .replace(/^import .*/, "")
    .replace(/^(.+); \/\/ (.+)$/gm, (_, value, claimed) => `expect(${value}).toEqual(${claimed});`);
  expect.assertions(4);
  new Function("expect", "parseCharacters", "formatCharacter", checked)(expect, parseCharacters, formatCharacter);
});
