import * as v from "valibot";
import type { Pin } from "../../schema/map";
import { checkedMap, type LooseMap } from "../rules/check";
import * as edit from "../rules/edit";
import { areaOf, linkBetween, linkOf, neighbours, touches } from "../rules/graph";
import type { Area, AreaMap } from "../rules/map";
import { dissolveArea, splitLink } from "../rules/split";
import { Refusal } from "../../../../engine/refusal";
import { text } from "../../../../engine/text";
import { parse, ref, shortText } from "../../../../engine/intent";
import type { Play } from "../../../../engine/action-context";
import { procedure } from "../../../../engine/action";
import type { Stage } from "../../../../engine/world-reader";
import type { Fight, Fighter } from "../../../../engine/world";
import { endNames, fighterOf, GM_STEP, loose, mappedFight, pinsArg, redraw } from "../editing";
import { areaIdOf, NO_BLOCK, put } from "../location";

const places = v.optional(v.array(v.object({ actor: ref, area: ref })), []);
type Places = v.InferOutput<typeof places>;

export function occupants(stage: Stage, fight: Fight, area: string): Fighter[] {
  return stage.fighters(fight).filter((fighter) => areaIdOf(fight.system.map, fighter) === area);
}

/** Where those in an Area can go when it does, likeliest first: the ends of its old link, neighbours, then the rest. */
export function refuges(map: AreaMap, id: string): Area[] {
  const { splitFrom } = areaOf(map, id);
  const near = new Set(neighbours(map, id));
  const rank = (area: Area) => (splitFrom && touches(splitFrom, area.id) ? 0 : near.has(area) ? 2 : 4) + +area.hidden;
  return map.areas.filter((area) => area.id !== id).sort((one, other) => rank(one) - rank(other));
}

/** Replaces the map with one that lacks an Area, and finds everyone in it somewhere else to stand. */
function vacate(play: Play, fight: Fight, area: string, after: AreaMap, chosen: Places): void {
  const usual = refuges(fight.system.map, area)[0]?.id ?? "";
  const goes = ({ actor }: Fighter) => chosen.find((each) => each.actor === actor)?.area || usual;
  const going = new Map(occupants(play, fight, area).map((fighter) => [fighter, goes(fighter)]));
  // Someone whose token has since left may still have it stored, and a later Area can be given its id.
  for (const fighter of play.fighters(fight)) {
    if (fighter.system.place.area === area && !going.has(fighter)) going.set(fighter, "");
  }
  redraw(play, fight, after);
  put(play, fight, going);
}

/** Who is blocking one of these links, and from which Area. */
function blocksOn(play: Play, fight: Fight, links: readonly string[]): [Fighter, string][] {
  return play.fighters(fight).flatMap((fighter): [Fighter, string][] => {
    const { link, from } = fighter.system.place.block;
    return links.includes(link) && from === areaIdOf(fight.system.map, fighter) ? [[fighter, from]] : [];
  });
}

/** A6: `actors` step into the new Area. The link's obstacle stays between it and `obstacleSide`. */
export const split = procedure({
  kind: "map.split",
  ...GM_STEP,
  args: v.object({
    fight: ref,
    link: ref,
    name: shortText,
    obstacleSide: v.optional(ref),
    actors: v.optional(v.array(ref), []),
  }),
  run(play, { fight: uuid, link, name, obstacleSide, actors }) {
    const fight = mappedFight(play, uuid);
    const before = fight.system.map;
    const old = linkOf(before, link);
    const id = edit.areaIds(before)();
    // An Area on the way to a hidden one would point straight at it.
    const hidden = [old.from, old.to].some((end) => areaOf(before, end).hidden);
    const map = edit.updateArea(splitLink(before, link, { id, name: name.trim(), obstacleSide }), id, { hidden });
    play.title = text("PNP.Area.Step.Split", { name, ...endNames(before, old) });
    play.announced = !hidden;

    const blocks = blocksOn(play, fight, [link]);
    redraw(play, fight, map);
    put(play, fight, new Map(actors.map((actor) => [fighterOf(play, fight, actor), id])));
    // Whether they step in or not, blockers go on guarding the way into the Area that they were in.
    for (const [fighter, guarded] of blocks) {
      const block = { link: linkBetween(map, id, guarded)?.id, from: areaIdOf(map, fighter) };
      play.change(fighter, { system: { place: { block } } });
    }
  },
});

/** A6: restores the link that an Area was split from. Its occupants go where `places` says, or else to its first end. */
export const dissolve = procedure({
  kind: "map.dissolve",
  ...GM_STEP,
  args: v.object({ fight: ref, area: ref, places }),
  run(play, { fight: uuid, area, places }) {
    const fight = mappedFight(play, uuid);
    const before = fight.system.map;
    const after = dissolveArea(before, area);
    const { name, hidden, splitFrom } = areaOf(before, area);
    play.title = text("PNP.Area.Step.Dissolved", { name });
    play.announced = !hidden;

    const halves = before.links.filter((link) => touches(link, area)).map(({ id }) => id);
    const restored = after.links.find(({ id }) => halves.includes(id));
    const blocks = blocksOn(play, fight, halves).filter(([, from]) => splitFrom && touches(splitFrom, from));
    vacate(play, fight, area, after, places);
    for (const [fighter, from] of restored ? blocks : []) {
      play.change(fighter, { system: { place: { block: { link: restored?.id, from } } } });
    }
  },
});

/** Its occupants go where `places` says, or else to the first of its `refuges`. */
export const removeArea = procedure({
  kind: "map.removeArea",
  ...GM_STEP,
  args: v.object({ fight: ref, area: ref, places }),
  run(play, { fight: uuid, area, places }) {
    const fight = mappedFight(play, uuid);
    const { map } = fight.system;
    play.title = text("PNP.Area.Step.AreaRemoved", { name: areaOf(map, area).name });
    vacate(play, fight, area, edit.removeArea(map, area), places);
  },
});

const pinned = v.object({ pins: v.optional(pinsArg, []) });

/** Replaces a fight's map with a saved one, such as a journal page's `system.map`. Only those in `places` are put on it. */
export const loadMap = procedure({
  kind: "map.load",
  ...GM_STEP,
  args: v.object({ fight: ref, name: shortText, map: loose<LooseMap & { pins?: readonly Pin[] }>(), places }),
  run(play, { fight: uuid, name, map: saved, places }) {
    const fight = mappedFight(play, uuid);
    const map = checkedMap(saved);
    if (!map.areas.length) throw new Refusal("PNP.Area.EmptyPage", { name });
    play.title = text("PNP.Area.Step.Loaded", { name });
    redraw(play, fight, map, parse(pinned, saved).pins);

    const starts = new Map(play.fighters(fight).map((fighter) => [fighter, ""]));
    for (const { actor, area } of places) starts.set(fighterOf(play, fight, actor), area);
    for (const fighter of starts.keys()) play.change(fighter, { system: { place: { block: NO_BLOCK } } });
    put(play, fight, starts);
  },
});
