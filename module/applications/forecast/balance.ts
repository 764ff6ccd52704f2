// Finds the counts of foes that give the heroes a wanted chance.
import { memoize, minBy, sumBy } from "es-toolkit";

/** The heroes' chance that each level aims at. */
export const LEVELS = { easy: 0.95, even: 0.5, deadly: 0.25 };
export type Level = keyof typeof LEVELS;

/** A cast is played in batches of these sizes, until it is clear on which side of the target it lies. */
const BATCHES = [25, 25, 50, 100];

/** How many standard errors make that clear, and how many fights each of the last two casts gets at least. */
const [CLEAR, LEAST] = [2.5, 100];

export interface Kind {
  count: number;
  /** A leader is the last to be taken away, and is copied only if there is nobody else. */
  isLeader: boolean;
}

/** The share of some fights against so many of each kind that the heroes win. Each seed gives other fights. */
export type ChanceOf = (counts: number[], fights: number, seed: number) => Promise<number>;

/**
 * The counts of a cast of `size` foes. Each cast is the one before it and one more: first the leaders, and then the
 * others in the proportions that they have now. Kinds with nobody left stay out of it, unless a leader would be
 * copied for want of them.
 */
export function castOfSize(kinds: readonly Kind[], size: number): number[] {
  const lacksFollowers = kinds.every(({ count, isLeader }) => isLeader || !count);
  const hasOnlyFallenLeaders = kinds.every(({ count, isLeader }) => isLeader && !count);
  const returns = (isLeader: boolean) => (isLeader ? hasOnlyFallenLeaders : lacksFollowers);
  const all = kinds.map(({ count, isLeader }) => ({ weight: count || Number(returns(isLeader)), isLeader, count: 0 }));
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
  const recordOf = memoize((_size: number) => ({ batches: 0, fights: 0, wins: 0 }));

  /** How far the heroes' chance is above the target. */
  async function excess(size: number, least = 1): Promise<number> {
    const record = recordOf(size);
    const soFar = () => record.wins / record.fights - target;
    for (const fights of BATCHES.slice(record.batches)) {
      const error = Math.sqrt((target * (1 - target)) / record.fights);
      if (record.fights >= least && Math.abs(soFar()) > CLEAR * error) break;
      record.wins += fights * (await chanceOf(castOfSize(kinds, size), fights, ++record.batches));
      record.fights += fights;
    }
    return soFar();
  }

  // The answer lies between a size that is too easy and one that is not. 0 and `most + 1` are never played.
  let [easy, hard] = [0, most + 1];
  let size = Math.min(most, sumBy(kinds, ({ count }) => count) || 1);
  while (hard - easy > 1) {
    if ((await excess(size)) > 0) easy = size;
    else hard = size;
    // A large cast is slow to play, so the search goes up by halves and does not leap to the middle.
    size = hard > most ? Math.min(most, Math.ceil(easy * 1.5)) : Math.floor((easy + hard) / 2);
  }
  if (!easy || hard > most) return castOfSize(kinds, easy || hard);
  const isEasyNearer = Math.abs(await excess(easy, LEAST)) <= Math.abs(await excess(hard, LEAST));
  return castOfSize(kinds, isEasyNearer ? easy : hard);
}
