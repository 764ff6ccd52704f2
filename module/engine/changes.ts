import { isEqual } from "es-toolkit";
import { isRecord } from "./fields";

export interface Change {
  uuid: string;
  path: string;
  before: unknown;
  after: unknown;
}

export type Patch<T> = {
  [K in keyof T]?: T[K] extends readonly unknown[] ? T[K] : T[K] extends object ? Patch<T[K]> : T[K];
};

/** Actions change the same few paths again and again. A forged card could name any number, so not all are kept. */
const splitPaths = new Map<string, readonly string[]>();
const MAX_SPLIT_PATHS = 1000;

export function keysOf(path: string): readonly string[] {
  const known = splitPaths.get(path);
  if (known) return known;
  const keys = path.split(".");
  if (splitPaths.size < MAX_SPLIT_PATHS) splitPaths.set(path, keys);
  return keys;
}

export function valueAt(root: unknown, path: string): unknown {
  return keysOf(path).reduce((at, key) => (isRecord(at) && Object.hasOwn(at, key) ? at[key] : undefined), root);
}

/** A shallow copy. Unlike a spread, it has the same hidden class as every other copy, which keeps reading it fast. */
export const copyOf = <T extends object>(data: T): T => Object.assign({}, data);

/** A copy of `root` with one value replaced. The rest is shared, so the original is never touched. */
export function withValue(root: unknown, keys: readonly string[], value: unknown, from = 0): unknown {
  const key = keys[from];
  if (key === undefined) return value;
  const record = isRecord(root) ? root : {};
  const inner = withValue(record[key], keys, value, from + 1);
  // An assignment to a key that is new could be one to the prototype, if the path is forged.
  if (!Object.hasOwn(record, key)) return { ...record, [key]: inner };
  const copy = copyOf(record);
  copy[key] = inner;
  return copy;
}

/** A copy with some of its fields replaced, made as `copyOf` makes one. */
export const copyWith = <T extends object>(data: T, fields: Partial<T>): T => Object.assign({}, data, fields);

/** An entity as some changes would leave it. The original is not touched. */
export function withChanges<E extends object>(entity: E, changes: readonly Pick<Change, "path" | "after">[]): E {
  return changes.reduce(
    (each, { path, after }) => Object.assign({}, each, withValue(each, keysOf(path), after)),
    entity,
  );
}

/** A patch as `[path, value]` pairs. A list is one value. */
export function leaves(patch: unknown, path = ""): [string, unknown][] {
  const found: [string, unknown][] = [];
  const visit = (value: unknown, at: string) => {
    if (isRecord(value)) for (const key of Object.keys(value)) visit(value[key], at ? `${at}.${key}` : key);
    else if (value !== undefined) found.push([at, value]);
  };
  visit(patch, path);
  return found;
}

export const changeKey = ({ uuid, path }: Pick<Change, "uuid" | "path">): string => `${uuid} ${path}`;

/** Most lists that change do so in length, which is quicker to see. */
function isSameValue(one: unknown, other: unknown): boolean {
  if (typeof one !== "object" || one === other) return one === other;
  if (!Array.isArray(one) || !Array.isArray(other)) return isEqual(one, other);
  return one.length === other.length && one.every((each, at) => isSameValue(each, other[at]));
}

/** Merges changes into one for each field, and drops those that end where they began. */
export function netChanges(changes: readonly Change[]): Change[] {
  const net: Change[] = [];
  if (!changes.length) return net;
  const places = new Map<string, number[]>();
  for (const change of changes) {
    let own = places.get(change.uuid);
    if (!own) places.set(change.uuid, (own = []));
    const at = own.find((place) => net[place]?.path === change.path);
    const first = at === undefined ? undefined : net[at];
    if (at !== undefined && first) net[at] = { ...first, after: change.after };
    else own.push(net.push(change) - 1);
  }
  return net.filter(({ before, after }) => !isSameValue(before, after));
}
