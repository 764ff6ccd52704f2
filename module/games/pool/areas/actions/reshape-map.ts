import { sortBy } from "es-toolkit";
import * as v from "valibot";
import type { ActionContext, Fight, Fighter } from "../../../../engine";
import { parse, ref, Refusal, shortText, text } from "../../../../engine";
import type { Pin } from "../../schema/map";
import { withCheckedContents } from "../check-contents";
import { anyObject, endNames, mapAction, mapToAddTo, pinsArg, requireFighter, saveMap } from "../editing";
import { areaIdOf, fightersIn, NO_BLOCK } from "../location";
import { enterAreas, meetContents, putInAreas } from "../placing";
import { checkedMap, type LooseMap } from "../rules/check";
import * as edit from "../rules/edit";
import type { Area, AreaMap } from "../rules/map";
import { areaOf, linkBetween, linkOf, linksOf, neighbours, touches, touchesHiddenArea } from "../rules/map";
import { dissolveArea, splitLink } from "../rules/split";

const places = v.optional(v.array(v.object({ actor: ref, area: ref })), []);
type Places = v.InferOutput<typeof places>;

/** Where a removed Area's occupants can go, likeliest first: the ends of its old link, its neighbours, then the rest. */
export function fallbackAreas(map: AreaMap, id: string): Area[] {
  const { splitFrom } = areaOf(map, id);
  const near = new Set(neighbours(map, id));
  const rank = (area: Area) => (splitFrom && touches(splitFrom, area.id) ? 0 : near.has(area) ? 1 : 2);
  const others = map.areas.filter((area) => area.id !== id);
  return sortBy(others, [rank, "hidden"]);
}

/** Replaces the map with one that lacks an Area, and moves everyone who was in that Area. */
function removeAndRelocate(context: ActionContext, fight: Fight, area: string, after: AreaMap, chosen: Places): void {
  const fallback = fallbackAreas(fight.system.map, area)[0]?.id ?? "";
  const destination = ({ actor }: Fighter) => chosen.find((each) => each.actor === actor)?.area || fallback;
  const arrivals = new Map(fightersIn(context, fight, area).map((fighter) => [fighter, destination(fighter)]));
  const moves = new Map(arrivals);
  // Someone whose token has since left may still have it stored, and a later Area can be given its id.
  for (const fighter of context.fighters(fight)) {
    if (fighter.system.place.area === area && !moves.has(fighter)) moves.set(fighter, "");
  }
  saveMap(context, fight, after);
  putInAreas(context, fight, moves);
  meetContents(context, fight, arrivals);
}

/** Who is blocking one of these links, and from which Area. */
function blocksOn(context: ActionContext, fight: Fight, links: readonly string[]): [Fighter, string][] {
  return context.fighters(fight).flatMap((fighter): [Fighter, string][] => {
    const { link, from } = fighter.system.place.block;
    return links.includes(link) && from === areaIdOf(fight.system.map, fighter) ? [[fighter, from]] : [];
  });
}

/** A6: `actors` step into the new Area. The link's obstacle stays between it and `obstacleSide`. */
export const split = mapAction({
  kind: "map.split",
  args: v.object({
    fight: ref,
    link: ref,
    name: shortText,
    obstacleSide: v.optional(ref),
    actors: v.optional(v.array(ref), []),
  }),
  run(context, fight, { link, name, obstacleSide, actors }) {
    const before = mapToAddTo(context, fight);
    const old = linkOf(before, link);
    const id = edit.areaIdGenerator(before)();
    // A visible Area on a link to a hidden one would give that one away.
    const hidden = touchesHiddenArea(before, old);
    const map = edit.updateArea(splitLink(before, link, { id, name: name.trim(), obstacleSide }), id, { hidden });
    context.title = text("PNP.Area.Step.Split", { name, ...endNames(before, old) });
    context.announced = !hidden;

    const blocks = blocksOn(context, fight, [link]);
    saveMap(context, fight, map);
    enterAreas(context, fight, new Map(actors.map((actor) => [requireFighter(context, fight, actor), id])));
    // Whether they step in or not, blockers go on guarding the way into the Area that they were in.
    for (const [fighter, guarded] of blocks) {
      const block = { link: linkBetween(map, id, guarded)?.id, from: areaIdOf(map, fighter) };
      context.change(fighter, { system: { place: { block } } });
    }
  },
});

/** A6: restores the link that an Area was split from. Its occupants go where `places` says, or else to its first end. */
export const dissolve = mapAction({
  kind: "map.dissolve",
  args: v.object({ fight: ref, area: ref, places }),
  run(context, fight, { area, places }) {
    const before = mapToAddTo(context, fight);
    const after = dissolveArea(before, area);
    const { name, hidden, splitFrom } = areaOf(before, area);
    context.title = text("PNP.Area.Step.Dissolved", { name });
    context.announced = !hidden;

    const halves = linksOf(before, area).map(({ id }) => id);
    const restored = after.links.find(({ id }) => halves.includes(id));
    const blocks = blocksOn(context, fight, halves).filter(([, from]) => splitFrom && touches(splitFrom, from));
    removeAndRelocate(context, fight, area, after, places);
    for (const [fighter, from] of restored ? blocks : []) {
      context.change(fighter, { system: { place: { block: { link: restored?.id, from } } } });
    }
  },
});

/** Its occupants go where `places` says, or else to the first of its `fallbackAreas`. */
export const removeArea = mapAction({
  kind: "map.removeArea",
  args: v.object({ fight: ref, area: ref, places }),
  run(context, fight, { area, places }) {
    const { map } = fight.system;
    context.title = text("PNP.Area.Step.AreaRemoved", { name: areaOf(map, area).name });
    removeAndRelocate(context, fight, area, edit.removeArea(map, area), places);
  },
});

const savedPins = v.object({ pins: v.optional(pinsArg, []) });

/** Replaces a fight's map with a saved one, such as a journal page's `system.map`. Only those in `places` are put on it. */
export const loadMap = mapAction({
  kind: "map.load",
  args: v.object({ fight: ref, name: shortText, map: anyObject<LooseMap & { pins?: readonly Pin[] }>(), places }),
  run(context, fight, { name, map: saved, places }) {
    const map = withCheckedContents(checkedMap(saved));
    if (!map.areas.length) throw new Refusal("PNP.Area.EmptyPage", { name });
    context.title = text("PNP.Area.Step.Loaded", { name });
    saveMap(context, fight, map, parse(savedPins, saved).pins);

    const starts = new Map(context.fighters(fight).map((fighter) => [fighter, ""]));
    for (const { actor, area } of places) starts.set(requireFighter(context, fight, actor), area);
    for (const fighter of starts.keys()) context.change(fighter, { system: { place: { block: NO_BLOCK } } });
    putInAreas(context, fight, starts);
  },
});
