/** Remembers values by key. It forgets them all when it is full, so its memory does not grow with the fights played. */
export class BoundedMemo<T> {
  readonly #values = new Map<string, T>();

  constructor(private readonly limit = 4000) {}

  get(key: string, compute: () => T): T {
    const known = this.#values.get(key);
    if (known !== undefined) return known;
    if (this.#values.size >= this.limit) this.#values.clear();
    const value = compute();
    this.#values.set(key, value);
    return value;
  }
}
