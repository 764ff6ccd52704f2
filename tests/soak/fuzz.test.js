import { expect, onTestFinished, test, vi } from "vitest";
import { MemoryGame } from "../support/memory-game.js";
import { seedsIn } from "../support/seeds.js";
import { soakInMemory } from "./memory-soak.js";

/** `FUZZ_SEEDS=100-900` tries more. */
const seeds = seedsIn(process.env.FUZZ_SEEDS ?? "0-6");

test.each(seeds)("150 random moves from seed %i keep every invariant, whenever the GM drops out", async (seed) => {
  const { failure, tally } = await soakInMemory(seed, 150);
  if (failure) expect.fail(failure);
  expect(Object.values(tally).reduce((sum, { counted }) => sum + counted, 0)).toBeGreaterThan(10);
});

test("the soak fails, with its seed and the fewest steps, when the referee lets anyone act for anyone", async () => {
  const { sender } = MemoryGame.prototype;
  const lenient = vi.spyOn(MemoryGame.prototype, "sender").mockImplementation(function (user) {
    return { ...sender.call(this, user), owns: () => true };
  });
  onTestFinished(() => lenient.mockRestore());
  const [setting, breach, ...steps] = (await soakInMemory(8, 150)).failure.split("\n");
  expect([setting, breach]).toEqual([expect.stringMatching(/^Seed 8/), expect.stringMatching(/^only owners act/)]);
  // The fight may have to begin first.
  expect(steps.length).toBeLessThan(3);
  expect(steps.at(-1)).toMatch(/"user":"player\d"/);
});
