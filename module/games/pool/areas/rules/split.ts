import { intersectionWith, isEqual } from "es-toolkit";
import { Refusal } from "../../../../engine/refusal";
import { MAX_COST } from "./check";
import type { Contents } from "./contents";
import { addArea, addLink, areaIdGenerator, linkIdGenerator, removeArea } from "./edit";
import { type AreaMap, areaOf, type Link, linkBetween, linkOf, touches } from "./map";

interface Split {
  name: string;
  /** The new Area's id, generated unless given. */
  id?: string;
  /** The id of the end that keeps the link's obstacle. By default it is the link's `from`. */
  obstacleSide?: string;
}

function withEnd(link: Link, old: string, replacement: string): Link {
  return link.from === old ? { ...link, from: replacement } : { ...link, to: replacement };
}

/** Keeps a split Area's `splitFrom` pointing at its present neighbours, so that nested splits dissolve in any order. */
function withNeighbour(map: AreaMap, id: string, old: string, replacement: string): AreaMap {
  const areas = map.areas.map((area) => {
    const { splitFrom } = area;
    if (area.id !== id || !splitFrom || !touches(splitFrom, old) || touches(splitFrom, replacement)) return area;
    return { ...area, splitFrom: withEnd(splitFrom, old, replacement) };
  });
  return { ...map, areas };
}

/** A7: what both ends of a link carry is between them too, as the smoke of two rooms fills their doorway. */
function sharedContents(map: AreaMap, { from, to }: Link): Contents {
  const [one, other] = [areaOf(map, from), areaOf(map, to)];
  return {
    effects: intersectionWith(one.effects, other.effects, isEqual),
    hazards: intersectionWith(one.hazards, other.hazards, isEqual),
  };
}

/** A6: puts a new Area, last in the list, on a link. The half with the obstacle keeps the link's id. */
export function splitLink(
  map: AreaMap,
  linkId: string,
  { name, id = areaIdGenerator(map)(), obstacleSide }: Split,
): AreaMap {
  const link = linkOf(map, linkId);
  if (obstacleSide !== undefined && !touches(link, obstacleSide)) throw new Refusal("PNP.Bad.NotAnEnd");
  const openSide = obstacleSide === link.to ? link.from : link.to;
  const openHalf = openSide === link.to ? { from: id, to: link.to } : { from: link.from, to: id };

  const grown = addLink(addArea(map, { id, name, splitFrom: link, ...sharedContents(map, link) }), openHalf);
  const split = { ...grown, links: grown.links.map((each) => (each === link ? withEnd(link, openSide, id) : each)) };
  return withNeighbour(withNeighbour(split, link.from, link.to, id), link.to, link.from, id);
}

/** Merges the two halves of a split link as they are now, so that a door that was opened in the meantime stays open. */
function mergeLinks(older: Link, newer: Link, { from, to }: Link): Link {
  const test = older.test ?? newer.test;
  return {
    id: older.id,
    from,
    to,
    name: older.name || newer.name,
    move: older.move && newer.move,
    sight: older.sight && newer.sight,
    extraCost: test ? 0 : Math.min(MAX_COST, older.extraCost + newer.extraCost),
    test,
    shut: older.shut || newer.shut,
    opens: newer.shut && !older.shut ? newer.opens : (older.opens ?? newer.opens),
  };
}

/** A6: removes an Area made by a split, and restores its link, unless either end of that link has been deleted. */
export function dissolveArea(map: AreaMap, id: string): AreaMap {
  const { name, splitFrom } = areaOf(map, id);
  if (!splitFrom) throw new Refusal("PNP.Bad.NotSplit", { name });
  const { from, to } = splitFrom;
  if (map.areas.filter((area) => touches(splitFrom, area.id)).length < 2) return removeArea(map, id);

  const halves = [linkBetween(map, id, from), linkBetween(map, id, to)];
  const [older, newer] = map.links.filter((link) => halves.includes(link));
  const links =
    older && newer
      ? map.links.map((link) => (link === older ? mergeLinks(older, newer, splitFrom) : link))
      : [...map.links, { ...splitFrom, id: linkIdGenerator(map)() }];
  return withNeighbour(withNeighbour(removeArea({ ...map, links }, id), from, id, to), to, id, from);
}
