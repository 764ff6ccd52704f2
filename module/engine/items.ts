import { groupBy } from "es-toolkit";
import { cachedByIdentity, isSameList } from "./caches";
import type { Character, ItemState, ItemType } from "./entities";

type Owner = Pick<Character, "items">;

/** Remembers what follows from a character's items alone. No action changes them, so a whole forecast asks only once. */
export function cachedByItems<T extends object>(compute: (owner: Owner) => T): (owner: Owner) => T {
  const cached = cachedByIdentity((items: Owner["items"]) => compute({ items }));
  return ({ items }) => cached(items);
}

/** Remembers the latest value of each character. */
export class CharacterCache<T> {
  readonly #latestOf = cachedByItems((): { latest?: { sources: readonly unknown[]; value: T } } => ({}));

  /** `sources` is all that `compute` reads, apart from the character's items. */
  get(character: Owner, sources: readonly unknown[], compute: () => T): T {
    const kept = this.#latestOf(character);
    if (!kept.latest || !isSameList(kept.latest.sources, sources)) kept.latest = { sources, value: compute() };
    return kept.latest.value;
  }
}

type ByType = { [T in ItemType]?: readonly Extract<ItemState, { type: T }>[] };

// The compiler cannot see that each item is filed under its own type.
const byType = cachedByItems(({ items }) => groupBy(items, ({ type }) => type) as ByType);

export const itemsOf = <T extends ItemType>(owner: Owner, type: T): readonly Extract<ItemState, { type: T }>[] =>
  byType(owner)[type] ?? [];
