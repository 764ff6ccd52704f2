import TinyQueue from "tinyqueue";
import { checkedChoice } from "../../../../engine/input";
import { text } from "../../../../engine/text";
import { areaOf, exits } from "./graph";
import { type AreaMap, type Link, MOVE_MODES, type MoveMode } from "./map";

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
  /** The whole way, both ends included, even past an obstacle. */
  path: string[];
  /** What a movement roll can cover: the whole way, or up to the obstacle. */
  legs: Leg[];
  /** Of `legs`. */
  cost: number;
  obstacle: Obstacle | null;
}

export interface Mover {
  mode?: MoveMode;
  /** The ids of the links that foes are blocking. */
  blocked?: readonly string[];
}

/** Each outweighs any sum of those below it: costs, obstacles that a roll gets past, and links that nothing opens. */
const OBSTACLE_WEIGHT = 1e6;
const SEALED_WEIGHT = 1e10;

export function obstacleKind(link: Link, blocked: ReadonlySet<string>): Obstacle["kind"] | null {
  if (link.shut) return "shut";
  if (blocked.has(link.id)) return "blocked";
  return link.test ? "test" : null;
}

function hindrance(link: Link, blocked: ReadonlySet<string>): number {
  if (link.shut && !link.opens) return SEALED_WEIGHT;
  return obstacleKind(link, blocked) ? OBSTACLE_WEIGHT : 0;
}

interface Arrival {
  at: string;
  weight: number;
  /** How many were found before it. */
  order: number;
  by: { leg: Leg; after: Arrival } | null;
}

/** Dijkstra's search. Of equal routes it keeps the first that it finds, so the order of the links decides. */
function lightestLegs(
  map: AreaMap,
  from: string,
  to: string,
  mode: MoveMode,
  blocked: ReadonlySet<string>,
): Leg[] | null {
  const waysOut = exits(map, (link) => link.move);
  const lightest = new Map([[from, 0]]);
  const waiting = new TinyQueue<Arrival>([], (a, b) => a.weight - b.weight || a.order - b.order);
  let order = 0;
  for (let here: Arrival | undefined = { at: from, weight: 0, order, by: null }; here; here = waiting.pop()) {
    if (here.at === to) return legsOf(here);
    if (here.weight !== lightest.get(here.at)) continue;
    for (const { link, into } of waysOut(here.at)) {
      const cost = into.cost[mode] + link.extraCost;
      const weight = here.weight + cost + hindrance(link, blocked);
      if (weight >= (lightest.get(into.id) ?? Infinity)) continue;
      lightest.set(into.id, weight);
      waiting.push({
        at: into.id,
        weight,
        order: ++order,
        by: { leg: { link, from: here.at, to: into.id, cost }, after: here },
      });
    }
  }
  return null;
}

function legsOf(arrival: Arrival): Leg[] {
  const legs = [];
  for (let { by } = arrival; by; by = by.after.by) legs.push(by.leg);
  return legs.reverse();
}

/**
 * A2-A4: the cheapest route with no obstacle. Failing that, the one with the fewest, as far as its first.
 * Null when no links lead there at all.
 */
export function planMove(
  map: AreaMap,
  from: string,
  to: string,
  { mode = "foot", blocked = [] }: Mover = {},
): MovePlan | null {
  checkedChoice(text("PNP.Term.MoveMode"), mode, MOVE_MODES);
  const held = new Set(blocked);
  const whole = lightestLegs(map, areaOf(map, from).id, areaOf(map, to).id, mode, held);
  if (!whole) return null;

  const plan: MovePlan = { path: [from, ...whole.map((leg) => leg.to)], legs: [], cost: 0, obstacle: null };
  for (const leg of whole) {
    const kind = obstacleKind(leg.link, held);
    if (kind) return { ...plan, obstacle: { kind, link: leg.link, from: leg.from, to: leg.to } };
    plan.legs.push(leg);
    plan.cost += leg.cost;
  }
  return plan;
}

/** A2: the legs that these successes pay for, in order. The mover ends at the last one's `to`, or stays put. */
export function legsReached(legs: readonly Leg[], successes: number): Leg[] {
  let spent = 0;
  return legs.filter((leg) => (spent += leg.cost) <= successes);
}
