// Finds the counts of foes that give the heroes a wanted chance.
import { minBy, sumBy } from "es-toolkit";

/** The heroes' chance that each level aims at. */
export const LEVELS = { easy: 0.95, even: 0.5, deadly: 0.25 };
export type Level = keyof typeof LEVELS;

/** How many fights judge a cast during the search, and then each of the last two. */
const [QUICK, CAREFUL] = [100, 400];

export interface Kind {
  count: number;
  /** A leader is the last to be taken away, and is copied only if there is nobody else. */
  isLeader: boolean;
}

/** The heroes' chance against so many of each kind. */
export type ChanceOf = (counts: number[], fights: number) => Promise<number>;

/**
 * The counts of a cast of `size` foes. Each cast is the one before it and one more: first the leaders, and then the
 * others in the proportions that they have now. Kinds with nobody left stay out of it, unless all are so.
 */
export function castOfSize(kinds: readonly Kind[], size: number): number[] {
  const isEmpty = kinds.every(({ count }) => !count);
  const all = kinds.map(({ count, isLeader }) => ({ weight: isEmpty ? 1 : count, isLeader, count: 0 }));
  const present = all.filter(({ weight }) => weight);
  const followers = present.filter(({ isLeader }) => !isLeader);
  for (let added = 0; added < size; added++) {
    const leader = present.find(({ isLeader, count }) => isLeader && !count);
    // Sainte-Laguë's method, which passes through the present counts exactly.
    const next = leader ?? minBy(followers.length ? followers : present, ({ count, weight }) => (count + 0.5) / weight);
    if (next) next.count++;
  }
  return all.map(({ count }) => count);
}

/** The cast of 1 to `most` foes that comes nearest to the `target` chance. More foes are taken never to help the heroes. */
export async function balance(kinds: readonly Kind[], target: number, most: number, chanceOf: ChanceOf) {
  const isTooEasy = async (size: number) => (await chanceOf(castOfSize(kinds, size), QUICK)) > target;
  // The answer lies between a size that is too easy and one that is not. 0 and `most + 1` are never played.
  let [easy, hard] = [0, most + 1];
  let size = Math.min(most, sumBy(kinds, ({ count }) => count) || 1);
  while (hard - easy > 1) {
    if (await isTooEasy(size)) easy = size;
    else hard = size;
    // A large cast is slow to play, so the search goes up by halves and does not leap to the middle.
    size = hard > most ? Math.min(most, Math.ceil(easy * 1.5)) : Math.floor((easy + hard) / 2);
  }
  const last = [];
  for (const each of [easy, hard].filter((one) => one >= 1 && one <= most)) {
    const counts = castOfSize(kinds, each);
    last.push({ counts, chance: await chanceOf(counts, CAREFUL) });
  }
  const nearest = minBy(last, ({ chance }) => Math.abs(chance - target));
  if (!nearest) throw new RangeError("A cast needs room for at least one foe.");
  return nearest;
}
