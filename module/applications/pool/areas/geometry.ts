import type { StoredMap } from "../../../games/pool/schema/map";

export interface Point {
  x: number;
  y: number;
}

/** Where the middle of each Area is drawn, by its id. */
export type Positions = ReadonlyMap<string, Point>;

export interface Box extends Point {
  width: number;
  height: number;
}

/** The room that an Area needs around its middle. The stylesheet draws it a little smaller. */
export const AREA_ROOM = { x: 92, y: 64 };

export const apart = (one: Point, other: Point): number => Math.hypot(one.x - other.x, one.y - other.y);

export function pinsOf({ areas, pins }: StoredMap): Map<string, Point> {
  const known = new Set(areas.map(({ id }) => id));
  return new Map(pins.filter(({ area }) => known.has(area)).map(({ area, x, y }) => [area, { x, y }]));
}

export function boxAround(points: readonly Point[]): Box {
  const [xs, ys] = points.length ? [points.map(({ x }) => x), points.map(({ y }) => y)] : [[0], [0]];
  const [x, y] = [Math.min(...xs) - AREA_ROOM.x, Math.min(...ys) - AREA_ROOM.y];
  return { x, y, width: Math.max(...xs) + AREA_ROOM.x - x, height: Math.max(...ys) + AREA_ROOM.y - y };
}

/** A link's SVG path, and its middle. `lane` bends it aside, so that a door and a window can both be seen. */
export function stroke(from: Point, to: Point, lane: number): { path: string; middle: Point } {
  const bend = (lane * 44) / (apart(from, to) || 1);
  const aside = (times: number): Point => ({
    x: Math.round((from.x + to.x) / 2 + (from.y - to.y) * bend * times),
    y: Math.round((from.y + to.y) / 2 + (to.x - from.x) * bend * times),
  });
  const control = aside(2);
  return { path: `M${from.x} ${from.y}Q${control.x} ${control.y} ${to.x} ${to.y}`, middle: aside(1) };
}

/** The id of the nearest Area that lies roughly in a direction, for the arrow keys. */
export function nextToward(positions: Positions, id: string, direction: Point): string | undefined {
  const from = positions.get(id);
  if (!from) return undefined;
  let best: { id: string; score: number } | undefined;
  for (const [other, to] of positions) {
    const [x, y] = [to.x - from.x, to.y - from.y];
    const ahead = x * direction.x + y * direction.y;
    const score = ahead + 2 * Math.abs(x * direction.y - y * direction.x);
    if (ahead > 0 && score < (best?.score ?? Infinity)) best = { id: other, score };
  }
  return best?.id;
}
