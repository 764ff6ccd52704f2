/**
 * One seed out of several whole numbers.
 * @param {number[]} parts
 */
export function mix(...parts) {
  return parts.reduce((hash, part) => {
    const stirred = Math.imul(hash ^ part, 0x85ebca6b);
    return Math.imul(stirred ^ (stirred >>> 13), 0xc2b2ae35) >>> 0;
  }, 0x9e3779b9);
}

/**
 * Numbers from 0 up to 1 (mulberry32), the same in Node and in a page.
 * @param {number} state
 */
export function seeded(state) {
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Seeded choices. */
export class Random {
  /** @param {number[]} seeds */
  constructor(...seeds) {
    this.next = seeded(mix(...seeds));
  }

  /** @type {(min: number, max: number) => number} */
  between = (min, max) => min + Math.floor(this.next() * (max - min + 1));

  /** @type {(chance: number) => boolean} */
  odds = (chance) => this.next() < chance;

  /**
   * @template T
   * @param {readonly T[]} list
   * @returns {T | undefined}
   */
  any(list) {
    return list[this.between(0, list.length - 1)];
  }

  /**
   * @template const T
   * @param {[T, ...T[]]} choices
   * @returns {T}
   */
  of(...choices) {
    return this.any(choices) ?? choices[0];
  }

  /**
   * @template T
   * @param {number} chance
   * @param {T} value
   */
  maybe(chance, value) {
    return this.odds(chance) ? value : undefined;
  }

  /**
   * @template T
   * @param {[number, T][]} choices Each with its weight.
   * @returns {T}
   */
  weighted(choices) {
    let left = this.next() * choices.reduce((sum, [weight]) => sum + weight, 0);
    for (const [weight, choice] of choices) if ((left -= weight) < 0) return choice;
    throw new Error("There is nothing to choose from.");
  }
}
