import { expect, test } from "vitest";
import { forecast, playFight, registerTactic } from "../../module/sim";
import { cardsOf } from "../cards/support.js";

/** A mook with one card that hits, and none that dodges. */
function mook(name, size) {
  const cards = cardsOf(Array.from({ length: size }, (_, at) => ({ combat: at ? -1 : 1, physical: -1 })));
  return { name, type: "cards", system: { rank: "mook", standingDefense: "dodge", deck: { cards } } };
}

const fighter = (type, name = "Fighter") => ({
  name,
  type,
  items: [
    { name: "Sword", type: "weapon" },
    ...(type === "pool" ? [{ name: "Fighting", type: "skill", system: { rating: 3 } }] : []),
  ],
});

const versus = (hero, foe, heroEntry, foeEntry) => ({
  game: hero.type,
  cast: [
    { actor: hero, side: "heroes", tactic: "plain", ...heroEntry },
    { actor: foe, side: "foes", tactic: "plain", ...foeEntry },
  ],
});

const DUEL = versus(mook("Ann", 3), mook("Bo", 4));
const POOL_DUEL = versus(fighter("pool", "Ann"), fighter("pool", "Bo"));

test("a duel comes out as counting its twelve deals does", async () => {
  // Ann's hit is her 1st, 2nd or 3rd card, and Bo's is his 1st to 4th. She goes first, so she wins 9 of the 12.
  const near = (value) => expect.closeTo(value, 1);
  const result = await forecast(DUEL, { fights: 800 });
  expect(result).toEqual({
    fights: 800,
    heroesWin: near(9 / 12),
    foesWin: near(3 / 12),
    undecided: 0,
    margin: expect.closeTo(1.96 * Math.sqrt((0.75 * 0.25) / 800), 2),
    rounds: { mean: near(20 / 12), median: expect.toBeOneOf([1, 2]), p90: 3 },
    heroesOut: [result.heroesWin, result.foesWin],
    cast: [
      { name: "Ann", side: "heroes", out: result.foesWin, outBeforeActing: 0 },
      { name: "Bo", side: "foes", out: result.heroesWin, outBeforeActing: near(1 / 3) },
    ],
  });
});

test("K29: a forecast is the sum of the fights with its seed, and counts every copy", async () => {
  const encounter = versus(fighter("cards", "Ann"), mook("Rat", 2), { tactic: "smart" }, { copies: 5 });
  const fights = await Promise.all([...Array(12).keys()].map((index) => playFight(encounter, { seed: 5, index })));
  const result = await forecast(encounter, { fights: 12, seed: 5, workers: 3 });
  expect(result.heroesWin * 12).toBeCloseTo(fights.filter(({ winner }) => winner === "heroes").length);
  expect(result.rounds.mean * 12).toBeCloseTo(fights.reduce((sum, { rounds }) => sum + rounds, 0));
  expect(result.cast.map(({ name }) => name)).toEqual(["Ann", "Rat 1", "Rat 2", "Rat 3", "Rat 4", "Rat 5"]);
  expect(await playFight(encounter, { seed: 6 })).not.toEqual(fights[0]);
});

test("the log tells a fight as it stands after its repulls, and ends with the last blow", async () => {
  const ann = { name: "Ann", type: "cards", system: { deck: { cards: cardsOf([-1, 3]) } } };
  const encounter = versus(ann, mook("Bo", 1), { tactic: "smart" });
  const logs = await Promise.all([...Array(8).keys()].map((index) => playFight(encounter, { index })));
  const blow = "Out. Bo takes 3 harm and is out.";
  expect(new Set(logs.map(({ log }) => log.join(" ")))).toEqual(
    new Set(["", "Ann repulls. "].map((repull) => `Round 1. Ann: Attack: Unarmed, against Bo. ${repull}${blow}`)),
  );
});

test.each(["heroes", "foes"])("the %s can act first in the dice pool", async (first) => {
  const { log } = await playFight(POOL_DUEL, { first });
  expect(log[1]).toMatch(first === "heroes" ? /^Ann attacks Bo/ : /^Bo attacks Ann/);
});

test.each(["gritty", "cinematic", "epic"])("a %s duel of clashes has a winner", async (genre) => {
  const rulings = { pool: { genre, roundsStartAsClash: true } };
  expect((await forecast({ ...POOL_DUEL, rulings }, { fights: 5 })).undecided).toBeLessThan(0.3);
});

