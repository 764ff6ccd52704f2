import { checkedArea, checkedLink, checkSize, checkUniqueIds, type LooseArea, type LooseLink } from "./check";
import { type AreaMap, areaOf, type Link, linkOf, touches } from "./map";

export type AreaChanges = Omit<LooseArea, "id">;
export type LinkChanges = Partial<Omit<Link, "id" | "from" | "to">>;

/** Generates "a1", "a2" and so on, starting after the highest in use. Ids never come from names, which may be secret. */
function idGenerator(prefix: string, used: readonly string[]): () => string {
  const pattern = new RegExp(`^${prefix}(\\d{1,14})$`);
  let last = used.reduce((highest, id) => Math.max(highest, Number(pattern.exec(id)?.[1] ?? 0)), 0);
  return () => `${prefix}${++last}`;
}

export function areaIdGenerator({ areas, usedIds = [] }: AreaMap): () => string {
  // A split Area keeps its neighbours' ids even once they are deleted, so a new Area must not reuse those.
  const used = areas.flatMap(({ id, splitFrom }) => (splitFrom ? [id, splitFrom.from, splitFrom.to] : id));
  return idGenerator("a", [...used, ...usedIds]);
}

export function linkIdGenerator({ links, usedIds = [] }: AreaMap): () => string {
  const used = links.map(({ id }) => id);
  return idGenerator("l", [...used, ...usedIds]);
}

/** Adds an Area at the end of the list. Its id is generated unless given. */
export function addArea(map: AreaMap, area: AreaChanges & { name: string; id?: string }): AreaMap {
  checkSize(map.areas.length + 1, map.links.length);
  const added = checkedArea({ ...area, id: area.id ?? areaIdGenerator(map)(), name: area.name ?? "" });
  checkUniqueIds([...map.areas, added]);
  return { ...map, areas: [...map.areas, added] };
}

export function updateArea(map: AreaMap, id: string, changes: AreaChanges): AreaMap {
  const old = areaOf(map, id);
  const updated = checkedArea({ ...old, ...changes, cost: { ...old.cost, ...changes.cost }, id });
  return { ...map, areas: map.areas.map((area) => (area === old ? updated : area)) };
}

/** Removes an Area and its links. */
export function removeArea(map: AreaMap, id: string): AreaMap {
  const removed = areaOf(map, id);
  return {
    ...map,
    areas: map.areas.filter((area) => area !== removed),
    links: map.links.filter((link) => !touches(link, id)),
  };
}

/** Adds a link at the end of the list. Its id is generated unless given. */
export function addLink(map: AreaMap, link: LooseLink): AreaMap {
  checkSize(map.areas.length, map.links.length + 1);
  const added = checkedLink(link, linkIdGenerator(map)());
  for (const end of [added.from, added.to]) areaOf(map, end);
  checkUniqueIds([...map.links, added]);
  return { ...map, links: [...map.links, added] };
}

export function updateLink(map: AreaMap, id: string, changes: LinkChanges): AreaMap {
  const old = linkOf(map, id);
  const updated = checkedLink({ ...old, ...changes, id, from: old.from, to: old.to }, id);
  return { ...map, links: map.links.map((link) => (link === old ? updated : link)) };
}

export function removeLink(map: AreaMap, id: string): AreaMap {
  const removed = linkOf(map, id);
  return { ...map, links: map.links.filter((link) => link !== removed) };
}
