import { difference, isEqual } from "es-toolkit";
import * as v from "valibot";
import type { Action, ActionContext, Fight, Fighter, WorldReader } from "../../../engine";
import { defineAction, group, isRecord, ref, Refusal, text } from "../../../engine";
import { mapFields, type Pin } from "../schema/map";
import { NO_BLOCK } from "./location";
import { areaIdGenerator, linkIdGenerator } from "./rules/edit";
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

const idsOf = (list: readonly { id: string }[]) => list.map(({ id }) => id);
const isAdding = ({ inputs }: ActionContext) => "next ids" in inputs.recorded;

/** G1: a fight's map, for an edit that adds to it. In a replay it gives the same ids, which later cards refer to. */
export function mapToAddTo(context: ActionContext, { system: { map } }: Fight): AreaMap {
  const nextIds = (of: AreaMap) => [areaIdGenerator(of)(), linkIdGenerator(of)()];
  const first = context.record("next ids", () => nextIds(map));
  const usedIds = first.map((id) => id.replace(/\d+/, (number) => String(Number(number) - 1)));
  const { areas, links, visibility } = map;
  return { areas, links, visibility, usedIds };
}

export function saveMap(context: ActionContext, fight: Fight, edited: AreaMap, pins?: Pin[]): void {
  const map = { areas: edited.areas, links: edited.links, visibility: edited.visibility, pins };
  const added = (["areas", "links"] as const).flatMap((list) =>
    difference(idsOf(map[list]), idsOf(fight.system.map[list])),
  );
  // If an undo has brought back something with one of its ids, later cards would take the one for the other.
  if (
    isAdding(context) &&
    !isEqual(
      context.record("ids", () => added),
      added,
    )
  )
    throw new Refusal("PNP.Area.IdTaken");
  group(mapFields).check(map, text("PNP.Term.Map"));
  context.change(fight, { system: { map } });
  // A later link can be given a deleted one's id, and must not inherit its blockers.
  const ids = new Set(map.links.map(({ id }) => id));
  for (const fighter of context.fighters(fight)) {
    const { link } = fighter.system.place.block;
    if (link && !ids.has(link)) context.change(fighter, { system: { place: { block: NO_BLOCK } } });
  }
}
