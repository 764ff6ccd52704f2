import type { Forecast } from "pool-and-pull/sim";

const BAR_WIDTH = 20;

export const count = (number: number): string => number.toLocaleString("en");

/** What happened even once is never shown as 0%, nor what failed once as 100%. */
function percent(share: number): string {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share > 0.999 && share < 1) return ">99.9%";
  return `${(share * 100).toFixed(1)}%`;
}

export const chanceOf = ({ heroesWin, margin }: Forecast): string =>
  `${percent(heroesWin)} ± ${Math.max(0.1, margin * 100).toFixed(1)}`;

export const bar = (share: number): string => "█".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");

/** A line break or a terminal's escape code in a user's words would garble what is printed around them. */
export const printable = (words: string): string => words.replace(/\p{Cc}+/gu, " ");

function heroesOut(shares: number[]): string[] {
  const rows = [...shares.entries()].filter(([, share]) => share > 0);
  return [
    "Heroes out",
    ...rows.map(([out, share]) => `${String(out).padStart(4)}  ${bar(share)} ${percent(share).padStart(6)}`),
  ];
}

/** The name comes last, so that the columns line up however wide its letters are. */
function sideTable(title: string, members: Forecast["cast"]): string[] {
  const row = (out: string, early: string, name: string) => `${out.padStart(8)}${early.padStart(16)}   ${name}`;
  return [
    row("Out", "Before acting", `${title} (${members.length})`),
    ...members.map(({ name, out, outBeforeActing }) => row(percent(out), percent(outBeforeActing), printable(name))),
  ];
}

/** A forecast in words, for a terminal. */
export function report(forecast: Forecast, seed: number): string {
  const { fights, foesWin, undecided, rounds, cast } = forecast;
  const of = (wanted: string) => cast.filter(({ side }) => side === wanted);
  const paragraphs = [
    [
      `The heroes win ${chanceOf(forecast)}, in ${count(fights)} ${fights === 1 ? "fight" : "fights"} with seed ${seed}.`,
      `The foes win ${percent(foesWin)}${undecided ? `, and ${percent(undecided)} are undecided` : ""}.`,
      `Rounds: ${rounds.mean.toFixed(1)} on average. Half end by round ${rounds.median}, and 9 in 10 by round ${rounds.p90}.`,
    ],
    heroesOut(forecast.heroesOut),
    sideTable("Heroes", of("heroes")),
    sideTable("Foes", of("foes")),
    ["Where the file gives no tactic, heroes play Smart, and foes by their own or else Fair."],
  ];
  return paragraphs.map((lines) => lines.join("\n")).join("\n\n");
}