test("those who cannot reach each other are undecided after 50 rounds", async () => {
  const map = { areas: [{ id: "a", name: "Cell" }, { id: "b" }] };
  const apart = { ...versus(fighter("pool"), fighter("pool"), { area: "b" }, { area: "Cell" }), map };
  const { winner, rounds, log } = await playFight(apart);
  expect([winner, rounds, log.findLast((line) => line.startsWith("Round"))]).toEqual([null, 50, "Round 50."]);
});

test("a registered tactic plays, and one that never ends its turn cannot hang a fight", async () => {
  const choose = ({ options }) => options.find(({ kind }) => kind === "cards.pull");
  registerTactic("test.dither", { name: "Dither", choose });
  const encounter = versus(mook("Ann", 1), mook("Bo", 1), { tactic: "test.dither" });
  expect(await playFight(encounter)).toMatchObject({ winner: "foes", rounds: 1 });
});

test("it reports its progress, and stops at a signal", async () => {
  const [controller, counts] = [new AbortController(), []];
  const onProgress = ({ fights }) => counts.push(fights) > 1 && controller.abort(new Error("Enough"));
  await expect(forecast(DUEL, { fights: 1e6, signal: controller.signal, onProgress })).rejects.toThrow("Enough");
  expect([counts.length, counts[1] > counts[0]]).toEqual([2, true]);
});

test.each(["pool", "cards"])("smart beats plain in %s", async (game) => {
  const encounter = versus(fighter(game), fighter(game), { copies: 3 }, { copies: 3, tactic: "smart" });
  expect((await forecast(encounter, { fights: 16 })).foesWin).toBeGreaterThan(0.7);
});

test("an encounter's frame and complications count, and so do its actors' Active Effects", async () => {
  const [first] = (await playFight({ ...DUEL, frame: "social" })).log.slice(1);
  expect(first).not.toContain("Unarmed");
  const penalty = [{ name: "Curse", modifiers: [{ target: "attack", value: -9 }] }];
  const cursed = versus({ ...mook("Ann", 1), activeEffects: penalty }, mook("Bo", 1));
  expect((await forecast(cursed, { fights: 3 })).foesWin).toBe(1);
  // Each complication costs a die, so nobody has any left to attack with.
  const complications = Array.from({ length: 9 }, (_, at) => ({ name: `Fog ${at}`, melee: true }));
  const rulings = { pool: { emptyPoolRollsOne: false } };
  expect((await playFight({ ...POOL_DUEL, complications, rulings })).winner).toBeNull();
});

const withFoe = (entry, base = DUEL) => ({ ...base, cast: [base.cast[0], { ...base.cast[1], ...entry }] });

test.each([
  [null, {}, "encounter must be an object"],
  [{ ...DUEL, game: "chess" }, {}, "game must be one of pool, cards"],
  [{ ...DUEL, map: { areas: [] } }, {}, "without a map"],
  [{ ...DUEL, rulings: { cards: { harmLimit: 0 } } }, {}, "rulings.cards.harmLimit must be from 1"],
  [withFoe({ count: 2 }), {}, "cast[1] has no “count”"],
  [withFoe({ side: "heroes" }), {}, "The cast has no foes"],
  [withFoe({ copies: 200 }), {}, "at most 200 characters, copies included, not 201"],
  [withFoe({ tactic: "sly" }), {}, "cast[1].tactic must be one of fair"],
  [withFoe({ actor: fighter("pool") }), {}, "cast[1].actor: Fighter plays “pool”"],
  [withFoe({ actor: { name: "Bo", system: { turns: 9 } } }), {}, "cast[1].actor.system.turns must be from 1 to 3"],
  [withFoe({ actor: { name: "Bo", items: [null] } }), {}, "cast[1].actor.items[0] must be an object"],
  [withFoe({ area: "a" }, POOL_DUEL), {}, "cast[1].area: An Area was given"],
  [{ ...withFoe({ area: "b" }, POOL_DUEL), map: { areas: [{ id: "a" }] } }, {}, "cast[1].area must be one of a"],
  [{ ...POOL_DUEL, map: { areas: 3 } }, {}, "map.areas must be a list"],
  [{ ...POOL_DUEL, frame: "social" }, {}, "“frame” is for “cards”"],
  [{ ...DUEL, frame: "chess" }, {}, "frame must be one of physical"],
  [DUEL, { fights: 0 }, "fights must be from 1 to 1000000"],
  [DUEL, { first: "me" }, "first must be one of"],
  [DUEL, { onProgress: 1 }, "onProgress must be a function"],
])("bad input %# is refused by name", async (encounter, options, message) => {
  await expect(forecast(encounter, options)).rejects.toMatchObject({ name: "Refusal" });
  await expect(forecast(encounter, options)).rejects.toThrow(message);
});
