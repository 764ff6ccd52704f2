import { sumBy, takeWhile } from "es-toolkit";
import TinyQueue from "tinyqueue";
import { checkedChoice } from "../../../../engine/input";
import { text } from "../../../../engine/text";
import { appliesAt, knownHazards } from "./contents";
import { type Area, type AreaMap, areaOf, exits, type Link, MOVE_MODES, type MoveMode, otherEnd } from "./map";

/** One step of a move, between Areas given by id. */
export interface Leg {
  link: Link;
  from: string;
  to: string;
  /** A3, A4: the successes to enter, with the link's extra cost. */
  cost: number;
}

/** A4: a link that a movement roll cannot cross. */
export interface Obstacle extends Omit<Leg, "cost"> {
  kind: "shut" | "blocked" | "test";
}

export interface MovePlan {
  /** The ids of the Areas on the whole route, both ends included, even past an obstacle. */
  path: string[];
  /** What a movement roll can cover: the whole route, or up to the obstacle. */
  legs: Leg[];
  /** The cost of `legs`. */
  cost: number;
  obstacle: Obstacle | null;
}

/** Route weights. Any detour is better than an obstacle, and any obstacles are better than a link that nothing opens. */
const OBSTACLE_WEIGHT = 1e6;
const SEALED_WEIGHT = 1e10;
/** A7: a known hazard only decides between routes of the same cost. A power of two keeps the sums exact. */
const HAZARD_WEIGHT = 2 ** -10;

const hazardWeight = (area: Area): number =>
  knownHazards(area).some((hazard) => appliesAt("enter", hazard)) ? HAZARD_WEIGHT : 0;

/** A4: the first obstacle that a mover meets on a link. `blocked` holds the ids of the links that foes block. */
export function firstObstacle(link: Link, from: string, blocked: ReadonlySet<string>): Obstacle | null {
  const kind = link.shut ? "shut" : blocked.has(link.id) ? "blocked" : link.test && "test";
  return kind && { kind, link, from, to: otherEnd(link, from) };
}

function weightOf({ link, from, cost }: Leg, blocked: ReadonlySet<string>): number {
  if (link.shut && !link.opens) return cost + SEALED_WEIGHT;
  return firstObstacle(link, from, blocked) ? cost + OBSTACLE_WEIGHT : cost;
}

/** Dijkstra's search. Of equal routes it keeps the first that it finds, so the order of the links decides. */
function bestRoute(map: AreaMap, from: string, to: string, mode: MoveMode, blocked: ReadonlySet<string>): Leg[] | null {
  const exitsOf = exits(map, (link) => link.move);
  const weights = new Map([[from, 0]]);
  const legInto = new Map<string, Leg>();
  let order = 0;
  const queue = new TinyQueue([{ id: from, weight: 0, order }], (a, b) => a.weight - b.weight || a.order - b.order);
  for (let here = queue.pop(); here && here.id !== to; here = queue.pop()) {
    if (here.weight !== weights.get(here.id)) continue;
    for (const { link, into } of exitsOf(here.id)) {
      const leg = { link, from: here.id, to: into.id, cost: into.cost[mode] + link.extraCost };
      const weight = here.weight + weightOf(leg, blocked) + hazardWeight(into);
      if (weight >= (weights.get(into.id) ?? Infinity)) continue;
      weights.set(into.id, weight);
      legInto.set(into.id, leg);
      queue.push({ id: into.id, weight, order: ++order });
    }
  }
  if (!weights.has(to)) return null;
  const legs = [];
  for (let leg = legInto.get(to); leg; leg = legInto.get(leg.from)) legs.push(leg);
  return legs.reverse();
}

/** A2-A4: plans the cheapest route with the fewest obstacles. Null when no links lead there at all. */
export function planMove(
  map: AreaMap,
  from: string,
  to: string,
  { mode = "foot", blocked = new Set() }: { mode?: MoveMode; blocked?: ReadonlySet<string> } = {},
): MovePlan | null {
  checkedChoice(text("PNP.Term.MoveMode"), mode, MOVE_MODES);
  const route = bestRoute(map, areaOf(map, from).id, areaOf(map, to).id, mode, blocked);
  if (!route) return null;
  const obstacles = route.map((leg) => firstObstacle(leg.link, leg.from, blocked));
  const legs = takeWhile(route, (_, index) => !obstacles[index]);
  const path = [from, ...route.map((leg) => leg.to)];
  return { path, legs, cost: sumBy(legs, (leg) => leg.cost), obstacle: obstacles[legs.length] ?? null };
}

/** A2: the legs that these successes pay for, in order. The mover ends at the last one's `to`, or stays put. */
export function legsReached(legs: readonly Leg[], successes: number): Leg[] {
  let spent = 0;
  return legs.filter((leg) => (spent += leg.cost) <= successes);
}
