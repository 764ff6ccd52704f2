/*
 * A spreadsheet runs a cell that starts like a formula, so export puts an apostrophe before it. Import trims cells and
 * normalizes line ends, so export puts apostrophes around a cell that this would change. Both tests ignore any
 * apostrophes already there, which makes the escaping reversible and leaves 'Tis alone.
 */

const unquoted = (cell: string): string => cell.replace(/^'+|(?<!')'+$/g, "");
const startsLikeFormula = (cell: string): boolean => /^[=+\-@＝＋－＠]/.test(unquoted(cell));
const hasSpaceToKeep = (cell: string): boolean => /^\s|\s$|\r/.test(unquoted(cell));

export function escapeCell(cell: string): string {
  if (hasSpaceToKeep(cell)) return `'${cell}'`;
  return startsLikeFormula(cell) ? `'${cell}` : cell;
}

export function unescapeCell(saved: string): string {
  const cell = saved.trim();
  const hasApostrophe = cell.startsWith("'");
  if (hasApostrophe && cell.endsWith("'") && hasSpaceToKeep(cell)) return cell.slice(1, -1);
  return cell.slice(hasApostrophe && startsLikeFormula(cell) ? 1 : 0).replace(/\r\n?/g, "\n");
}
