/** Remembers values by key. It forgets them all when it is full, so its memory does not grow with the fights played. */
export class BoundedMemo<T> {
  readonly #values = new Map<string | number, T>();

  constructor(private readonly limit = 4000) {}

  get(key: string | number, compute: () => T): T {
    const known = this.#values.get(key);
    if (known !== undefined) return known;
    if (this.#values.size >= this.limit) this.#values.clear();
    const value = compute();
    this.#values.set(key, value);
    return value;
  }
}

/** Remembers what follows from an object that is never changed in place, for as long as that object lives. */
export function cachedByIdentity<K extends object, T extends object>(compute: (key: K) => T): (key: K) => T {
  const values = new WeakMap<K, T>();
  return (key) => {
    let value = values.get(key);
    if (!value) values.set(key, (value = compute(key)));
    return value;
  };
}

/** Remembers a function's values for a few arguments. It is quicker to make than a cache with a Map. */
export function cachedByArgument<K, T>(compute: (key: K) => T): (key: K) => T {
  const known: { key: K; value: T }[] = [];
  return (key) => {
    for (const each of known) if (each.key === key) return each.value;
    const value = compute(key);
    known.push({ key, value });
    return value;
  };
}

/** Whether two lists hold the very same things. */
export const isSameList = <T>(one: readonly T[], other: readonly T[]): boolean =>
  one.length === other.length && one.every((each, at) => each === other[at]);
