import { sum, sumBy } from "es-toolkit";
import type { Side } from "./encounter";

/** Every figure but `fights` and `rounds` is a share of 1. */
export interface Forecast {
  fights: number;
  heroesWin: number;
  foesWin: number;
  /** Both sides were beaten, or neither was within the limit of rounds. */
  undecided: number;
  /** Half the width of the 95% interval of `heroesWin`. */
  margin: number;
  rounds: { mean: number; median: number; p90: number };
  /** At `k`, the fights that end with `k` heroes out. */
  heroesOut: number[];
  /** For each character and copy, the fights that end with them out, and those in which they never got to act too. */
  cast: { name: string; side: Side; out: number; outBeforeActing: number }[];
}

export interface FightEnd {
  winner: Side | null;
  rounds: number;
  /** In the order of the cast. */
  cast: { isOut: boolean; hasActed: boolean }[];
}

/** One way for a fight to end, and how often it did. */
export interface Ending {
  winner: Side | null;
  rounds: number;
  heroesOut: number;
  count: number;
  /** The first fight that ended so. */
  index: number;
}

/** A tally as plain data. */
export interface Counts {
  endings: Map<string, Ending>;
  /** In the order of the cast. */
  cast: { out: number; outBeforeActing: number }[];
}

const Z_95 = 1.959964;

/** Wilson's interval, which does not shrink to nothing when one side wins every fight. */
function marginOf(share: number, fights: number): number {
  const spread = Math.sqrt((share * (1 - share)) / fights + (Z_95 / (2 * fights)) ** 2);
  return (Z_95 * spread) / (1 + Z_95 ** 2 / fights);
}

/** The lowest number whose count, with those of all below it, makes up a share of the whole. */
function quantile(counts: number[], share: number): number {
  let left = share * sum(counts);
  return counts.findIndex((count) => (left -= count) <= 0);
}

/** Counts how fights end, in any order. It keeps no fight, so its size does not grow with their number. */
export class Tally {
  readonly counts: Counts;
  fights = 0;

  constructor(private readonly cast: readonly { name: string; side: Side }[]) {
    this.counts = { endings: new Map(), cast: cast.map(() => ({ out: 0, outBeforeActing: 0 })) };
  }

  add(index: number, { winner, rounds, cast }: FightEnd): void {
    const heroesOut = this.cast.filter(({ side }, at) => side === "heroes" && cast[at]?.isOut).length;
    this.#addEnding({ winner, rounds, heroesOut, count: 1, index });
    for (const [at, member] of this.counts.cast.entries()) {
      if (!cast[at]?.isOut) continue;
      member.out++;
      if (!cast[at].hasActed) member.outBeforeActing++;
    }
  }

  /** Adds the counts of other fights of the same cast. */
  merge({ endings, cast }: Counts): void {
    for (const ending of endings.values()) this.#addEnding(ending);
    for (const [at, member] of this.counts.cast.entries()) {
      member.out += cast[at]?.out ?? 0;
      member.outBeforeActing += cast[at]?.outBeforeActing ?? 0;
    }
  }

  #addEnding(ending: Ending): void {
    const key = `${ending.winner} ${ending.rounds} ${ending.heroesOut}`;
    const { count = 0, index = Infinity } = this.counts.endings.get(key) ?? {};
    this.counts.endings.set(key, { ...ending, count: count + ending.count, index: Math.min(index, ending.index) });
    this.fights += ending.count;
  }

  /** At `k`, the number of fights that had `k` rounds, or `k` heroes out. */
  countsBy(figure: "rounds" | "heroesOut", least = 0): number[] {
    const counts = Array<number>(least).fill(0);
    for (const { [figure]: at, count } of this.counts.endings.values()) {
      while (counts.length <= at) counts.push(0);
      counts[at] = (counts[at] ?? 0) + count;
    }
    return counts;
  }

  forecast(): Forecast {
    const [{ fights }, endings, rounds] = [this, [...this.counts.endings.values()], this.countsBy("rounds")];
    const share = (count = 0) => count / fights;
    const wonBy = (side: Side | null) => share(sumBy(endings, ({ winner, count }) => (winner === side ? count : 0)));
    const mean = share(sumBy(endings, (ending) => ending.rounds * ending.count));
    return {
      fights,
      heroesWin: wonBy("heroes"),
      foesWin: wonBy("foes"),
      undecided: wonBy(null),
      margin: marginOf(wonBy("heroes"), fights),
      rounds: { mean, median: quantile(rounds, 0.5), p90: quantile(rounds, 0.9) },
      heroesOut: this.countsBy("heroesOut", this.cast.filter(({ side }) => side === "heroes").length + 1).map(share),
      cast: this.cast.map(({ name, side }, at) => {
        const { out, outBeforeActing } = this.counts.cast[at] ?? {};
        return { name, side, out: share(out), outBeforeActing: share(outBeforeActing) };
      }),
    };
  }
}
