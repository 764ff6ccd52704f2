import * as v from "valibot";
import { checkedVisibility } from "../rules/check";
import * as edit from "../rules/edit";
import { areaOf, linkOf } from "../rules/graph";
import { parseMap } from "../rules/typed-map";
import { Refusal } from "../../../../engine/refusal";
import { text } from "../../../../engine/text";
import { ref, shortText } from "../../../../engine/intent";
import { procedure } from "../../../../engine/action";
import { endNames, fighterOf, GM_STEP, loose, mappedFight, pinsArg, redraw } from "../editing";
import { put } from "../location";

/** A1: adds the Areas and links in lines such as `Room - Hallway`. */
export const typeMap = procedure({
  kind: "map.type",
  ...GM_STEP,
  args: v.object({ fight: ref, typed: v.string() }),
  run(play, { fight: uuid, typed }) {
    const fight = mappedFight(play, uuid);
    const before = fight.system.map;
    const map = parseMap(typed, before);
    const added = { areas: map.areas.length - before.areas.length, links: map.links.length - before.links.length };
    if (!added.areas && !added.links) throw new Refusal("PNP.Area.NothingNew");
    play.title = text("PNP.Area.Step.Typed", added);
    redraw(play, fight, map);
  },
});

export const addArea = procedure({
  kind: "map.addArea",
  ...GM_STEP,
  args: v.object({ fight: ref, name: shortText, linkTo: v.optional(ref), hidden: v.optional(v.boolean()) }),
  run(play, { fight: uuid, name, linkTo, hidden }) {
    const fight = mappedFight(play, uuid);
    const id = edit.areaIds(fight.system.map)();
    const map = edit.addArea(fight.system.map, { id, name: name.trim(), hidden });
    play.title = text("PNP.Area.Step.AreaAdded", { name });
    redraw(play, fight, linkTo ? edit.addLink(map, { from: linkTo, to: id }) : map);
  },
});

export const changeArea = procedure({
  kind: "map.changeArea",
  ...GM_STEP,
  args: v.object({ fight: ref, area: ref, changes: loose<edit.AreaChanges>() }),
  run(play, { fight: uuid, area, changes }) {
    const fight = mappedFight(play, uuid);
    const before = fight.system.map;
    const map = edit.updateArea(before, area, changes);
    const { name, hidden } = areaOf(map, area);
    const what = hidden === areaOf(before, area).hidden ? "AreaChanged" : hidden ? "AreaHidden" : "AreaShown";
    play.title = text(`PNP.Area.Step.${what}`, { name });
    redraw(play, fight, map);
  },
});

export const addLink = procedure({
  kind: "map.addLink",
  ...GM_STEP,
  args: v.object({ fight: ref, from: ref, to: ref }),
  run(play, { fight: uuid, from, to }) {
    const fight = mappedFight(play, uuid);
    const map = edit.addLink(fight.system.map, { from, to });
    play.title = text("PNP.Area.Step.LinkAdded", { from: areaOf(map, from).name, to: areaOf(map, to).name });
    redraw(play, fight, map);
  },
});

export const changeLink = procedure({
  kind: "map.changeLink",
  ...GM_STEP,
  args: v.object({ fight: ref, link: ref, changes: loose<edit.LinkChanges>() }),
  run(play, { fight: uuid, link, changes }) {
    const fight = mappedFight(play, uuid);
    const map = edit.updateLink(fight.system.map, link, changes);
    play.title = text("PNP.Area.Step.LinkChanged", endNames(map, linkOf(map, link)));
    redraw(play, fight, map);
  },
});

export const removeLink = procedure({
  kind: "map.removeLink",
  ...GM_STEP,
  args: v.object({ fight: ref, link: ref }),
  run(play, { fight: uuid, link }) {
    const fight = mappedFight(play, uuid);
    const { map } = fight.system;
    play.title = text("PNP.Area.Step.LinkRemoved", endNames(map, linkOf(map, link)));
    redraw(play, fight, edit.removeLink(map, link));
  },
});

/** A5: the visibility of the whole fight. */
export const setVisibility = procedure({
  kind: "map.setVisibility",
  ...GM_STEP,
  args: v.object({ fight: ref, visibility: v.nullable(v.number()) }),
  run(play, { fight: uuid, visibility }) {
    const fight = mappedFight(play, uuid);
    play.title = visibility === null ? text("PNP.Area.Step.Clear") : text("PNP.Area.Step.Murky", { visibility });
    redraw(play, fight, { ...fight.system.map, visibility: checkedVisibility(visibility) });
  },
});

/** Draws every Area somewhere new. Unlike dragging one, it is a step, since it loses all that the GM has arranged. */
export const arrange = procedure({
  kind: "map.arrange",
  ...GM_STEP,
  args: v.object({ fight: ref, pins: pinsArg }),
  run(play, { fight: uuid, pins }) {
    const fight = mappedFight(play, uuid);
    play.title = text("PNP.Area.Step.Arranged");
    redraw(play, fight, fight.system.map, pins);
  },
});

/** The GM puts anyone anywhere, with no roll. A blank Area takes them off the map, or leaves it to their token. */
export const place = procedure({
  kind: "map.place",
  ...GM_STEP,
  args: v.object({ fight: ref, actors: v.pipe(v.array(ref), v.minLength(1)), area: ref }),
  run(play, { fight: uuid, actors, area }) {
    const fight = mappedFight(play, uuid);
    const who = actors.map((actor) => ({ who: actor }));
    play.title = area
      ? text("PNP.Area.Step.Placed", { who, area: areaOf(fight.system.map, area).name })
      : text("PNP.Area.Step.Unplaced", { who });
    put(play, fight, new Map(actors.map((actor) => [fighterOf(play, fight, actor), area])));
  },
});
