import * as v from "valibot";
import { type Amendment, valueAt, type WorldReader } from "../../engine";
import type { ChangedSince } from "../common/game";
import { areaIdOf } from "./areas/location";
import { touches } from "./areas/rules/map";
import { LATE_CLASH, lateClashObjections } from "./late-clash-offer";
import type { PoolCharacter } from "./schema/actor";
import { fateOf } from "./status";
import { DECIDE_FATE, SURVIVE, wayObjections } from "./survival-offer";

/** A4: whether they still stand where their move stopped, and the obstacle is still there. */
function isAtObstacle(args: unknown, character: PoolCharacter, world: WorldReader, hasChanged: ChangedSince): boolean {
  const { fight, fighter } = world.fightOf(character) ?? {};
  const link = fight?.system.map.links.find(({ id }) => id === valueAt(args, "link"));
  if (!fight || !fighter || !link || hasChanged(fighter, "system.place.area")) return false;
  const obstacle = valueAt(args, "obstacle");
  const isThere = obstacle === "shut" ? link.shut : obstacle !== "test" || link.test !== null;
  return isThere && touches(link, areaIdOf(fight.system.map, fighter) ?? "");
}

/** A card's buttons for the dying are for the wound that it tells of. They go when a later card changes how that stands. */
export function isStillOffered(
  { kind, args }: Amendment,
  character: PoolCharacter,
  world: WorldReader,
  hasChanged: ChangedSince,
): boolean {
  const isSameWound = () => !hasChanged(character, "system.mortal") && !hasChanged(character, "system.wounds");
  if (kind === LATE_CLASH.kind)
    return v.is(LATE_CLASH.args, args) && !lateClashObjections(world, character, args.round).length;
  if (kind === SURVIVE.kind)
    return v.is(SURVIVE.args, args) && !wayObjections(world, character, args.way).length && isSameWound();
  if (kind !== DECIDE_FATE.kind) return isAtObstacle(args, character, world, hasChanged);
  const fate = fateOf(character, world);
  return (fate === "doomed" || (fate === "dying" && world.rulings.pool.genre === "gritty")) && isSameWound();
}
