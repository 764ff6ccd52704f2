import { Refusal } from "../../../../engine/refusal";
import { checkedArea, checkedLink, checkSize, type LooseArea, type LooseLink } from "./check";
import { areaOf, linkOf, touches } from "./graph";
import type { AreaMap, Link } from "./map";

export type AreaChanges = Omit<LooseArea, "id">;
export type LinkChanges = Partial<Omit<Link, "id" | "from" | "to">>;

export function emptyMap(): AreaMap {
  return { areas: [], links: [], visibility: null };
}

/** Gives "a1", "a2" and so on, from past the highest in use. Ids never come from names, which may be secret. */
function idsAfter(prefix: string, used: readonly string[]): () => string {
  const pattern = new RegExp(`^${prefix}(\\d{1,14})$`);
  let last = used.reduce((highest, id) => Math.max(highest, Number(pattern.exec(id)?.[1] ?? 0)), 0);
  return () => `${prefix}${++last}`;
}

export function areaIds(map: AreaMap): () => string {
  // A split Area remembers its neighbours even once they are deleted, and must not mistake a newcomer for one.
  return idsAfter(
    "a",
    map.areas.flatMap(({ id, splitFrom }) => (splitFrom ? [id, splitFrom.from, splitFrom.to] : id)),
  );
}

export function linkIds(map: AreaMap): () => string {
  return idsAfter(
    "l",
    map.links.map((link) => link.id),
  );
}

function checkFree(parts: readonly { id: string }[], id: string): void {
  if (parts.some((part) => part.id === id)) throw new Refusal("PNP.Bad.RepeatedId", { id });
}

/** The new Area comes last. Its id is derived unless given. */
export function addArea(map: AreaMap, area: AreaChanges & { name: string; id?: string }): AreaMap {
  checkSize(map.areas.length + 1, map.links.length);
  const added = checkedArea({ ...area, id: area.id ?? areaIds(map)(), name: area.name ?? "" });
  checkFree(map.areas, added.id);
  return { ...map, areas: [...map.areas, added] };
}

/** Renames an Area, or changes anything else but its id. */
export function updateArea(map: AreaMap, id: string, changes: AreaChanges): AreaMap {
  const old = areaOf(map, id);
  const updated = checkedArea({ ...old, ...changes, cost: { ...old.cost, ...changes.cost }, id });
  return { ...map, areas: map.areas.map((area) => (area === old ? updated : area)) };
}

/** Its links go with it. */
export function removeArea(map: AreaMap, id: string): AreaMap {
  const gone = areaOf(map, id);
  return {
    ...map,
    areas: map.areas.filter((area) => area !== gone),
    links: map.links.filter((link) => !touches(link, id)),
  };
}

/** The new link comes last. Its id is derived unless given. */
export function addLink(map: AreaMap, link: LooseLink): AreaMap {
  checkSize(map.areas.length, map.links.length + 1);
  const added = checkedLink(link, linkIds(map)());
  for (const end of [added.from, added.to]) areaOf(map, end);
  checkFree(map.links, added.id);
  return { ...map, links: [...map.links, added] };
}

export function updateLink(map: AreaMap, id: string, changes: LinkChanges): AreaMap {
  const old = linkOf(map, id);
  const updated = checkedLink({ ...old, ...changes, id, from: old.from, to: old.to }, id);
  return { ...map, links: map.links.map((link) => (link === old ? updated : link)) };
}

export function removeLink(map: AreaMap, id: string): AreaMap {
  const gone = linkOf(map, id);
  return { ...map, links: map.links.filter((link) => link !== gone) };
}
