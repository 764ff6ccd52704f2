import { type Change, netChanges, withChanges } from "../engine/changes";
import type { Entity, World } from "../engine/world";

/** What must change for an entity to make sense, given that it is otherwise to stay as it is. */
function mendsTo(entity: Entity): Omit<Change, "uuid">[] {
  if (entity.kind === "fighter") {
    const { declared, used } = entity.system.pool;
    return [{ path: "system.pool.declared", before: declared, after: Math.max(declared, used) }];
  }
  if (entity.kind !== "fight") return [];
  const { areas, links } = entity.system.map;
  const known = new Set(areas.map(({ id }) => id));
  const joined = links.filter(({ from, to }) => known.has(from) && known.has(to));
  return [{ path: "system.map.links", before: links, after: joined }];
}

/** An undo cannot take along a later card that has been deleted, so this squares its changes with what that card left. */
export function withoutLooseEnds(world: World, changes: Change[]): Change[] {
  const outcome = new Map<string, Entity>();
  for (const change of changes) {
    const entity = outcome.get(change.uuid) ?? world.read(change.uuid);
    if (entity) outcome.set(change.uuid, withChanges(entity, [change]));
  }
  const mends = [...outcome].flatMap(([uuid, entity]) => mendsTo(entity).map((mend) => ({ uuid, ...mend })));
  return netChanges([...changes, ...mends]);
}
