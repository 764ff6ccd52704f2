interface Entry<Item> {
  item: Item;
  weight: number;
  arrival: number;
}

const before = <Item>(one: Entry<Item>, other: Entry<Item>): boolean =>
  one.weight === other.weight ? one.arrival < other.arrival : one.weight < other.weight;

/** A binary heap that gives its lightest item first, and equal ones in the order that they came. */
export class Heap<Item> {
  readonly #entries: Entry<Item>[] = [];
  #arrivals = 0;

  push(item: Item, weight: number): void {
    const entry = { item, weight, arrival: this.#arrivals++ };
    let slot = this.#entries.length;
    while (slot > 0) {
      const above = (slot - 1) >> 1;
      const parent = this.#entries[above];
      if (!parent || before(parent, entry)) break;
      this.#entries[slot] = parent;
      slot = above;
    }
    this.#entries[slot] = entry;
  }

  pop(): Item | undefined {
    const [first] = this.#entries;
    const last = this.#entries.pop();
    if (!last || last === first) return first?.item;
    let slot = 0;
    for (;;) {
      const left = this.#entries[2 * slot + 1];
      const right = this.#entries[2 * slot + 2];
      const child = left && right && before(right, left) ? right : left;
      if (!child || before(last, child)) break;
      this.#entries[slot] = child;
      slot = 2 * slot + (child === left ? 1 : 2);
    }
    this.#entries[slot] = last;
    return first?.item;
  }
}
