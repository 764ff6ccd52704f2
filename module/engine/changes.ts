import { isRecord } from "./fields";
import type { Entity, World } from "./world";

export interface Change {
  uuid: string;
  path: string;
  before: unknown;
  after: unknown;
}

export type Patch<T> = {
  [K in keyof T]?: T[K] extends readonly unknown[] ? T[K] : T[K] extends object ? Patch<T[K]> : T[K];
};

/** All that a card may ever change. Ratings, items, ownership and the cards of a deck are not among it. */
const ALLOWED: Record<Entity["kind"], RegExp> = {
  character: /^system\.(drama|heldBy|wounds|stun|mortal|complications|harm|conditions|deck\.out)(\.\w+)*$/,
  fight: /^(round|system\.(pool|cards|map)(\.\w+)+)$/,
  fighter: /^(initiative|system\.seat|system\.(pool|cards|place)(\.\w+)+)$/,
};

export function valueAt(root: unknown, path: string): unknown {
  return path.split(".").reduce((at, key) => (isRecord(at) && Object.hasOwn(at, key) ? at[key] : undefined), root);
}

export function isAllowed(entity: Entity, path: string): boolean {
  return ALLOWED[entity.kind].test(path) && valueAt(entity, path) !== undefined;
}

/** A copy of `root` with one value replaced. The rest is shared, so the original is never touched. */
export function withValue(root: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  const record = isRecord(root) ? root : {};
  return { ...record, [key]: withValue(record[key], rest, value) };
}

/** An entity as some changes would leave it. The original is not touched. */
export function withChanges<E extends Entity>(entity: E, changes: readonly Change[]): E {
  return changes.reduce(
    (each, { path, after }) => Object.assign({}, each, withValue(each, path.split("."), after)),
    entity,
  );
}

/** A patch as `[path, value]` pairs. A list is one value. */
export function leaves(patch: unknown, path = ""): [string, unknown][] {
  if (!isRecord(patch)) return patch === undefined ? [] : [[path, patch]];
  return Object.entries(patch).flatMap(([key, value]) => leaves(value, path ? `${path}.${key}` : key));
}

/** Equality of plain data. The order of keys does not count, since Foundry rebuilds objects in its own. */
export function isEqual(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((each, at) => isEqual(each, b[at]));
  if (!isRecord(a) || !isRecord(b)) return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => isEqual(a[key], b[key]));
}

export const changeKey = ({ uuid, path }: Change): string => `${uuid} ${path}`;

/** A run of changes as one change per place, without those that come to nothing. */
export function netChanges(changes: readonly Change[]): Change[] {
  const byPlace = new Map<string, Change>();
  for (const change of changes) {
    const first = byPlace.get(changeKey(change));
    byPlace.set(changeKey(change), first ? { ...first, after: change.after } : change);
  }
  return [...byPlace.values()].filter(({ before, after }) => !isEqual(before, after));
}

export function reversed(changes: readonly Change[]): Change[] {
  return changes.map((change) => ({ ...change, before: change.after, after: change.before })).reverse();
}

/**
 * Fits a run of changes to the world as it stands. `clashes` are those that do not find their `before` value.
 * Changes to documents that are gone are left out.
 */
export function rebase(world: World, changes: readonly Change[]): { changes: Change[]; clashes: Change[] } {
  const values = new Map<string, unknown>();
  const fitted: Change[] = [];
  const clashes: Change[] = [];
  for (const change of changes) {
    const entity = world.read(change.uuid);
    if (!entity || !isAllowed(entity, change.path)) continue;
    const place = changeKey(change);
    const before = values.has(place) ? values.get(place) : structuredClone(valueAt(entity, change.path));
    if (!isEqual(before, change.before)) clashes.push(change);
    fitted.push({ ...change, before });
    values.set(place, change.after);
  }
  return { changes: netChanges(fitted), clashes };
}
