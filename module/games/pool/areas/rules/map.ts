import { checkedString } from "../../../../engine/input";
import { Refusal } from "../../../../engine/refusal";
import { text } from "../../../../engine/text";
import type { Contents } from "./contents";

export const MOVE_MODES = ["foot", "flight", "swimming"] as const;
export type MoveMode = (typeof MOVE_MODES)[number];

export const MAX_AREAS = 500;
export const MAX_LINKS = 5000;

/** P6: the kinds of action that a complication can affect. */
export const ACTION_KINDS = ["melee", "ranged", "movement"] as const;
export type ActionKind = (typeof ACTION_KINDS)[number];

/** P6: weather, footing or a tight space, which costs each action that it affects 1D. */
export interface Complication extends Record<ActionKind, boolean> {
  name: string;
}

/** A4: a roll that gets past a link, or opens it. `trait` is an attribute or a skill. */
export interface LinkTest {
  trait: string;
  difficulty: number;
}

export interface Area extends Contents {
  id: string;
  name: string;
  /** A3: the successes that it takes to enter. */
  cost: Record<MoveMode, number>;
  /** A5: the most links that sight crosses, or null for no limit. */
  visibility: number | null;
  hidden: boolean;
  complications: Complication[];
  /** The uuid of the Scene Region that it is tied to, or blank. */
  region: string;
  /** A6: the link that it was split from. */
  splitFrom: Link | null;
}

export interface Link {
  id: string;
  from: string;
  to: string;
  /** What the obstacle is called, or blank. */
  name: string;
  move: boolean;
  sight: boolean;
  extraCost: number;
  test: LinkTest | null;
  shut: boolean;
  opens: LinkTest | null;
}

/** A map as it is stored. */
export interface AreaMap {
  areas: Area[];
  links: Link[];
  visibility: number | null;
  /** Never stored. New Areas and links are numbered as if these ids were in use too. */
  usedIds?: string[];
}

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

export const linksOf = (map: AreaMap, id: string): Link[] => map.links.filter((link) => touches(link, id));

export const touchesHiddenArea = (map: AreaMap, { from, to }: Link): boolean =>
  areaOf(map, from).hidden || areaOf(map, to).hidden;

/** The first link between two Areas. There can be several, such as a door and a window. */
export function linkBetween(map: AreaMap, one: string, other: string): Link | undefined {
  return linksOf(map, one).find((link) => otherEnd(link, one) === other);
}

/** The Areas that any link joins to this one. */
export function neighbours(map: AreaMap, id: string): Area[] {
  const ids = new Set(linksOf(map, id).map((link) => otherEnd(link, id)));
  return map.areas.filter((area) => ids.has(area.id));
}

export interface Exit {
  link: Link;
  into: Area;
}

/** A1: indexes the links that are `usable`, and gives a function from an Area's id to its exits. */
export function exits(map: AreaMap, usable: (link: Link) => boolean): (id: string) => Exit[] {
  const nodes = new Map(map.areas.map((area) => [area.id, { area, exits: new Array<Exit>() }]));
  for (const link of map.links) {
    const from = nodes.get(link.from);
    const to = nodes.get(link.to);
    if (!from || !to || !usable(link)) continue;
    from.exits.push({ link, into: to.area });
    to.exits.push({ link, into: from.area });
  }
  return (id) => nodes.get(id)?.exits ?? [];
}

/** The part of a map that a player may know: no hidden Area, except the one that their character is in, if given. */
export function withoutHiddenAreas(map: AreaMap, except?: Area): AreaMap {
  const areas = map.areas.filter((area) => !area.hidden || area === except);
  const ids = new Set(areas.map(({ id }) => id));
  const isKnown = ({ from, to }: Link) => ids.has(from) && ids.has(to);
  return {
    areas: areas.map((area) => (area.splitFrom && !isKnown(area.splitFrom) ? { ...area, splitFrom: null } : area)),
    links: map.links.filter(isKnown),
    visibility: map.visibility,
  };
}
