import { expect, test } from "vitest";
import { findStall } from "../../module/applications/forecast/stall";
import { columnsOf, exampleOf, verdictOf } from "../../module/applications/forecast/verdict";
import { checkedRulings } from "../../module/games/schema";

test.each([
  [{ heroesWin: 1, fights: 11 }, "early"],
  [{ heroesWin: 1, fights: 50 }, "easy"],
  [{ heroesWin: 0.99 }, "walkover"],
  [{ heroesWin: 0.9 }, "easy"],
  [{ heroesWin: 0.89 }, "hard"],
  [{ heroesWin: 0.43 }, "even"],
  [{ heroesWin: 0.25 }, "deadly"],
  [{ heroesWin: 0 }, "hopeless"],
  [{ heroesWin: 0, undecided: 1 }, "stalemate"],
])("%o is %s", (figures, verdict) => {
  expect(verdictOf({ undecided: 0, fights: 2000, ...figures })).toBe(verdict);
});

test("a chart's columns hold every fight once, however long the longest", () => {
  const brief = (...args) => columnsOf(...args).map(({ from, to, share }) => [from, to, share]);
  expect(brief([0, 1, 3], 1, 3)).toEqual([
    [1, 1, 0.25],
    [2, 2, 0.75],
    [3, 3, 0],
  ]);
  expect(brief([0, 1, 1, 0, 0, 2], 1, 2)).toEqual([
    [1, 1, 0.25],
    [2, Infinity, 0.75],
  ]);
  const wide = brief([0, ...Array(50).fill(1)], 1, 50);
  expect([wide.length, wide[0], wide.at(-1)]).toEqual([6, [1, 9, 0.18], [46, 50, 0.1]]);
});

test("the best fight is the cheapest win, the worst the quickest defeat, and the typical one is of the usual winner", () => {
  const endings = [
    ["foes", 6, 2, 30],
    ["heroes", 2, 1, 10],
    ["heroes", 4, 1, 20],
    ["heroes", 6, 0, 10],
    [null, 50, 1, 1],
    ["foes", 3, 2, 1],
  ].map(([winner, rounds, heroesOut, count], index) => ({ winner, rounds, heroesOut, count, index }));
  for (const given of [endings, endings.toReversed()])
    expect(["best", "worst", "typical"].map((which) => exampleOf(given, which).index)).toEqual([3, 5, 2]);
});

/** Fights of 4 rounds, which take 6 more if the top face counts once, and one more with a rest of 9 days. */
const pace = async ({ pool }) => ({ rounds: { mean: (pool.topCountsTwice ? 4 : 10) + (pool.restDays === 9 ? 1 : 0) } });

test.each([
  [{}, undefined],
  [{ restDays: 9 }, undefined],
  [{ topCountsTwice: false }, ["topCountsTwice"]],
  // Six sides cannot be played with this target, so that ruling is not tried alone.
  [{ topCountsTwice: false, restDays: 9, sides: 10, target: 8 }, ["topCountsTwice"]],
])("the rulings %o stall because of %o", async (pool, causes) => {
  expect((await findStall("pool", checkedRulings({ pool }), pace))?.causes).toEqual(causes);
});
