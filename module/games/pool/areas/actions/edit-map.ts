import * as v from "valibot";
import { ref, Refusal, shortText, text } from "../../../../engine";
import { updateInsideEffects } from "../apply-contents";
import { withCheckedContents } from "../check-contents";
import { anyObject, endNames, mapAction, mapToAddTo, pinsArg, requireFighter, saveMap } from "../editing";
import { fightersIn } from "../location";
import { enterAreas } from "../placing";
import { checkedVisibility } from "../rules/check";
import * as edit from "../rules/edit";
import { areaOf, linkOf } from "../rules/map";
import { parseMap } from "../rules/typed-map";

/** A1: adds the Areas and links in lines such as `Room - Hallway`. */
export const typeMap = mapAction({
  kind: "map.type",
  args: v.object({ fight: ref, typed: v.string() }),
  run(context, fight, { typed }) {
    const before = mapToAddTo(context, fight);
    const map = parseMap(typed, before);
    const added = { areas: map.areas.length - before.areas.length, links: map.links.length - before.links.length };
    if (!added.areas && !added.links) throw new Refusal("PNP.Area.NothingNew");
    context.title = text("PNP.Area.Step.Typed", added);
    saveMap(context, fight, map);
  },
});

export const addArea = mapAction({
  kind: "map.addArea",
  args: v.object({ fight: ref, name: shortText, linkTo: v.optional(ref), hidden: v.optional(v.boolean()) }),
  run(context, fight, { name, linkTo, hidden }) {
    const before = mapToAddTo(context, fight);
    const id = edit.areaIdGenerator(before)();
    const map = edit.addArea(before, { id, name: name.trim(), hidden });
    context.title = text("PNP.Area.Step.AreaAdded", { name });
    saveMap(context, fight, linkTo ? edit.addLink(map, { from: linkTo, to: id }) : map);
  },
});

export const changeArea = mapAction({
  kind: "map.changeArea",
  args: v.object({ fight: ref, area: ref, changes: anyObject<edit.AreaChanges>() }),
  run(context, fight, { area, changes }) {
    const before = fight.system.map;
    const map = withCheckedContents(edit.updateArea(before, area, changes), area);
    const { name, hidden } = areaOf(map, area);
    const step = hidden === areaOf(before, area).hidden ? "AreaChanged" : hidden ? "AreaHidden" : "AreaShown";
    context.title = text(`PNP.Area.Step.${step}`, { name });
    saveMap(context, fight, map);
    for (const fighter of changes.effects ? fightersIn(context, fight, area) : [])
      updateInsideEffects(context, fight, fighter, areaOf(map, area));
  },
});

export const addLink = mapAction({
  kind: "map.addLink",
  args: v.object({ fight: ref, from: ref, to: ref }),
  run(context, fight, { from, to }) {
    const map = edit.addLink(mapToAddTo(context, fight), { from, to });
    context.title = text("PNP.Area.Step.LinkAdded", endNames(map, { from, to }));
    saveMap(context, fight, map);
  },
});

export const changeLink = mapAction({
  kind: "map.changeLink",
  args: v.object({ fight: ref, link: ref, changes: anyObject<edit.LinkChanges>() }),
  run(context, fight, { link, changes }) {
    const map = edit.updateLink(fight.system.map, link, changes);
    context.title = text("PNP.Area.Step.LinkChanged", endNames(map, linkOf(map, link)));
    saveMap(context, fight, map);
  },
});

export const removeLink = mapAction({
  kind: "map.removeLink",
  args: v.object({ fight: ref, link: ref }),
  run(context, fight, { link }) {
    const { map } = fight.system;
    context.title = text("PNP.Area.Step.LinkRemoved", endNames(map, linkOf(map, link)));
    saveMap(context, fight, edit.removeLink(map, link));
  },
});

/** A5: the visibility of the whole fight. */
export const setVisibility = mapAction({
  kind: "map.setVisibility",
  args: v.object({ fight: ref, visibility: v.nullable(v.number()) }),
  run(context, fight, { visibility }) {
    context.title = visibility === null ? text("PNP.Area.Step.Clear") : text("PNP.Area.Step.Murky", { visibility });
    saveMap(context, fight, { ...fight.system.map, visibility: checkedVisibility(visibility) });
  },
});

/** Replaces every pin. Unlike dragging one Area it can be undone, since it discards the GM's whole arrangement. */
export const arrange = mapAction({
  kind: "map.arrange",
  args: v.object({ fight: ref, pins: pinsArg }),
  run(context, fight, { pins }) {
    context.title = text("PNP.Area.Step.Arranged");
    saveMap(context, fight, fight.system.map, pins);
  },
});

/** The GM puts anyone anywhere, with no roll. A blank Area means their token's Area, or else off the map. */
export const place = mapAction({
  kind: "map.place",
  args: v.object({ fight: ref, actors: v.pipe(v.array(ref), v.minLength(1)), area: ref }),
  run(context, fight, { actors, area }) {
    const who = actors.map((actor) => ({ who: actor }));
    context.title = area
      ? text("PNP.Area.Step.Placed", { who, area: areaOf(fight.system.map, area).name })
      : text("PNP.Area.Step.Unplaced", { who });
    enterAreas(context, fight, new Map(actors.map((actor) => [requireFighter(context, fight, actor), area])));
  },
});
