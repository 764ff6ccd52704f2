import * as v from "valibot";
import type { Action, ActionContext, Fight, Fighter, WorldReader } from "../../../engine";
import { defineAction, group, isRecord, ref, Refusal, text } from "../../../engine";
import { mapFields, type Pin } from "../schema/map";
import { NO_BLOCK } from "./location";
import { type AreaMap, areaOf, type Link } from "./rules/map";

/** Defines a GM's edit of the map in `args.fight`. Each edit is one line in the GM's chat, so that it can be undone. */
export function mapAction<Input, Output extends { fight: string }>(definition: {
  kind: string;
  args: v.GenericSchema<Input, Output>;
  run(context: ActionContext, fight: Fight, args: Output): void;
}): Action<Input> {
  const run = (context: ActionContext, args: Output) => {
    const fight = context.fight(args.fight);
    if (fight.game === "cards") throw new Refusal("PNP.Area.NotPool");
    definition.run(context, fight, args);
  };
  return defineAction({ ...definition, by: "gm", card: "step", run });
}

/** Any object. The rules check what is in it, and refuse a bad value by name. */
export const anyObject = <T>() => v.custom<T>(isRecord);

export const pinsArg = v.array(v.object({ area: ref, x: v.number(), y: v.number() }));

export function endNames(map: AreaMap, { from, to }: Pick<Link, "from" | "to">) {
  return { from: areaOf(map, from).name, to: areaOf(map, to).name };
}

export function requireFighter(world: WorldReader, fight: Fight, who: string): Fighter {
  const fighter = world.fighters(fight).find(({ actor }) => actor === who);
  if (!fighter) throw new Refusal("PNP.Area.NotInFight", { who: { who } });
  return fighter;
}

export function saveMap(context: ActionContext, fight: Fight, edited: AreaMap, pins?: Pin[]): void {
  const map = { ...edited, pins };
  group(mapFields).check(map, text("PNP.Term.Map"));
  context.change(fight, { system: { map } });
  // A later link can be given a deleted one's id, and must not inherit its blockers.
  const ids = new Set(map.links.map(({ id }) => id));
  for (const fighter of context.fighters(fight)) {
    const { link } = fighter.system.place.block;
    if (link && !ids.has(link)) context.change(fighter, { system: { place: { block: NO_BLOCK } } });
  }
}
