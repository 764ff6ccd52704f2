// What a forecast's figures come to, for a reader.
import { maxBy, minBy, range, sortBy, sum, sumBy } from "es-toolkit";
import type { Ending, Forecast } from "../../sim/tally";

/** Each verdict, with the lowest chance for the heroes that earns it. */
const VERDICTS = { walkover: 0.99, easy: 0.9, hard: 0.65, even: 0.35, deadly: 0.1, hopeless: 0 };

/** After fewer fights, the chance could belong to any of three verdicts. A walkover takes more, to be told from Easy. */
const LEAST_FIGHTS = { any: 30, walkover: 200 };
const STALEMATE = 0.3;

export function verdictOf({ heroesWin, undecided, fights }: Forecast): string {
  if (fights < LEAST_FIGHTS.any) return "early";
  if (undecided >= STALEMATE) return "stalemate";
  const verdict = Object.entries(VERDICTS).find(([, least]) => heroesWin >= least)?.[0] ?? "hopeless";
  return verdict === "walkover" && fights < LEAST_FIGHTS.walkover ? "easy" : verdict;
}

/** One column of a chart, for the numbers `from` to `to`. The last can be open-ended. */
export interface Column {
  from: number;
  to: number;
  share: number;
}

/** A range has a longer label than one number, so fewer of those fit. */
const [MAX_COLUMNS, MAX_RANGES] = [8, 6];

/** Puts `counts`, which has at `k` how often `k` came up, into a few columns. Those past `last` go into the last one. */
export function columnsOf(counts: number[], first: number, last: number): Column[] {
  const span = last - first + 1;
  const width = span > MAX_COLUMNS ? Math.ceil(span / MAX_RANGES) : 1;
  return range(first, last + 1, width).map((from) => {
    const isOpen = from + width > last && counts.length > from + width;
    const to = isOpen ? Infinity : Math.min(from + width - 1, Math.max(last, counts.length - 1));
    return { from, to, share: sum(counts.slice(from, to + 1)) / sum(counts) };
  });
}

export const EXAMPLES = ["typical", "best", "worst"] as const;
export type Example = (typeof EXAMPLES)[number];

/** Best first, for the heroes: a win, with few of them out, and soon. Of defeats, the slowest is the best. */
function bestFirst(endings: Ending[]): Ending[] {
  const result = ({ winner }: Ending) => ["heroes", null, "foes"].indexOf(winner);
  const length = ({ winner, rounds }: Ending) => (winner === "foes" ? -rounds : rounds);
  return sortBy(endings, [result, "heroesOut", length]);
}

/** Of the fights with the commonest winner, the one nearest to their average length and losses. */
function typicalOf(endings: Ending[]): Ending | undefined {
  const byWinner = ["heroes", "foes", null].map((side) => endings.filter(({ winner }) => winner === side));
  const fightsIn = (some: Ending[]) => sumBy(some, ({ count }) => count);
  const usual = maxBy(byWinner, fightsIn) ?? [];
  const mean = (figure: "rounds" | "heroesOut") => sumBy(usual, (each) => each[figure] * each.count) / fightsIn(usual);
  const [rounds, heroesOut] = [mean("rounds"), mean("heroesOut")];
  return minBy(usual, (each) => Math.abs(each.rounds - rounds) + Math.abs(each.heroesOut - heroesOut));
}

/** The ending whose first fight serves as an example. It does not depend on the order of `endings`. */
export function exampleOf(endings: Iterable<Ending>, which: Example): Ending | undefined {
  const ranked = bestFirst([...endings]);
  return which === "typical" ? typicalOf(ranked) : ranked.at(which === "best" ? 0 : -1);
}
