import { BoundedMemo, type Die } from "../../engine";

/** No rating, count or difficulty reaches this. */
const BASE = 1024;

/** Packs up to five whole numbers into one key, which is much quicker to look up than text. */
export const packed = (a: number, b = 0, c = 0, d = 0, e = 0): number =>
  (((e * BASE + d) * BASE + c) * BASE + b) * BASE + a;

/** Remembers odds for each die, by a key that is `packed` from what else they depend on. */
export class OddsCache<T> {
  readonly #byDie = new BoundedMemo<BoundedMemo<T>>(8);

  get({ sides, target, topCountsTwice }: Die, key: number, compute: () => T): T {
    return this.#byDie.get(packed(sides, target, Number(topCountsTwice)), newMemo<T>).get(key, compute);
  }
}

const newMemo = <T>() => new BoundedMemo<T>();
