import * as v from "valibot";
import type { ActionContext, Fight, Fighter, WorldReader } from "../../../engine";
import { group, isRecord, ref, Refusal, text } from "../../../engine";
import { mapFields, type Pin } from "../schema/map";
import { NO_BLOCK } from "./location";
import { areaOf } from "./rules/graph";
import type { AreaMap, Link } from "./rules/map";

/** Every edit of a map is one line in the GM's chat, so that it can be undone. */
export const GM_STEP = { by: "gm", card: "step" } as const;

/** Any object. The rules check what is in it, and refuse a bad value by name. */
export const anyObject = <T>() => v.custom<T>(isRecord);

export const pinsArg = v.array(v.object({ area: ref, x: v.number(), y: v.number() }));

export function endNames(map: AreaMap, { from, to }: Link): { from: string; to: string } {
  return { from: areaOf(map, from).name, to: areaOf(map, to).name };
}

export function mappedFight(world: WorldReader, uuid: string): Fight {
  const fight = world.fight(uuid);
  if (fight.game === "cards") throw new Refusal("PNP.Area.NotPool");
  return fight;
}

export function requireFighter(world: WorldReader, fight: Fight, who: string): Fighter {
  const fighter = world.fighters(fight).find(({ actor }) => actor === who);
  if (!fighter) throw new Refusal("PNP.Area.NotInFight", { who: { who } });
  return fighter;
}

export function saveMap(
  context: ActionContext,
  fight: Fight,
  { areas, links, visibility }: AreaMap,
  pins?: Pin[],
): void {
  const map = { areas, links, visibility, pins };
  group(mapFields).check(map, text("PNP.Term.Map"));
  context.change(fight, { system: { map } });
  // A later link can be given a deleted one's id, and must not inherit its blockers.
  const standing = new Set(links.map(({ id }) => id));
  for (const fighter of context.fighters(fight)) {
    const { link } = fighter.system.place.block;
    if (link && !standing.has(link)) context.change(fighter, { system: { place: { block: NO_BLOCK } } });
  }
}
