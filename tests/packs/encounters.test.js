import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { verdictOf } from "../../module/applications/forecast/verdict";
import { readJson, ROOT } from "../../tools/files.mjs";
import { everyOf, packOf } from "./support.js";

// Node loads it, because it plays more slowly once the test runner has transformed it.
const { forecast } = createRequire(import.meta.url)("../../lib/sim/index.js");

/** The notes' figures are from `ENCOUNTER_FIGHTS=1000`, which also prints them. */
const FIGHTS = Number(process.env.ENCOUNTER_FIGHTS ?? 40);
const WORDS = readJson(ROOT, "lang/en/forecast.json");
const CLAIM =
  /(?<=\. )([\w ]+): [\w ,]+, played with skill, win about (\d+)% of the time, usually in (\d) rounds\.<\/p>$/;

const pages = packOf("encounters").documents.map(({ pages: [{ name, system }] }) => [name, system]);

function encounterOf({ game, map, party, cast }) {
  const rows = [...party.map((hero) => ({ ...hero, side: "heroes" })), ...cast];
  const entries = rows.map(({ actor: uuid, side, copies, area, tactic }) => {
    const { name, type, system, items } = everyOf("Actor").find(({ _id }) => uuid.endsWith(`.${_id}`));
    return { actor: { name, type, system, items }, side, copies, ...(area && { area }), ...(tactic && { tactic }) };
  });
  return { game, cast: entries, ...(game === "pool" && { map }) };
}

test("there is a ready encounter for each map and three for Action Cards, from easy to deadly in both games", () => {
  const ofGame = (game) => pages.flatMap(([, system]) => (system.game === game ? system : []));
  const maps = packOf("maps").documents.map(({ pages }) => pages[0].system.map);
  expect(ofGame("pool").map(({ map }) => map)).toEqual(expect.arrayContaining(maps));
  expect(ofGame("cards").length).toBe(3);
  for (const game of ["pool", "cards"]) {
    const verdicts = ofGame(game).map(({ notes }) => CLAIM.exec(notes)[1]);
    expect(verdicts).toEqual(expect.arrayContaining(["Easy", "A real fight", "Deadly"]));
  }
});

test.each(pages)("%s is as hard and as long as its note says", { timeout: FIGHTS * 1000 }, async (name, saved) => {
  const [, verdict, percent, usual] = CLAIM.exec(saved.notes);
  const stated = { heroesWin: percent / 100, undecided: 0, fights: 1000 };
  expect(verdict).toBe(WORDS[`PNP.Forecast.Verdict.${verdictOf(stated)}.Name`]);
  expect([3, 4, 5, 6]).toContain(Number(usual));

  const { heroesWin, margin, undecided, rounds } = await forecast(encounterOf(saved), { fights: FIGHTS, workers: 0 });
  if (process.env.ENCOUNTER_FIGHTS) console.log(name, { heroesWin, margin, undecided, ...rounds });
  // This is three standard errors, and the note rounds to 5 points.
  expect(Math.abs(heroesWin - stated.heroesWin)).toBeLessThan(1.5 * margin + 0.025);
  expect(Math.abs(rounds.median - usual)).toBeLessThanOrEqual(1);
  expect(undecided).toBeLessThan(0.02);
});
