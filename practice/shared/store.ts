import { patched, plain, rows, type Plain } from "./objects";
import { EMBEDDED, WORLD_TYPES, type Operation, type WorldData } from "./protocol";

export const byId = (list: unknown, id: unknown): Plain | undefined => rows(list).find((row) => row._id === id);
export const typeOfUuid = (uuid: string): string => uuid.split(".").at(-2) ?? "";
export const parentOfUuid = (uuid: string): string | null => uuid.split(".").slice(0, -2).join(".") || null;
const embeddedFields = (type: string): string[] => Object.values(EMBEDDED[type] ?? {});

/** An unlinked token's actor is its base actor with the token's delta laid over it. */
export function actorOfToken(world: WorldData, token: Plain): Plain | undefined {
  const base = byId(world.Actor, token.actorId);
  if (!base || token.actorLink) return base;
  const delta = plain(token.delta);
  const actor = { ...patched(base, delta), _id: base._id } as Plain;
  for (const field of embeddedFields("Actor")) {
    const inherited = rows(base[field]).map((row) => byId(delta[field], row._id) ?? row);
    const added = rows(delta[field]).filter((row) => !byId(base[field], row._id));
    actor[field] = [...inherited, ...added].filter((row) => !row._tombstone);
  }
  return actor;
}

export function find(world: WorldData, uuid: string): Plain | undefined {
  return byId(siblings(world, typeOfUuid(uuid), parentOfUuid(uuid)), uuid.split(".").at(-1));
}

/** The documents of one type under one parent, or undefined if there can be none. */
export function siblings(world: WorldData, type: string, parent: string | null): Plain[] | undefined {
  if (parent === null) return WORLD_TYPES.includes(type) ? (world[type] ?? []) : undefined;
  const holder = find(world, parent);
  if (!holder) return undefined;
  if (type === "Actor" && typeOfUuid(parent) === "Token") return rows([actorOfToken(world, holder)]);
  const fields = EMBEDDED[typeOfUuid(parent)] ?? {};
  return Object.hasOwn(fields, type) ? rows(holder[fields[type] ?? ""]) : undefined;
}

/** Embedded documents named in their parent's update are merged by id, unlike any other array. */
function updated(type: string, source: Plain, changes: Plain): Plain {
  const result = patched(source, changes);
  for (const field of embeddedFields(type).filter((name) => name in changes)) {
    result[field] = rows(source[field]).map((row) => patched(row, byId(changes[field], row._id) ?? {}));
  }
  return result;
}

function changedList(list: Plain[], { action, type, data }: Operation): Plain[] {
  if (action === "create") return [...list, ...data];
  if (action === "delete") return list.filter((row) => !byId(data, row._id));
  return list.map((row) => data.reduce((now, next) => (next._id === row._id ? updated(type, now, next) : now), row));
}

function replace(world: WorldData, uuid: string, change: (source: Plain) => Plain): WorldData {
  const id = uuid.split(".").at(-1);
  const edit = (list: Plain[]) => list.map((row) => (row._id === id ? change(row) : row));
  return replaceList(world, typeOfUuid(uuid), parentOfUuid(uuid), edit);
}

function replaceList(world: WorldData, type: string, parent: string | null, edit: (list: Plain[]) => Plain[]) {
  const before = siblings(world, type, parent) ?? [];
  const after = edit(before);
  if (parent === null) return { ...world, [type]: after };
  const field = EMBEDDED[typeOfUuid(parent)]?.[type] ?? "";
  const token = typeOfUuid(parent) === "Actor" ? parentOfUuid(parent) : null;
  if (!token) return replace(world, parent, (holder) => ({ ...holder, [field]: after }));
  // A token keeps its own copy of each item that it changes, and a tombstone for each that it deletes.
  const own = [
    ...after.filter((row) => !before.includes(row)),
    ...before.filter((row) => !byId(after, row._id)).map(({ _id }) => ({ _id, _tombstone: true })),
  ];
  return replace(world, token, (source) => {
    const old = rows(plain(source.delta)[field]);
    const kept = [...old.map((row) => byId(own, row._id) ?? row), ...own.filter((row) => !byId(old, row._id))];
    return patched(source, { delta: { [field]: kept } });
  });
}

/** The world after an operation. What it did not touch is shared with the world before, which is left as it was. */
export function apply(world: WorldData, operation: Operation): WorldData {
  const { type, parent, data, turn } = operation;
  if (type === "Actor" && parent) {
    return replace(world, parent, (token) => data.reduce((now, delta) => patched(now, { delta }), token));
  }
  const next = replaceList(world, type, parent, (list) => changedList(list, operation));
  return parent && turn !== undefined ? replace(next, parent, (combat) => ({ ...combat, turn })) : next;
}
