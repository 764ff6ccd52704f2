import { checkedString } from "../../../../engine/input";
import { Refusal } from "../../../../engine/refusal";
import { text } from "../../../../engine/text";
import type { Area, AreaMap, Link } from "./map";

export function areaOf(map: AreaMap, id: string): Area {
  const area = map.areas.find((each) => each.id === id);
  if (!area) throw new Refusal("PNP.Bad.UnknownArea", { id: checkedString(text("PNP.Term.AreaId"), id) });
  return area;
}

export function linkOf(map: AreaMap, id: string): Link {
  const link = map.links.find((each) => each.id === id);
  if (!link) throw new Refusal("PNP.Bad.UnknownLink");
  return link;
}

export const touches = (link: Link, id: string): boolean => link.from === id || link.to === id;

export const otherEnd = (link: Link, id: string): string => (link.from === id ? link.to : link.from);

/** The first link between two Areas. There can be several, such as a door and a window. */
export function linkBetween(map: AreaMap, one: string, other: string): Link | undefined {
  return map.links.find((link) => touches(link, one) && otherEnd(link, one) === other);
}

/** The Areas that any link joins to this one. */
export function neighbours(map: AreaMap, id: string): Area[] {
  const ids = new Set(map.links.filter((link) => touches(link, id)).map((link) => otherEnd(link, id)));
  return map.areas.filter((area) => ids.has(area.id));
}

export interface Exit {
  link: Link;
  into: Area;
}

/** A1: the ways out of each Area, by its id, along the links that are `usable`. */
export function exits(map: AreaMap, usable: (link: Link) => boolean): (id: string) => Exit[] {
  const nodes = new Map(map.areas.map((area) => [area.id, { area, ways: new Array<Exit>() }]));
  for (const link of map.links) {
    const from = nodes.get(link.from);
    const to = nodes.get(link.to);
    if (!from || !to || !usable(link)) continue;
    from.ways.push({ link, into: to.area });
    to.ways.push({ link, into: from.area });
  }
  return (id) => nodes.get(id)?.ways ?? [];
}

/** The map that a player may see: no hidden Area, and no mention of one. */
export function withoutHiddenAreas(map: AreaMap): AreaMap {
  const shown = new Set(map.areas.filter((area) => !area.hidden).map((area) => area.id));
  const isShown = (link: Link) => shown.has(link.from) && shown.has(link.to);
  const areas = map.areas
    .filter((area) => !area.hidden)
    .map((area) => (area.splitFrom && !isShown(area.splitFrom) ? { ...area, splitFrom: null } : area));
  return { areas, links: map.links.filter(isShown), visibility: map.visibility };
}
