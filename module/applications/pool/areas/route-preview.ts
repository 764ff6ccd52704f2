import { moveAttempt, movedAlready } from "../../../games/pool/areas/actions/move";
import { rangeBetween } from "../../../games/pool/areas/distance";
import { describeObstacle, type Standpoint, wayTo } from "../../../games/pool/areas/position";
import { publicName } from "../../../games/pool/areas/location";
import type { Stage } from "../../../engine/world-reader";
import { poolFor } from "../../../games/pool/dice-pool";
import { areaOf } from "../../../games/pool/areas/rules/graph";
import type { MoveMode } from "../../../games/pool/areas/rules/map";
import type { MovePlan } from "../../../games/pool/areas/rules/move";
import { successChance } from "../../../games/pool/rules/odds";
import { Refusal } from "../../../engine/refusal";
import type { Blank, Text } from "../../../engine/text";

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
  name: Blank;
  /** The successes that it takes to get this far. */
  cost: number;
  chance: number;
  /** False when the GM has turned odds off. */
  hasOdds: boolean;
}

/** A2: each Area that a movement roll can reach on a route, with the exact chance of getting at least that far. */
export function stopsOf(stage: Stage, { map }: Standpoint, { legs }: MovePlan, dice: number): Stop[] {
  let cost = 0;
  const stops = legs.map((leg) => {
    cost += leg.cost;
    const chance = cost > 2 * dice ? 0 : successChance({ dice, difficulty: cost }, stage.rulings.pool);
    return { name: publicName(areaOf(map, leg.to)), cost, chance, hasOdds: stage.preferences.showOdds };
  });
  // Of those that no roll can reach, a long route lists only the last.
  return stops.filter((stop, index) => stop.chance > 0 || index < LISTED || index === stops.length - 1);
}

/** How a character's plain movement roll stands now. */
export function footwork(stage: Stage, standpoint: Standpoint): { dice: number; objections: Text[] } {
  const { character } = standpoint;
  const { dice, objections } = poolFor(stage, character, moveAttempt(stage, character));
  return { dice, objections: [...movedAlready(standpoint), ...objections] };
}

/** What another Area is to a character: the way there, and the shot. */
export function prospect(stage: Stage, standpoint: Standpoint, to: string, mode: MoveMode, dice: number) {
  const { value: plan, why } = orWhyNot(() => wayTo(standpoint, to, mode));
  return {
    plan,
    stops: plan ? stopsOf(stage, standpoint, plan, dice) : [],
    trouble: plan?.obstacle ? describeObstacle(standpoint, plan.obstacle) : why,
    shot: rangeBetween(standpoint.map, standpoint.area, areaOf(standpoint.map, to)),
  };
}

export type Prospect = ReturnType<typeof prospect>;
