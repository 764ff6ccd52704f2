import { isEqual } from "es-toolkit";

/** Neighbouring items of a list, and the index of the first. */
export interface Slice {
  at: number;
  items: unknown[];
}

/** How a list has changed. `removed` counts its indexes in the old list, and `added` in the new one. */
export interface ListDifference {
  removed: Slice[];
  added: Slice[];
}

/** Gives what tells one item of a list from the others. */
export type KeyOf = (item: unknown) => unknown;

export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function slicesWithout(list: unknown[], common: Set<unknown>, keyOf: KeyOf): Slice[] {
  const slices: Slice[] = [];
  list.forEach((item, at) => {
    if (common.has(keyOf(item))) return;
    const last = slices.at(-1);
    if (last && last.at + last.items.length === at) last.items.push(item);
    else slices.push({ at, items: [item] });
  });
  return slices;
}

/**
 * An item that was edited or moved is both removed and added. So are all items if the list has lost half or more, as a
 * reshuffled deck has: the few that are left then belong to the change.
 */
export function listDifference(before: unknown[], after: unknown[], keyOf: KeyOf): ListDifference {
  const indexBefore = new Map(before.map((item, at) => [keyOf(item), at]));
  const common = new Set<unknown>();
  let last = -1;
  for (const item of after) {
    const at = indexBefore.get(keyOf(item)) ?? -1;
    if (at <= last || !isEqual(before[at], item)) continue;
    common.add(keyOf(item));
    last = at;
  }
  if (common.size * 2 <= before.length) common.clear();
  return { removed: slicesWithout(before, common, keyOf), added: slicesWithout(after, common, keyOf) };
}

/** Applies a difference, even to a list that has changed in other ways since. No item ends up in it twice. */
export function withDifference(list: unknown[], { removed, added }: ListDifference, keyOf: KeyOf): unknown[] {
  const replaced = new Set([...removed, ...added].flatMap(({ items }) => items.map(keyOf)));
  const result = list.filter((item) => !replaced.has(keyOf(item)));
  for (const { at, items } of added) result.splice(at, 0, ...items);
  return result;
}

export const reversedDifference = ({ removed, added }: ListDifference): ListDifference => ({
  removed: added,
  added: removed,
});
