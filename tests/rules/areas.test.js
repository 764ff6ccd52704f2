import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkedMap } from "../../module/games/pool/areas/rules/check";
import { legsReached, planMove } from "../../module/games/pool/areas/rules/move";
import { sightLine } from "../../module/games/pool/areas/rules/sight";
import { areas, Refusal } from "../../module/games/rules";
import { allPaths, randomMap } from "./random-maps";

/** `mapOf("ab bc", { b: {...}, bc: {...} })`: one letter to an Area, and two to a link. */
function mapOf(pairs, details = {}) {
  return checkedMap({
    areas: [...new Set(pairs.replaceAll(" ", ""))].map((id) => ({ id, ...details[id] })),
    links: pairs
      .split(" ")
      .filter((id) => id[1])
      .map((id) => ({ id, from: id[0], to: id[1], ...details[id] })),
    visibility: details.visibility,
  });
}

const SQUEEZE = { trait: "finesse", difficulty: 2 };
const least = (numbers) => (numbers.length ? Math.min(...numbers) : null);
const onRandomMaps = (check) =>
  fc.assert(
    fc.property(randomMap, (map) => map.areas.forEach(({ id }) => check(map, "n0", id))),
    { seed: 4, numRuns: 400 },
  );

describe("sight", () => {
  test("A1: a link lets through movement, sight or both, in both directions", () => {
    const map = mapOf("ab ac", { ab: { move: false }, ac: { sight: false } });
    expect([areas.rangedDifficulty(map, "b", "a"), areas.route(map, "b", "a")]).toEqual([2, null]);
    expect([areas.rangedDifficulty(map, "c", "a"), areas.route(map, "c", "a")?.cost]).toEqual([null, 1]);
  });

  test("P12, A5: difficulty counts Areas, both ends included, whatever they cost to enter", () => {
    const map = mapOf("ab bc", { b: { cost: { foot: 3 } }, bc: { extraCost: 2 } });
    expect([..."abc"].map((to) => areas.rangedDifficulty(map, "a", to))).toEqual([1, 2, 3]);
  });

  test("A5: visibility is the most links, for the fight or for any Area on the line", () => {
    for (const details of [
      { visibility: 1 },
      { a: { visibility: 1 } },
      { b: { visibility: 1 } },
      { c: { visibility: 1 } },
    ]) {
      expect([..."abc"].map((to) => areas.rangedDifficulty(mapOf("ab bc", details), "a", to))).toEqual([1, 2, null]);
    }
    expect([..."ab"].map((to) => areas.rangedDifficulty(mapOf("ab", { visibility: 0 }), "a", to))).toEqual([1, null]);
  });

  test("A5: a longer clear line beats a shorter foggy one", () => {
    const map = mapOf("af fz ab bc cz", { f: { visibility: 1 } });
    expect(sightLine(map, "a", "z")).toMatchObject({ range: 4, line: [..."abcz"].map((id) => ({ id })) });
  });

  test("A4, A5: a missing line of sight and low visibility give different reasons", () => {
    expect(sightLine(mapOf("ab", { ab: { shut: true } }), "a", "b").whyNot).toBe("PNP.Bad.NoSightLine");
    expect(sightLine(mapOf("ab", { visibility: 0 }), "a", "b").whyNot).toBe("PNP.Bad.BeyondVisibility");
  });

  test("A5: ranges agree with brute force on random maps", () => {
    onRandomMaps((map, from, to) => {
      const clear = allPaths(map, from, to)
        .filter(({ links }) => links.every((link) => link.sight && !link.shut))
        .filter((way) =>
          [map, ...way.areas].every(({ visibility }) => visibility === null || visibility >= way.links.length),
        );
      expect(areas.rangedDifficulty(map, from, to)).toBe(least(clear.map((way) => way.areas.length)));
    });
  });
});

