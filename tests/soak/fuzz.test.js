import { expect, test } from "vitest";
import { ACTIONS } from "../../module/games/actions";
import { ALL_PROCEDURES } from "../../tools/soak/procedures.mjs";
import { soakInMemory } from "./memory-soak.js";

/** `FUZZ_SEEDS=100-900` tries more. */
const [first, last] = (process.env.FUZZ_SEEDS ?? "0-11").split("-").map(Number);
const seeds = Array.from({ length: last - first + 1 }, (_, at) => first + at);

test("the soak has a move for every procedure, and agrees on who may state it", () => {
  const known = Object.entries(ALL_PROCEDURES).map(([kind, [by]]) => `${kind} ${by}`);
  expect(known.sort()).toEqual([...ACTIONS.values()].map(({ kind, by }) => `${kind} ${by}`).sort());
});

test.each(seeds)("150 random moves from seed %i keep every invariant, whenever the GM drops out", async (seed) => {
  const { failure, tally } = await soakInMemory(seed, 150);
  if (failure) expect.fail(failure);
  expect(Object.values(tally).reduce((sum, { counted }) => sum + counted, 0)).toBeGreaterThan(10);
});
