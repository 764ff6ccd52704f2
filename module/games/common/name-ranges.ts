import { uniq } from "es-toolkit";
import { withoutNumber } from "./numbering";

/** Neighbouring numbers as ranges: 1–4, 7, 8. */
function ranges(numbers: number[]): string[] {
  const runs: number[][] = [];
  for (const number of numbers.toSorted((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run?.at(-1) === number - 1) run.push(number);
    else runs.push([number]);
  }
  return runs.flatMap((run) => (run.length > 2 ? `${run[0]}–${run.at(-1)}` : run.map(String)));
}

/** Some copies' names in short, as a list such as "Dock rat 1–4, 7, Scarface". */
export function listNames(names: readonly string[]): string[] {
  return uniq(names.map(withoutNumber)).flatMap((stem) => {
    const own = names.filter((name) => withoutNumber(name) === stem);
    if (own.length === 1 || own.includes(stem)) return own;
    const [first, ...rest] = ranges(own.map((name) => Number(name.slice(stem.length).replace(/\D/g, ""))));
    return [`${stem} ${first}`, ...rest];
  });
}
