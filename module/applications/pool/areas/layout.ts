import { forceCollide, forceLink, forceManyBody, forceSimulation } from "d3-force";
import { clamp, meanBy, range, sumBy, uniq } from "es-toolkit";
import { type AreaMap, exits } from "../../../games/pool/areas/rules/map";
import { MAX_COORDINATE } from "../../../games/pool/schema/map";
import { boxAround, distanceBetween, type Point, type Positions } from "./geometry";

/** Areas are wider than they are tall, so they are laid out as circles on a map that is squeezed sideways. */
const STRETCH = 1.7;
const LINK_LENGTH = 185;
const RADIUS = 68;
/** A map this small is laid out several times over, and the clearest is kept. */
const SMALL = 30;
const TRIES = 12;

interface Node extends Point {
  id: string;
  fx?: number;
  fy?: number;
}

/** How one try differs from the next: where its ring starts, and whether it curls a long chain up to suit the window. */
interface Variation {
  turn: number;
  curl: boolean;
}

/** The least crowded point on a ring around an Area's neighbours. */
function freePointNear(near: readonly Point[], taken: readonly Point[], { turn, curl }: Variation): Point {
  const middle = { x: meanBy(near, ({ x }) => x), y: meanBy(near, ({ y }) => y) };
  const radius = near.length > 1 ? 1.6 * RADIUS : LINK_LENGTH;
  const penalty = (gap: number) => (RADIUS / (1 + gap)) ** 3 + (curl ? (0.03 * gap) / LINK_LENGTH : 0);
  const ring = range(12).map((step) => {
    const angle = turn + (step * Math.PI) / 6;
    const point = { x: middle.x + radius * Math.cos(angle), y: middle.y + radius * Math.sin(angle) };
    return { point, crowding: sumBy(taken, (other) => penalty(distanceBetween(point, other))) };
  });
  return ring.reduce((best, each) => (each.crowding < best.crowding - 1e-9 ? each : best)).point;
}

/** A first guess that grows outwards from the pinned Areas. Forces alone would leave links tangled. */
function initialNodes(map: AreaMap, pins: Positions, variation: Variation): Node[] {
  const exitsOf = exits(map, () => true);
  const nodes = new Map<string, Node>();
  for (const [id, { x, y }] of pins) nodes.set(id, { id, x: x / STRETCH, y, fx: x / STRETCH, fy: y });
  const grow = (queue: string[]) => {
    for (const at of queue) {
      for (const { id } of exitsOf(at).map(({ into }) => into)) {
        if (nodes.has(id)) continue;
        const near = uniq(exitsOf(id).flatMap(({ into }) => nodes.get(into.id) ?? []));
        nodes.set(id, { id, ...freePointNear(near, [...nodes.values()], variation) });
        queue.push(id);
      }
    }
  };
  grow([...nodes.keys()]);
  for (const { id } of map.areas) {
    if (nodes.has(id)) continue;
    nodes.set(id, { id, ...firstFree([...nodes.values()]) });
    grow([id]);
  }
  return [...nodes.values()];
}

/** For an Area with no links yet: the first point of a spiral from the origin that is well clear of the rest. */
function firstFree(taken: readonly Point[]): Point {
  const goldenAngle = Math.PI * (3 - Math.sqrt(5));
  for (let step = taken.length; ; step++) {
    const [radius, angle] = [1.5 * RADIUS * Math.sqrt(step), step * goldenAngle];
    const point = { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
    if (taken.every((other) => distanceBetween(point, other) > 2 * RADIUS)) return point;
  }
}

const toCoordinate = (value: number) => clamp(Math.round(value), -MAX_COORDINATE, MAX_COORDINATE) || 0;

function simulate(map: AreaMap, pins: Positions, variation: Variation): Positions {
  const nodes = initialNodes(map, pins, variation);
  const links = map.links.map(({ from, to }) => ({ source: from, target: to }));
  const ticks = nodes.length > SMALL ? 120 : 200;
  const springs = forceLink<Node, (typeof links)[number]>(links).id(({ id }) => id);
  const spread = forceManyBody().strength(-500);
  forceSimulation(nodes)
    .stop()
    .alphaDecay(1 - 0.005 ** (1 / ticks))
    .force("links", springs.distance(LINK_LENGTH - 20))
    .force("spread", spread.distanceMax(2 * LINK_LENGTH))
    .force("room", forceCollide(RADIUS).iterations(3))
    .tick(ticks);
  return new Map(
    nodes.map(({ id, x, y }) => [id, pins.get(id) ?? { x: toCoordinate(x * STRETCH), y: toCoordinate(y) }]),
  );
}

function countCrossings(map: AreaMap, positions: Positions): number {
  const lines = map.links.flatMap(({ from, to }) => {
    const [a, b] = [positions.get(from), positions.get(to)];
    return a && b ? { a, b } : [];
  });
  const side = (a: Point, b: Point, c: Point) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
  type Line = (typeof lines)[number];
  const separates = ({ a, b }: Line, other: Line) => side(a, b, other.a) * side(a, b, other.b) < 0;
  return lines.flatMap((one) => lines.filter((other) => separates(one, other) && separates(other, one))).length;
}

/** Finds a place for every Area that has no pin, and moves none that has. Every user gets the same result. */
export function layOut(map: AreaMap, pins: Positions): Positions {
  if (map.areas.length > SMALL || map.links.length > 3 * SMALL) return simulate(map, pins, { turn: 0, curl: false });
  const tries = range(TRIES).map((index) => {
    const positions = simulate(map, pins, { turn: (index * 2 * Math.PI) / (TRIES + 1), curl: index % 2 === 1 });
    const { width, height } = boxAround([...positions.values()]);
    return { positions, flaws: countCrossings(map, positions) * 1e4 + Math.max(width, height * 1.3) };
  });
  return tries.reduce((best, each) => (each.flaws < best.flaws - 1 ? each : best)).positions;
}
