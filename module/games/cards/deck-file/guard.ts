/*
 * A spreadsheet runs a cell that starts like a formula, so export puts an apostrophe before it. Import trims cells and
 * evens out line ends, so export puts apostrophes around a cell that this would change. Both tests look past any
 * apostrophes already there, which makes the guard reversible and leaves 'Tis alone.
 */

const core = (cell: string): string => cell.replace(/^'+|(?<!')'+$/g, "");
const startsLikeFormula = (cell: string): boolean => /^[=+\-@＝＋－＠]/.test(core(cell));
const hasFragileSpace = (cell: string): boolean => /^\s|\s$|\r/.test(core(cell));

export function guarded(words: string): string {
  if (hasFragileSpace(words)) return `'${words}'`;
  return startsLikeFormula(words) ? `'${words}` : words;
}

export function unguarded(saved: string): string {
  const cell = saved.trim();
  const marked = cell.startsWith("'");
  if (marked && cell.endsWith("'") && hasFragileSpace(cell)) return cell.slice(1, -1);
  return cell.slice(marked && startsLikeFormula(cell) ? 1 : 0).replace(/\r\n?/g, "\n");
}
