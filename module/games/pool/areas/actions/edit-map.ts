import * as v from "valibot";
import { defineAction, ref, Refusal, shortText, text } from "../../../../engine";
import { anyObject, endNames, GM_STEP, mappedFight, pinsArg, requireFighter, saveMap } from "../editing";
import { putInAreas } from "../location";
import { checkedVisibility } from "../rules/check";
import * as edit from "../rules/edit";
import { areaOf, linkOf } from "../rules/graph";
import { parseMap } from "../rules/typed-map";

/** A1: adds the Areas and links in lines such as `Room - Hallway`. */
export const typeMap = defineAction({
  kind: "map.type",
  ...GM_STEP,
  args: v.object({ fight: ref, typed: v.string() }),
  run(context, { fight: uuid, typed }) {
    const fight = mappedFight(context, uuid);
    const before = fight.system.map;
    const map = parseMap(typed, before);
    const added = { areas: map.areas.length - before.areas.length, links: map.links.length - before.links.length };
    if (!added.areas && !added.links) throw new Refusal("PNP.Area.NothingNew");
    context.title = text("PNP.Area.Step.Typed", added);
    saveMap(context, fight, map);
  },
});

export const addArea = defineAction({
  kind: "map.addArea",
  ...GM_STEP,
  args: v.object({ fight: ref, name: shortText, linkTo: v.optional(ref), hidden: v.optional(v.boolean()) }),
  run(context, { fight: uuid, name, linkTo, hidden }) {
    const fight = mappedFight(context, uuid);
    const id = edit.areaIds(fight.system.map)();
    const map = edit.addArea(fight.system.map, { id, name: name.trim(), hidden });
    context.title = text("PNP.Area.Step.AreaAdded", { name });
    saveMap(context, fight, linkTo ? edit.addLink(map, { from: linkTo, to: id }) : map);
  },
});

export const changeArea = defineAction({
  kind: "map.changeArea",
  ...GM_STEP,
  args: v.object({ fight: ref, area: ref, changes: anyObject<edit.AreaChanges>() }),
  run(context, { fight: uuid, area, changes }) {
    const fight = mappedFight(context, uuid);
    const before = fight.system.map;
    const map = edit.updateArea(before, area, changes);
    const { name, hidden } = areaOf(map, area);
    const what = hidden === areaOf(before, area).hidden ? "AreaChanged" : hidden ? "AreaHidden" : "AreaShown";
    context.title = text(`PNP.Area.Step.${what}`, { name });
    saveMap(context, fight, map);
  },
});

export const addLink = defineAction({
  kind: "map.addLink",
  ...GM_STEP,
  args: v.object({ fight: ref, from: ref, to: ref }),
  run(context, { fight: uuid, from, to }) {
    const fight = mappedFight(context, uuid);
    const map = edit.addLink(fight.system.map, { from, to });
    context.title = text("PNP.Area.Step.LinkAdded", { from: areaOf(map, from).name, to: areaOf(map, to).name });
    saveMap(context, fight, map);
  },
});

export const changeLink = defineAction({
  kind: "map.changeLink",
  ...GM_STEP,
  args: v.object({ fight: ref, link: ref, changes: anyObject<edit.LinkChanges>() }),
  run(context, { fight: uuid, link, changes }) {
    const fight = mappedFight(context, uuid);
    const map = edit.updateLink(fight.system.map, link, changes);
    context.title = text("PNP.Area.Step.LinkChanged", endNames(map, linkOf(map, link)));
    saveMap(context, fight, map);
  },
});

export const removeLink = defineAction({
  kind: "map.removeLink",
  ...GM_STEP,
  args: v.object({ fight: ref, link: ref }),
  run(context, { fight: uuid, link }) {
    const fight = mappedFight(context, uuid);
    const { map } = fight.system;
    context.title = text("PNP.Area.Step.LinkRemoved", endNames(map, linkOf(map, link)));
    saveMap(context, fight, edit.removeLink(map, link));
  },
});

/** A5: the visibility of the whole fight. */
export const setVisibility = defineAction({
  kind: "map.setVisibility",
  ...GM_STEP,
  args: v.object({ fight: ref, visibility: v.nullable(v.number()) }),
  run(context, { fight: uuid, visibility }) {
    const fight = mappedFight(context, uuid);
    context.title = visibility === null ? text("PNP.Area.Step.Clear") : text("PNP.Area.Step.Murky", { visibility });
    saveMap(context, fight, { ...fight.system.map, visibility: checkedVisibility(visibility) });
  },
});

/** Draws every Area somewhere new. Unlike dragging one, it is a step, since it loses all that the GM has arranged. */
export const arrange = defineAction({
  kind: "map.arrange",
  ...GM_STEP,
  args: v.object({ fight: ref, pins: pinsArg }),
  run(context, { fight: uuid, pins }) {
    const fight = mappedFight(context, uuid);
    context.title = text("PNP.Area.Step.Arranged");
    saveMap(context, fight, fight.system.map, pins);
  },
});

/** The GM puts anyone anywhere, with no roll. A blank Area takes them off the map, or leaves it to their token. */
export const place = defineAction({
  kind: "map.place",
  ...GM_STEP,
  args: v.object({ fight: ref, actors: v.pipe(v.array(ref), v.minLength(1)), area: ref }),
  run(context, { fight: uuid, actors, area }) {
    const fight = mappedFight(context, uuid);
    const who = actors.map((actor) => ({ who: actor }));
    context.title = area
      ? text("PNP.Area.Step.Placed", { who, area: areaOf(fight.system.map, area).name })
      : text("PNP.Area.Step.Unplaced", { who });
    putInAreas(context, fight, new Map(actors.map((actor) => [requireFighter(context, fight, actor), area])));
  },
});
