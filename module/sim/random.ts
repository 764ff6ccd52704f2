import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus, xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { wholeNumber } from "../engine/refusal";

export const MAX_SEED = 2 ** 31 - 1;

/** Gives numbers from 0 up to 1. */
export function seededRandom(seed: number): () => number {
  const generator = xoroshiro128plus(wholeNumber("seed", seed, 0, MAX_SEED));
  // Without a jump, the first numbers of neighbouring seeds are alike.
  generator.jump();
  return () => uniformFloat64(generator);
}

/** The last step of MurmurHash3. No two 32-bit numbers give the same result. */
function scrambled(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** The random numbers of one fight of a forecast. Each pair of a seed and an index has its own. */
export function fightRandom(seed: number, index: number): () => number {
  const first = scrambled(seed + 0x9e3779b9);
  const second = scrambled(first + index);
  const third = scrambled(second + 0x9e3779b9);
  const generator = xoroshiro128plusFromState([second, third, scrambled(first ^ third), scrambled(third + seed) | 1]);
  return () => uniformFloat64(generator);
}