describe("moving", () => {
  const reached = (plan, successes) =>
    legsReached(plan.legs, successes)
      .map((leg) => leg.to)
      .join("");

  test("A2: each success is one Area, and staying put is free", () => {
    const map = mapOf("ab bc cd");
    expect([0, 2, 9].map((successes) => reached(planMove(map, "a", "d"), successes))).toEqual(["", "bc", "bcd"]);
    expect(areas.route(map, "a", "a")).toEqual({ path: ["a"], cost: 0 });
  });

  test("A3 example: 3 successes enter one of two oily Areas on foot, and both in flight", () => {
    const map = mapOf("ab bc", { b: { cost: { foot: 2 } }, c: { cost: { foot: 2 } } });
    expect(["foot", "flight"].map((mode) => reached(planMove(map, "a", "c", { mode }), 3))).toEqual(["b", "bc"]);
  });

  test("A4: an extra cost is paid, unless the way round is cheaper", () => {
    expect(areas.route(mapOf("ab", { ab: { extraCost: 2 } }), "a", "b")).toEqual({ path: [..."ab"], cost: 3 });
    expect(areas.route(mapOf("ab ac cb", { ab: { extraCost: 2 } }), "a", "b")).toEqual({ path: [..."acb"], cost: 2 });
  });

  test.each([
    ["test", { test: SQUEEZE }, []],
    ["shut", { shut: true, test: SQUEEZE }, ["bc"]],
    ["blocked", { test: SQUEEZE }, ["bc"]],
  ])("A4: a move goes round a %s link, or else up to it", (kind, bc, blockedIds) => {
    const blocked = new Set(blockedIds);
    expect(planMove(mapOf("ab bc cd ax xd", { bc, x: { cost: { foot: 50 } } }), "a", "d", { blocked }).path).toEqual([
      ..."axd",
    ]);
    const plan = planMove(mapOf("ab bc cd", { bc }), "a", "d", { blocked });
    expect(plan).toMatchObject({
      path: [..."abcd"],
      cost: 1,
      obstacle: { kind, from: "b", to: "c", link: { id: "bc" } },
    });
    expect(reached(plan, 9)).toBe("b");
  });

  test("A4: two tests are a better way than a link that nothing opens", () => {
    const map = mapOf("az ab bz", { az: { shut: true }, ab: { test: SQUEEZE }, bz: { test: SQUEEZE } });
    expect(planMove(map, "a", "z").path).toEqual([..."abz"]);
  });

  test("equal routes go by the order of the links", () => {
    expect(areas.route(mapOf("ab ac bz cz"), "a", "z").path).toEqual([..."abz"]);
    expect(areas.route(mapOf("ac ab bz cz"), "a", "z").path).toEqual([..."acz"]);
  });

  test.each(["foot", "flight", "swimming"])("A2-A4: routes by %s agree with brute force on random maps", (mode) => {
    const costOf = (way) =>
      way.links.reduce((sum, link, at) => sum + (link.extraCost ?? 0) + (way.areas[at + 1].cost[mode] ?? 1), 0);
    onRandomMaps((map, from, to) => {
      const open = allPaths(map, from, to).filter(({ links }) =>
        links.every((link) => link.move && !link.shut && !link.test),
      );
      const cost = least(open.map(costOf));
      const cheapest = open
        .filter((way) => costOf(way) === cost)
        .map((way) => ({ path: way.areas.map(({ id }) => id), cost }));
      expect(cost === null ? [null] : cheapest).toContainEqual(areas.route(map, from, to, mode));
    });
  });
});

describe("checking a map", () => {
  const two = [{ id: "a" }, { id: "b" }];
  const linked = (link) => ({ areas: two, links: [{ from: "a", to: "b", ...link }] });

  test("500 Areas and 5,000 links work", () => {
    const map = {
      areas: Array.from({ length: 500 }, (_, index) => ({ id: `n${index}` })),
      links: Array.from({ length: 5000 }, (_, index) => ({ from: `n${index % 499}`, to: `n${(index % 499) + 1}` })),
    };
    expect([areas.route(map, "n0", "n499").cost, areas.rangedDifficulty(map, "n0", "n499")]).toEqual([499, 500]);
  });

  test("ids such as __proto__ are ordinary", () => {
    const map = {
      areas: [{ id: "__proto__" }, { id: "constructor" }],
      links: [{ from: "__proto__", to: "constructor" }],
    };
    expect(areas.route(map, "constructor", "__proto__").cost).toBe(1);
  });

  test.each([
    ["The map must be given", undefined],
    ["The map’s Areas must be a list", { areas: {} }],
    ["at most 500 Areas", { areas: new Array(501) }],
    ["at most 5000 links", { areas: two, links: new Array(5001) }],
    ["Area 2 of the map: An Area must be an object", { areas: [{ id: "a" }, null] }],
    ["Area 1 of the map: The cost to enter must be from 1", { areas: [{ id: "a", cost: { foot: -1 } }] }],
    ["“a” is used twice", { areas: [{ id: "a" }, { id: "a" }] }],
    ["Visibility must be from 0", { areas: two, visibility: -1 }],
    ["no Area “b”", { areas: [{ id: "a" }] }],
    ["Link 1 of the map: The map has no Area “c”", linked({ to: "c" })],
    ["linked to itself", linked({ to: "a" })],
    ["“sight” must be true or false", linked({ sight: "no" })],
    ["extra cost or a test", linked({ extraCost: 1, test: SQUEEZE })],
  ])("refuses a bad map: %s", (message, map) => {
    for (const ask of [areas.route, areas.rangedDifficulty]) {
      expect(() => ask(map, "a", "b")).toThrow(Refusal);
      expect(() => ask(map, "a", "b")).toThrow(message);
    }
  });

  test("refuses an unknown way of moving", () => {
    expect(() => areas.route(linked(), "a", "b", "burrowing")).toThrow("one of foot, flight, swimming");
  });
});
