import { type Area, type AreaMap, areaOf, type Exit, exits } from "./map";

/** `range` counts the Areas on the line, both ends included. With no line, `whyNot` is a translation key. */
type Sight = { range: number; line: Area[] } | { range: null; whyNot: string };

const seesAcross = (place: Area | AreaMap, links: number): boolean => (place.visibility ?? Infinity) >= links;

/** The shortest line through Areas whose visibility is at least `links`. */
function shortestLine(exitsOf: (id: string) => Exit[], from: Area, to: Area, links: number): Area[] | null {
  if (!seesAcross(from, links)) return null;
  // A Map is walked in order of insertion, so it is also the queue of this breadth-first search.
  const cameFrom = new Map<Area, Area | null>([[from, null]]);
  for (const area of cameFrom.keys()) {
    if (cameFrom.has(to)) break;
    for (const { into } of exitsOf(area.id)) {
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
  const exitsOf = exits(map, (link) => link.sight && !link.shut);
  let line = shortestLine(exitsOf, from, to, 0);
  if (!line) return { range: null, whyNot: "PNP.Bad.NoSightLine" };

  while (line && seesAcross(map, line.length - 1)) {
    const links: number = line.length - 1;
    if (line.every((area) => seesAcross(area, links))) return { range: line.length, line };
    // No line is shorter than this one, so an Area whose visibility is too low for it can be left out of the search.
    line = shortestLine(exitsOf, from, to, links);
  }
  return { range: null, whyNot: "PNP.Bad.BeyondVisibility" };
}
