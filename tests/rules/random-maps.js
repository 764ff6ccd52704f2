import fc from "fast-check";

const mostly = (usual, other) => fc.oneof({ weight: 4, arbitrary: fc.constant(usual) }, other);
const cost = fc.integer({ min: 1, max: 4 });
const visibility = fc.integer({ min: 0, max: 4 });
const SQUEEZE = { trait: "finesse", difficulty: 2 };

const area = fc.record({ cost: fc.record({ foot: cost, flight: cost }), visibility: mostly(null, visibility) });
const obstacle = mostly(
  {},
  fc.constantFrom({ extraCost: 1 }, { extraCost: 5 }, { test: SQUEEZE }, { shut: true, opens: SQUEEZE }),
);
const link = fc.record({
  one: fc.nat(99),
  step: fc.nat(99),
  move: mostly(true, fc.boolean()),
  sight: mostly(true, fc.boolean()),
  obstacle,
});

/** Maps small enough for `allPaths`, in the shape that a script may give. */
export const randomMap = fc
  .tuple(
    fc.array(area, { minLength: 2, maxLength: 8 }),
    fc.array(link, { minLength: 1, maxLength: 13, size: "max" }),
    mostly(null, visibility),
  )
  .map(([areas, links, limit]) => ({
    areas: areas.map((each, index) => ({ id: `n${index}`, ...each })),
    links: links.map(({ one, step, move, sight, obstacle: extra }) => {
      const from = one % areas.length;
      return {
        from: `n${from}`,
        to: `n${(from + 1 + (step % (areas.length - 1))) % areas.length}`,
        move,
        sight,
        ...extra,
      };
    }),
    visibility: limit,
  }));

/** Brute force: every path between two Areas that enters none twice, as its Areas and its links. */
export function allPaths(map, from, to, way = { areas: [], links: [] }) {
  const areas = [...way.areas, map.areas.find(({ id }) => id === from)];
  if (from === to) return [{ areas, links: way.links }];
  return map.links.flatMap((each) => {
    const next = (each.from === from && each.to) || (each.to === from && each.from);
    if (!next || areas.some(({ id }) => id === next)) return [];
    return allPaths(map, next, to, { areas, links: [...way.links, each] });
  });
}
