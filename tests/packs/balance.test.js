// These play few fights, so they allow for chance. `node tools/balance/run.mjs` plays enough to hold the targets exactly.
import { createRequire } from "node:module";
import { describe, expect, test } from "vitest";
import { SAMPLES } from "../../module/applications/samples/fights";
import { CLAIMS, COMPARISONS, LOST, warnsTheCareless, withFairHeroes } from "../../tools/balance/claims.mjs";
import { actors } from "../../tools/balance/library.mjs";
import { SAMPLE_TARGETS, sampleEncounter } from "../../tools/balance/samples.mjs";

// Node loads it, because it plays more slowly once the test runner has transformed it.
const { forecast } = createRequire(import.meta.url)("../../lib/sim/index.js");

const play = (encounter, fights) => forecast(encounter, { fights, workers: 0 });
const notesOf = (foe) => actors[foe].system.notes.toLowerCase();

function expectChance({ heroesWin, margin }, { from, to }) {
  expect(heroesWin + margin).toBeGreaterThanOrEqual(from);
  expect(heroesWin - margin).toBeLessThanOrEqual(to);
}

test.each(Object.entries(SAMPLES))("the %s sample is a real fight of a few rounds", async (game, sample) => {
  const result = await play(sampleEncounter(game, sample), 120);
  expectChance(result, SAMPLE_TARGETS.heroesWin);
  expect(result.rounds.mean).toBeGreaterThanOrEqual(SAMPLE_TARGETS.rounds.from);
  expect(result.rounds.mean).toBeLessThanOrEqual(SAMPLE_TARGETS.rounds.to);
  const villain = result.cast.find(({ side }) => side === "foes");
  expect(villain.outBeforeActing).toBeLessThanOrEqual(SAMPLE_TARGETS.outBeforeActing);
});

describe("the foes' notes", () => {
  test.each(CLAIMS)("$foe: $says ($what)", async ({ foe, says, target, encounter }) => {
    expect(notesOf(foe)).toContain(says);
    const result = await play(encounter, target.rounds ? 20 : 50);
    expectChance(result, target);
    expect(result.rounds.mean).toBeLessThanOrEqual(target.rounds ?? Infinity);
  });

  test.each(CLAIMS.filter(({ foe }) => warnsTheCareless(foe)))("$foe: careless heroes lose ($what)", async (claim) => {
    expectChance(await play(withFairHeroes(claim.encounter), 20), LOST);
  });

  test.each(COMPARISONS)("$foe: $says", async ({ foe, says, better, worse }) => {
    expect(notesOf(foe)).toContain(says.toLowerCase());
    const [high, low] = [await play(better.encounter, 100), await play(worse.encounter, 100)];
    expect(high.heroesWin).toBeGreaterThan(low.heroesWin);
  });

  const foes = Object.keys(actors).filter((key) => key.includes("-foes/"));

  test("make no claim about a fight's odds that goes unchecked", () => {
    const claiming = foes.filter((foe) => /match for|each hero/.test(notesOf(foe)));
    expect(new Set(claiming)).toEqual(new Set(CLAIMS.map(({ foe }) => foe)));
  });

  test.each(foes.filter((foe) => actors[foe].system.rank === "named"))(
    "of %s give their turns and harm limit",
    (foe) => {
      const { turns, harmLimit } = actors[foe].system;
      expect(notesOf(foe).includes("two turns a round")).toBe(turns === 2);
      expect(/out at (\d+) harm/.exec(notesOf(foe))?.[1]).toBe(harmLimit?.toString());
    },
  );
});
