import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { playFight } from "../../module/sim";
import { readText } from "../../tools/forecast/read-text";
import { placedIn } from "../../tools/forecast/refusal-place";
import { report } from "../../tools/forecast/report";
import { YamlFile } from "../../tools/forecast/yaml-file";
import { scratch } from "../tools/scratch.js";

const CLEAN = `game: pool
cast:
  - side: heroes
    actor: { name: Zoë }
  - side: foes
    copies: 2
    actor:
      name: Señor Rat
      items:
        - { name: Club, type: weapon }
`;

const ENCOUNTER = {
  game: "pool",
  cast: [
    { side: "heroes", actor: { name: "Zoë" } },
    { side: "foes", copies: 2, actor: { name: "Señor Rat", items: [{ name: "Club", type: "weapon" }] } },
  ],
};

async function open(content) {
  const file = path.join(scratch(), "a.yml");
  writeFileSync(file, content);
  return new YamlFile("a.yml", await readText(file, "a.yml"));
}

async function play(content) {
  const file = await open(content);
  await playFight(file.value).catch((refusal) => Promise.reject(placedIn(file, refusal)));
}

const indented = (json, spaces) => JSON.stringify(json, null, 2).replaceAll("\n", `\n${" ".repeat(spaces)}`);
const pasted = (spaces) => `${CLEAN.split("    actor:\n")[0]}    actor: ${indented(ENCOUNTER.cast[1].actor, spaces)}\n`;

