import * as v from "valibot";
import { mapFields, type Pin } from "../schema/map";
import { group, isRecord } from "../../../engine/fields";
import { areaOf } from "./rules/graph";
import type { AreaMap, Link } from "./rules/map";
import { Refusal } from "../../../engine/refusal";
import { text } from "../../../engine/text";
import { ref } from "../../../engine/intent";
import type { Play } from "../../../engine/action-context";
import type { Stage } from "../../../engine/world-reader";
import type { Fight, Fighter } from "../../../engine/world";
import { NO_BLOCK } from "./location";

/** Every edit of a map is one line in the GM's chat, so that it can be undone. */
export const GM_STEP = { by: "gm", card: "step" } as const;

/** Any object. The rules check what is in it, and refuse a bad value by name. */
export const loose = <T>() => v.custom<T>(isRecord);

export const pinsArg = v.array(v.object({ area: ref, x: v.number(), y: v.number() }));

export function endNames(map: AreaMap, { from, to }: Link): { from: string; to: string } {
  return { from: areaOf(map, from).name, to: areaOf(map, to).name };
}

export function mappedFight(stage: Stage, uuid: string): Fight {
  const fight = stage.fight(uuid);
  if (fight.game === "cards") throw new Refusal("PNP.Area.NotPool");
  return fight;
}

export function fighterOf(stage: Stage, fight: Fight, who: string): Fighter {
  const fighter = stage.fighters(fight).find(({ actor }) => actor === who);
  if (!fighter) throw new Refusal("PNP.Area.NotInFight", { who: { who } });
  return fighter;
}

export function redraw(play: Play, fight: Fight, { areas, links, visibility }: AreaMap, pins?: Pin[]): void {
  const map = { areas, links, visibility, pins };
  group(mapFields).check(map, text("PNP.Term.Map"));
  play.change(fight, { system: { map } });
  // A later link can be given a deleted one's id, and must not inherit its blockers.
  const standing = new Set(links.map(({ id }) => id));
  for (const fighter of play.fighters(fight)) {
    const { link } = fighter.system.place.block;
    if (link && !standing.has(link)) play.change(fighter, { system: { place: { block: NO_BLOCK } } });
  }
}
