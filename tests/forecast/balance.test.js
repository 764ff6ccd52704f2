import fc from "fast-check";
import { sum } from "es-toolkit";
import { expect, test } from "vitest";
import { balance, castOfSize } from "../../module/applications/forecast/balance";
import { fightRandom } from "../../module/sim/random";

const [leader, some] = [{ count: 1, isLeader: true }, (count) => ({ count, isLeader: false })];

test.each([
  [[leader, some(4), some(2)], 1, [1, 0, 0]],
  [[leader, some(4), some(2)], 4, [1, 2, 1]],
  [[leader, some(4), some(2)], 13, [1, 8, 4]],
  [[some(3), leader, leader], 1, [0, 1, 0]],
  [[leader, leader], 4, [2, 2]],
  [[leader, some(0), some(2)], 5, [1, 0, 4]],
  [[{ count: 0, isLeader: true }, some(0)], 3, [0, 3]],
  [[leader, some(0)], 3, [1, 2]],
  [[{ count: 0, isLeader: true }], 2, [2]],
])("a cast keeps its leaders and its proportions: %#", (kinds, size, counts) => {
  expect(castOfSize(kinds, size)).toEqual(counts);
});

const anyKinds = fc.array(fc.oneof(fc.constant(leader), fc.integer({ min: 1, max: 12 }).map(some)), {
  minLength: 1,
  maxLength: 5,
});

test("each cast is the one before and one more, and the present one is among them", () => {
  const property = fc.property(anyKinds, fc.integer({ min: 1, max: 60 }), (kinds, size) => {
    const now = kinds.map(({ count }) => count);
    expect(castOfSize(kinds, sum(now))).toEqual(now);
    const [smaller, larger] = [castOfSize(kinds, size), castOfSize(kinds, size + 1)];
    expect(larger.map((count, at) => count - smaller[at]).filter(Boolean)).toEqual([1]);
  });
  fc.assert(property, { seed: 1 });
});

test("the search finds what trying every size would, in a few tries and with no needlessly large cast", async () => {
  const targets = fc.constantFrom(0.95, 0.5, 0.25);
  const property = fc.asyncProperty(
    anyKinds,
    fc.integer({ min: -3, max: 70 }),
    targets,
    async (kinds, even, target) => {
      const chanceAt = (size) => 1 / (1 + Math.exp((size - even) / 3));
      const tried = [];
      const counts = await balance(kinds, target, 60, async (each) => tried.push(sum(each)) && chanceAt(sum(each)));
      const errors = Array.from({ length: 60 }, (_, at) => Math.abs(chanceAt(at + 1) - target));
      expect(sum(counts)).toBe(errors.indexOf(Math.min(...errors)) + 1);
      expect(new Set(tried).size).toBeLessThan(16);
      expect(Math.max(...tried)).toBeLessThanOrEqual(Math.max(tried[0], Math.ceil(1.5 * sum(counts))));
    },
  );
  await fc.assert(property, { seed: 1 });
});

test("with the luck of real fights, it is at most one foe off, and spends few fights on casts that are far off", async () => {
  const chanceAt = (size) => 1 / (1 + Math.exp((size - 12) / 2));
  for (let trial = 0; trial < 40; trial++) {
    const played = new Map();
    const counts = await balance([leader, some(2)], 0.5, 60, async (each, fights, seed) => {
      const [size, random] = [sum(each), fightRandom(seed, 100 * trial + sum(each))];
      played.set(size, (played.get(size) ?? 0) + fights);
      return Array.from({ length: fights }, random).filter((luck) => luck < chanceAt(size)).length / fights;
    });
    expect([Math.abs(sum(counts) - 12) <= 1, played.get(3)]).toEqual([true, 25]);
  }
});
