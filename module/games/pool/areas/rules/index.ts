import { checkedMap, type LooseMap } from "./check";
import type { MoveMode } from "./map";
import { planMove } from "./move";
import { sightLine } from "./sight";

export type { LooseArea, LooseLink, LooseMap } from "./check";
export type { Area, AreaMap, Link, MoveMode } from "./map";

/** A5, P12: the Areas on the shortest line that visibility allows, both ends included. Null: cannot be seen. */
export function rangedDifficulty(map: LooseMap, from: string, to: string): number | null {
  const sight = sightLine(checkedMap(map), from, to);
  return sight.seen ? sight.difficulty : null;
}

/** A2-A4: the cheapest route for a movement roll, which crosses no shut link and no test. `path` holds both ends. */
export function route(
  map: LooseMap,
  from: string,
  to: string,
  mode: MoveMode = "foot",
): { path: string[]; cost: number } | null {
  const plan = planMove(checkedMap(map), from, to, { mode });
  return plan && !plan.obstacle ? { path: plan.path, cost: plan.cost } : null;
}

export { parseMap } from "./typed-map";
