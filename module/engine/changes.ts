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

export function valueAt(root: unknown, path: string): unknown {
  return path.split(".").reduce((at, key) => (isRecord(at) && Object.hasOwn(at, key) ? at[key] : undefined), root);
}

/** A copy of `root` with one value replaced. The rest is shared, so the original is never touched. */
export function withValue(root: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  const record = isRecord(root) ? root : {};
  return { ...record, [key]: withValue(record[key], rest, value) };
}

/** An entity as some changes would leave it. The original is not touched. */
export function withChanges<E extends object>(entity: E, changes: readonly Pick<Change, "path" | "after">[]): E {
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

export const changeKey = ({ uuid, path }: Pick<Change, "uuid" | "path">): string => `${uuid} ${path}`;

/** Merges changes into one for each field, and drops those that end where they began. */
export function netChanges(changes: readonly Change[]): Change[] {
  const byKey = new Map<string, Change>();
  for (const change of changes) {
    const first = byKey.get(changeKey(change));
    byKey.set(changeKey(change), first ? { ...first, after: change.after } : change);
  }
  return [...byKey.values()].filter(({ before, after }) => !isEqual(before, after));
}
