import { type Text, text } from "../../../../engine/text";
import { areaOf, type Exit, exits } from "./graph";
import type { Area, AreaMap } from "./map";

export type Sight =
  | { seen: true; difficulty: number; /** Area ids, both ends included. */ line: string[] }
  | { seen: false; reason: "noLine" | "visibility"; why: Text };

const seesAcross = (place: Area | AreaMap, links: number): boolean => (place.visibility ?? Infinity) >= links;

/** The shortest line through Areas whose visibility is at least `links`. */
function shortestLine(waysOut: (id: string) => Exit[], from: Area, to: Area, links: number): Area[] | null {
  if (!seesAcross(from, links)) return null;
  // A Map is walked in order of insertion, so it is also the queue of this breadth-first search.
  const cameFrom = new Map<Area, Area | null>([[from, null]]);
  for (const area of cameFrom.keys()) {
    if (cameFrom.has(to)) break;
    for (const { into } of waysOut(area.id)) {
      if (!cameFrom.has(into) && seesAcross(into, links)) cameFrom.set(into, area);
    }
  }
  if (!cameFrom.has(to)) return null;
  const line = [];
  for (let area: Area | null | undefined = to; area; area = cameFrom.get(area)) line.push(area);
  return line.reverse();
}

/** A5, P12: the shortest line of sight that visibility allows, or why there is none. */
export function sightLine(map: AreaMap, fromId: string, toId: string): Sight {
  const from = areaOf(map, fromId);
  const to = areaOf(map, toId);
  const names = { from: from.name, to: to.name };
  const waysOut = exits(map, (link) => link.sight && !link.shut);
  let line = shortestLine(waysOut, from, to, 0);
  if (!line) return { seen: false, reason: "noLine", why: text("PNP.Bad.NoSightLine", names) };

  while (line && seesAcross(map, line.length - 1)) {
    const links: number = line.length - 1;
    if (line.every((area) => seesAcross(area, links))) {
      return { seen: true, difficulty: line.length, line: line.map((area) => area.id) };
    }
    // No line is shorter than this one, so an Area too murky for it is too murky for all of them.
    line = shortestLine(waysOut, from, to, links);
  }
  return { seen: false, reason: "visibility", why: text("PNP.Bad.BeyondVisibility", names) };
}
