import { checkedMap, type LooseMap } from "./check";
import type { Contents } from "./contents";
import type { Area as StoredArea, AreaMap as StoredMap, MoveMode } from "./map";
import { planMove } from "./move";
import { sightLine } from "./sight";

export type { LooseArea, LooseLink, LooseMap } from "./check";
export type { AreaEffect, AreaHazard } from "./contents";
export type { Link, MoveMode } from "./map";

/** A program may build an Area that has no `effects` or `hazards`. */
export type Area = Omit<StoredArea, keyof Contents> & Partial<Contents>;
export type AreaMap = Omit<StoredMap, "areas"> & { areas: Area[] };

/** A5, P12: counts the Areas on the shortest line that visibility allows, both ends included. Null if there is none. */
export function rangedDifficulty(map: LooseMap, from: string, to: string): number | null {
  return sightLine(checkedMap(map), from, to).range;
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
