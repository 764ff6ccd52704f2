import { compact } from "es-toolkit";
import { Refusal, type Text, text, type WorldReader } from "../../../engine";
import { localizeForViewer } from "../../../foundry/live/viewer";
import { moveAttempt, moveObjections } from "../../../games/pool/areas/actions/move";
import { rangeBetween } from "../../../games/pool/areas/distance";
import { publicName } from "../../../games/pool/areas/location";
import { describeObstacle, type Position, routeTo } from "../../../games/pool/areas/position";
import { areaOf, type MoveMode } from "../../../games/pool/areas/rules/map";
import type { MovePlan } from "../../../games/pool/areas/rules/move";
import { poolFor } from "../../../games/pool/dice-pool";
import { successChance } from "../../../games/pool/rules/odds";
import { percent } from "../../base/helpers";

/** Runs `work`, and gives either its value or the text of its refusal. */
export function catchRefusal<T>(work: () => T): { value: T; why?: undefined } | { value?: undefined; why: Text } {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof Refusal) return { why: error.text };
    throw error;
  }
}

const ALWAYS_LISTED = 8;

/** A2: each Area on a route, with the successes that it takes to get that far and the exact chance of rolling them. */
export function stopsOf(world: WorldReader, { map }: Position, { legs }: MovePlan, dice: number) {
  let cost = 0;
  const stops = legs.map((leg) => {
    cost += leg.cost;
    const chance = cost > 2 * dice ? 0 : successChance({ dice, difficulty: cost }, world.rulings.pool);
    return { name: publicName(areaOf(map, leg.to)), cost, chance, hasOdds: world.preferences.showOdds };
  });
  // Of the Areas that no roll can reach, a long route lists only the last.
  return stops.filter((stop, index) => stop.chance > 0 || index < ALWAYS_LISTED || index === stops.length - 1);
}

/** Gives a function that previews the character's move to another Area, and their shot into it. */
export function routePreviewer(world: WorldReader, position: Position, mode: MoveMode) {
  const { character, map, area } = position;
  const attempt = moveAttempt(world, character);
  const { dice } = poolFor(world, character, attempt);
  const localize = (words: Text) => localizeForViewer(words, world);
  const objections = moveObjections(world, position, attempt).map(localize);

  return (to: string) => {
    if (to === area.id) return undefined;
    const { value: plan, why } = catchRefusal(() => routeTo(position, to, mode));
    const stops = plan ? stopsOf(world, position, plan, dice) : [];
    const problem = plan?.obstacle ? describeObstacle(position, plan.obstacle) : why;
    const { range, why: whyNoShot } = rangeBetween(map, area, areaOf(map, to));
    const shot = range === null ? undefined : text("PNP.Map.Mark.Shot", { range });

    const end = plan?.obstacle ? undefined : stops.at(-1);
    const chance = end?.hasOdds ? percent(end.chance) : "";
    const walk = end && text(chance ? "PNP.Map.Mark.Chance" : "PNP.Map.Mark.Cost", { cost: end.cost, chance });
    const label = compact([walk, shot ?? text("PNP.Map.Mark.NoShot")]).map(localize);
    return {
      plan,
      dice,
      stops,
      warnings: [...(problem ? [localize(problem)] : []), ...(stops.length ? objections : [])],
      shot: localize(shot ?? whyNoShot),
      /** The short form, which is drawn on the Area itself. */
      summary: { walk: chance || end?.cost, range, label: label.join(". ") },
    };
  };
}
