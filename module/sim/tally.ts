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

function countIn(counts: number[], at: number): void {
  while (counts.length <= at) counts.push(0);
  counts[at] = (counts[at] ?? 0) + 1;
}

/** Counts how fights end. It keeps no fight, so its size does not grow with their number. */
export class Tally {
  #fights = 0;
  readonly #wins = { heroes: 0, foes: 0, nobody: 0 };
  readonly #rounds: number[] = [];
  readonly #heroesOut: number[];
  readonly #cast: Forecast["cast"];

  constructor(cast: readonly { name: string; side: Side }[]) {
    this.#cast = cast.map(({ name, side }) => ({ name, side, out: 0, outBeforeActing: 0 }));
    this.#heroesOut = [0, ...cast.filter(({ side }) => side === "heroes").map(() => 0)];
  }

  add({ winner, rounds, cast }: FightEnd): void {
    this.#fights++;
    this.#wins[winner ?? "nobody"]++;
    countIn(this.#rounds, rounds);
    countIn(this.#heroesOut, this.#cast.filter(({ side }, at) => side === "heroes" && cast[at]?.isOut).length);
    for (const [at, member] of this.#cast.entries()) {
      if (!cast[at]?.isOut) continue;
      member.out++;
      if (!cast[at].hasActed) member.outBeforeActing++;
    }
  }

  forecast(): Forecast {
    const [fights, counts] = [this.#fights, this.#rounds];
    const share = (count: number) => count / fights;
    const { heroes, foes, nobody } = this.#wins;
    const mean = share(sumBy([...counts.entries()], ([rounds, count]) => rounds * count));
    return {
      fights,
      heroesWin: share(heroes),
      foesWin: share(foes),
      undecided: share(nobody),
      margin: marginOf(share(heroes), fights),
      rounds: { mean, median: quantile(counts, 0.5), p90: quantile(counts, 0.9) },
      heroesOut: this.#heroesOut.map(share),
      cast: this.#cast.map((each) => ({ ...each, out: share(each.out), outBeforeActing: share(each.outBeforeActing) })),
    };
  }
}
