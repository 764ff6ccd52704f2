import { Refusal, type Text, type TextArg, type WorldReader } from "../../../engine";
import { moveAttempt, moveObjections } from "../../../games/pool/areas/actions/move";
import { rangeBetween } from "../../../games/pool/areas/distance";
import { publicName } from "../../../games/pool/areas/location";
import { describeObstacle, type Position, routeTo } from "../../../games/pool/areas/position";
import { areaOf } from "../../../games/pool/areas/rules/graph";
import type { MoveMode } from "../../../games/pool/areas/rules/map";
import type { MovePlan } from "../../../games/pool/areas/rules/move";
import { poolFor } from "../../../games/pool/dice-pool";
import { successChance } from "../../../games/pool/rules/odds";

/** What `work` gives, or the words of its refusal. */
export function orWhyNot<T>(work: () => T): { value: T; why?: undefined } | { value?: undefined; why: Text } {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof Refusal) return { why: error.text };
    throw error;
  }
}

const LISTED = 8;

export interface Stop {
  name: TextArg;
  /** The successes that it takes to get this far. */
  cost: number;
  chance: number;
  /** False when the GM has turned odds off. */
  hasOdds: boolean;
}

/** A2: each Area that a movement roll can reach on a route, with the exact chance of getting at least that far. */
export function stopsOf(world: WorldReader, { map }: Position, { legs }: MovePlan, dice: number): Stop[] {
  let cost = 0;
  const stops = legs.map((leg) => {
    cost += leg.cost;
    const chance = cost > 2 * dice ? 0 : successChance({ dice, difficulty: cost }, world.rulings.pool);
    return { name: publicName(areaOf(map, leg.to)), cost, chance, hasOdds: world.preferences.showOdds };
  });
  // Of those that no roll can reach, a long route lists only the last.
  return stops.filter((stop, index) => stop.chance > 0 || index < LISTED || index === stops.length - 1);
}

/** How a character's plain movement roll stands now. */
export function movementPool(world: WorldReader, position: Position): { dice: number; objections: Text[] } {
  const attempt = moveAttempt(world, position.character);
  return {
    dice: poolFor(world, position.character, attempt).dice,
    objections: moveObjections(world, position, attempt),
  };
}

/** What another Area is to a character: the way there, and the shot. */
export function routePreview(world: WorldReader, position: Position, to: string, mode: MoveMode, dice: number) {
  const { value: plan, why } = orWhyNot(() => routeTo(position, to, mode));
  return {
    plan,
    stops: plan ? stopsOf(world, position, plan, dice) : [],
    trouble: plan?.obstacle ? describeObstacle(position, plan.obstacle) : why,
    shot: rangeBetween(position.map, position.area, areaOf(position.map, to)),
  };
}

export type RoutePreview = ReturnType<typeof routePreview>;
