import { minBy } from "es-toolkit";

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
const AREA_ROOM = { x: 92, y: 64 };

export const distanceBetween = (one: Point, other: Point): number => Math.hypot(one.x - other.x, one.y - other.y);

/** The box that holds an Area at each of these points. */
export function boxAround(points: readonly Point[]): Box {
  const [xs, ys] = points.length ? [points.map(({ x }) => x), points.map(({ y }) => y)] : [[0], [0]];
  const [x, y] = [Math.min(...xs) - AREA_ROOM.x, Math.min(...ys) - AREA_ROOM.y];
  return { x, y, width: Math.max(...xs) + AREA_ROOM.x - x, height: Math.max(...ys) + AREA_ROOM.y - y };
}

/** A link's SVG path, and its middle. `lane` bends it aside, so that a door and a window can both be seen. */
export function curve(from: Point, to: Point, lane: number): { path: string; middle: Point } {
  const bend = (lane * 44) / (distanceBetween(from, to) || 1);
  const aside = (times: number): Point => ({
    x: Math.round((from.x + to.x) / 2 + (from.y - to.y) * bend * times),
    y: Math.round((from.y + to.y) / 2 + (to.x - from.x) * bend * times),
  });
  const control = aside(2);
  return { path: `M${from.x} ${from.y}Q${control.x} ${control.y} ${to.x} ${to.y}`, middle: aside(1) };
}

/** The id of the nearest Area that lies roughly in a direction, for the arrow keys. */
export function nearestInDirection(positions: Positions, from: Point, direction: Point): string | undefined {
  const ahead = ({ x, y }: Point) => (x - from.x) * direction.x + (y - from.y) * direction.y;
  const aside = ({ x, y }: Point) => Math.abs((x - from.x) * direction.y - (y - from.y) * direction.x);
  const candidates = [...positions].filter(([, to]) => ahead(to) > 0);
  return minBy(candidates, ([, to]) => ahead(to) + 2 * aside(to))?.[0];
}