test.each([
  ["UTF-8", CLEAN],
  ["a byte-order mark and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["CR alone", CLEAN.replaceAll("\n", "\r")],
  ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["big-endian UTF-16 with no mark", Buffer.from(CLEAN, "utf16le").swap16()],
  ["Windows-1252", Buffer.from(CLEAN, "latin1")],
  ["no-break spaces", CLEAN.replace(/^[ -]+|: /gm, (spaces) => spaces.replaceAll(" ", "\u00a0"))],
  ["document markers", `---\n${CLEAN}---\n`],
  ["JSON indented with tabs", JSON.stringify(ENCOUNTER, null, "\t")],
  ["an actor's JSON pasted in", pasted(6)],
])("a file with %s reads the same", async (_name, content) => {
  expect((await open(content)).value).toEqual(ENCOUNTER);
});

test("aliases and merges stand for what they name", async () => {
  const { value } = await open("- &rat { side: foes, copies: 2 }\n- *rat\n- { <<: *rat, copies: 3 }");
  expect(value).toEqual([2, 2, 3].map((copies) => ({ side: "foes", copies })));
});

/** Each line holds the one before it ten times. */
const multiplied = (entry) =>
  Array.from({ length: 9 }, (_, at) => `a${at + 1}: &a${at + 1} ${entry(Array(10).fill(`*a${at}`).join())}`).join("\n");

test.each([
  ["", "a.yml: The file is empty"],
  ["# Later\n---\n", "a.yml: The file is empty"],
  ["#".repeat(1_000_001), "a.yml: An encounter file can be at most 1 MB."],
  [Buffer.from([80, 75, 3, 4, 20]), "a.yml: This is an archive or an office document."],
  [Buffer.from([255, 254, 0, 216, 65]), "a.yml: This is not text in UTF-8"],
  [CLEAN.replace("    copies", "\tcopies"), "a.yml:6:1: This line is indented with a tab."],
  [CLEAN.replace("copies: 2", "side: foes"), "a.yml:6:5: “side” is given twice, here and in line 5."],
  ['{ "game": "pool",\n  "game": "cards" }', "a.yml:2:3: “game” is given twice"],
  [CLEAN.replace("Señor Rat", "Rat: the Elder"), "a.yml:8:13: A key cannot begin inside a value."],
  [CLEAN.replace("copies: 2", "copies:2"), "a.yml:6:5: A key needs a colon and a space"],
  [pasted(0), "a.yml:8:3: A } is missing, or pasted JSON has a line that is not indented"],
  [`\`\`\`yaml\n${CLEAN}\`\`\``, "a.yml:1:1: Remove the lines of backticks"],
  [`// Notes\n${indented(ENCOUNTER, 0)}`, "a.yml:1:1: A comment begins with #"],
  [`${CLEAN}---\n${CLEAN}`, "a.yml:11:1: A second document begins here."],
  ["{\\rtf1\\ansi\n{\\fonttbl Helvetica;}\ngame: pool\\\n}", "This is rich text."],
  ["game: !mine pool", "a.yml:1:7: Unresolved tag: !mine."],
  ["[game]: pool", "a.yml:1:1: A key must be a word."],
  ["cast: *all", "a.yml:1:7: The alias *all has no anchor &all before it."],
  ["cast: &all [*all]", "a.yml:1:13: The alias *all is inside what it stands for."],
  ["<<: 3", "a.yml:1:1: << takes an alias"],
  [`a0: &a0 1\n${multiplied((aliases) => `[${aliases}]`)}`, "a.yml:7:26: A file can hold at most 500000 values"],
  [`a0: &a0 {}\n${multiplied((aliases) => `{ <<: [${aliases}] }`)}`, /^a.yml:7:\d+: A file can hold at most 500000/],
  ["[".repeat(20_000), "nested too deeply"],

  ["Zoë against two rats", "a.yml:1:1: encounter must be an object"],
  [CLEAN.replace("game: pool", "game: chess"), "a.yml:1:7: game must be one of"],
  [CLEAN.replace("game:", "gmae:"), "a.yml:1:1: encounter has no “gmae”."],
  [CLEAN.replace("copies", "count"), "a.yml:6:5: cast[1] has no “count”."],
  [CLEAN.replace("side: foes\n    ", ""), "a.yml:5:5: cast[1].side must be given."],
  [CLEAN.replace("copies: 2", "copies: 200"), "a.yml:2:1: The cast can be at most 200 characters"],
  [CLEAN.replace("weapon", "club"), "a.yml:10:31: cast[1].actor.items[0].type must be one of"],
  [CLEAN.replace("{ name: Zoë }", "{ name: Zoë, type: cards }"), "a.yml:4:5: cast[0].actor: Zoë plays “cards”"],
  [`${CLEAN}rulings:\n  pool: { genre: grim }`, "a.yml:12:18: rulings.pool.genre must be one of"],
  [`${CLEAN}map:\n  areas: [{ id: a }]\n  links:\n    - { from: a, to: b }`, "a.yml:14:7: map: Link 1 of the map"],
  ["game: pool\ncast:\n  - <<: { side: none }\n    actor: { name: Zoë }", "a.yml:3:17: cast[0].side must be one of"],
])("a wrong file is refused with its place and its cause: %#", async (content, message) => {
  await expect(play(content)).rejects.toThrow(message);
});

test("a folder is refused as one", async () => {
  await expect(readText(scratch(), "here")).rejects.toThrow("here: This is a folder.");
});

test("the report leads with the heroes' chance, rounds nothing to a certainty, and keeps each name on its line", () => {
  const forecast = {
    fights: 4000,
    heroesWin: 0.75,
    foesWin: 0.24975,
    undecided: 0.00025,
    margin: 0.0134,
    rounds: { mean: 3.26, median: 3, p90: 6 },
    heroesOut: [0.75, 0.25],
    cast: [
      { name: "Ann", side: "heroes", out: 0.25, outBeforeActing: 0 },
      { name: "Bo\nthe Bad", side: "foes", out: 0.99975, outBeforeActing: 0.5 },
    ],
  };
  expect(report(forecast, 7).split("\n")).toEqual([
    "The heroes win 75.0% ± 1.3, in 4,000 fights with seed 7.",
    "The foes win 25.0%, and <0.1% are undecided.",
    "Rounds: 3.3 on average. Half end by round 3, and 9 in 10 by round 6.",
    "",
    "Heroes out",
    "   0  ███████████████░░░░░  75.0%",
    "   1  █████░░░░░░░░░░░░░░░  25.0%",
    "",
    "     Out   Before acting   Heroes (1)",
    "   25.0%            0.0%   Ann",
    "",
    "     Out   Before acting   Foes (1)",
    "  >99.9%           50.0%   Bo the Bad",
    "",
    expect.stringContaining("heroes play Smart"),
  ]);
});
