import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkedMap } from "../../module/games/pool/areas/rules/check";
import {
  addArea,
  addLink,
  removeArea,
  removeLink,
  updateArea,
  updateLink,
} from "../../module/games/pool/areas/rules/edit";
import { neighbours, withoutHiddenAreas } from "../../module/games/pool/areas/rules/map";
import { dissolveArea, splitLink } from "../../module/games/pool/areas/rules/split";
import { areas } from "../../module/games/rules";
import { randomMap } from "./random-maps";

function frozen(value) {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

const inn = frozen(
  checkedMap({
    areas: [{ id: "hall" }, { id: "room", cost: { flight: 3 } }, { id: "alley" }],
    links: [
      { id: "door", from: "hall", to: "room", name: "Barricade", extraCost: 2 },
      { id: "window", from: "room", to: "alley" },
    ],
  }),
);
const split = (obstacleSide) => frozen(splitLink(inn, "door", { id: "doorway", name: "Doorway", obstacleSide }));
const ids = (parts) => parts.map(({ id }) => id);

describe("editing a map", () => {
  test("a new Area and link get ids and defaults", () => {
    const map = addLink(addArea(addArea(inn, { name: "Cellar" }), { name: "Attic" }), { from: "hall", to: "a2" });
    expect(ids(map.areas).slice(3)).toEqual(["a1", "a2"]);
    expect(map.links.at(-1)).toMatchObject({ id: "l1", move: true, sight: true, extraCost: 0, shut: false });
    expect(ids(neighbours(map, "hall"))).toEqual(["room", "a2"]);
  });

  test("an update changes only what it names", () => {
    const [, room] = updateArea(inn, "room", { name: "Parlour", cost: { foot: 2 } }).areas;
    expect(room).toEqual({ ...inn.areas[1], name: "Parlour", cost: { foot: 2, flight: 3, swimming: 1 } });
    expect(updateLink(inn, "door", { shut: true }).links).toEqual([{ ...inn.links[0], shut: true }, inn.links[1]]);
  });

  test("removing an Area removes its links", () => {
    expect(ids(removeArea(inn, "alley").links)).toEqual(["door"]);
    expect(ids(removeLink(inn, "door").links)).toEqual(["window"]);
  });

  test("a player's map has no trace of a hidden Area", () => {
    const shown = withoutHiddenAreas(updateArea(split("room"), "hall", { hidden: true }));
    expect(ids(shown.areas)).toEqual(["room", "alley", "doorway"]);
    expect(ids(shown.links)).toEqual(["door", "window"]);
    expect(JSON.stringify(shown)).not.toContain("hall");
  });

  const full = checkedMap({ areas: Array.from({ length: 500 }, (_, index) => ({ id: `n${index}` })) });
  test.each([
    ["cannot be blank", () => addArea(inn, { name: " " })],
    ["The name cannot be blank", () => addArea(inn, {})],
    ["used twice", () => addArea(inn, { id: "hall", name: "Hall" })],
    ["at most 500 Areas", () => addArea(full, { name: "One more" })],
    ["no Area “moon”", () => addLink(inn, { from: "hall", to: "moon" })],
    ["not on the map", () => updateLink(inn, "gate", {})],
    ["one of the link’s two ends", () => split("alley")],
    ["not split from a link", () => dissolveArea(inn, "room")],
  ])("refuses a bad edit: %s", (message, edit) => {
    expect(edit).toThrow(message);
  });
});

describe("splitting and dissolving", () => {
  test("A5, A6 example: the shot is 2, then 3 across the doorway, then 2 again", () => {
    const maps = [inn, split("room"), dissolveArea(split("room"), "doorway")];
    expect(maps.map((map) => areas.rangedDifficulty(map, "hall", "room"))).toEqual([2, 3, 2]);
  });

  test("A6: the obstacle stays on the side that the GM picks", () => {
    const costs = (map) => ["hall", "room"].map((to) => areas.route(map, "doorway", to).cost);
    expect([costs(split("hall")), costs(split("room"))]).toEqual([
      [3, 1],
      [1, 3],
    ]);
  });

  test("A6: an obstacle cleared in the meantime stays cleared", () => {
    const map = dissolveArea(updateLink(split("room"), "door", { extraCost: 0 }), "doorway");
    expect(map.links).toEqual([{ ...inn.links[0], extraCost: 0 }, inn.links[1]]);
  });

  test("A6: the old link comes back even if a half was removed", () => {
    expect(areas.route(dissolveArea(removeLink(split("room"), "door"), "doorway"), "hall", "room").cost).toBe(3);
  });

  test("A6: no link is restored to a deleted neighbour, or to a new Area added after it", () => {
    const map = splitLink(areas.parseMap("Hall - Room\nAttic - Hall"), "l2", { id: "stairs", name: "Stairs" });
    const dissolved = dissolveArea(addArea(removeArea(map, "a3"), { name: "Shed" }), "stairs");
    expect(dissolved.links).toEqual([map.links[0]]);
  });

  test("A6: nested splits, dissolved in any order, give back the map", () => {
    const splits = fc.array(fc.tuple(fc.nat(99), fc.constantFrom("from", "to"), fc.nat(99)), { maxLength: 8 });
    const restores = fc.property(randomMap, splits, (given, steps) => {
      const start = frozen(checkedMap({ ...given, links: given.links.slice(0, 4) }));
      let map = start;
      for (const [index, [pick, side]] of steps.entries()) {
        const link = map.links[pick % map.links.length];
        map = frozen(splitLink(map, link.id, { id: `s${index}`, name: "Melee", obstacleSide: link[side] }));
      }
      for (const index of [...steps.keys()].sort((one, other) => steps[one][2] - steps[other][2])) {
        map = checkedMap(dissolveArea(map, `s${index}`));
      }
      expect(map).toEqual(start);
    });
    fc.assert(restores, { seed: 6, numRuns: 400 });
  });
});
