import { describe, expect, test } from "vitest";
import { layOut } from "../../module/applications/pool/areas/layout";
import { splitLink } from "../../module/games/pool/areas/rules/split";
import { parseMap } from "../../module/games/pool/areas/rules/typed-map";

const INN =
  "Common room - Hall - Room - Alley - Street - Common room\nHall - Stairs - Attic\nKitchen - Common room\nWell";

/** The pairs of Areas whose boxes, as the stylesheet draws them, would overlap. */
function overlaps(positions) {
  const all = [...positions];
  return all.flatMap(([one, a], index) =>
    all
      .slice(index + 1)
      .flatMap(([other, b]) => (Math.abs(a.x - b.x) < 168 && Math.abs(a.y - b.y) < 76 ? [[one, other]] : [])),
  );
}

describe("the layout", () => {
  test("gives every Area room, and every user the same picture", () => {
    const map = parseMap(INN);
    const positions = layOut(map, new Map());
    expect(positions.size).toBe(9);
    expect(overlaps(positions)).toEqual([]);
    expect(layOut(parseMap(INN), new Map())).toEqual(positions);
  });

  test("moves nothing when an Area is added or a link is split", () => {
    let map = parseMap("Room - Hall");
    let positions = layOut(map, new Map());
    const edits = [
      (each) => splitLink(each, "l1", { name: "Doorway" }),
      ...INN.split("\n").map((line) => (each) => parseMap(line, each)),
    ];
    for (const edit of edits) {
      const before = positions;
      map = edit(map);
      positions = layOut(map, before);
      for (const [id, point] of before) expect(positions.get(id)).toEqual(point);
      expect(overlaps(positions)).toEqual([]);
    }
  });

  test("finds room for 500 Areas", () => {
    const lines = Array.from({ length: 499 }, (_, n) => `A${n + 1} - A${Math.floor(n / 3)}`);
    expect(overlaps(layOut(parseMap(lines.join("\n")), new Map()))).toEqual([]);
  });
});
