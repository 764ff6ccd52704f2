/**
 * One line of the printed table. A line that only informs has no `met`.
 * @typedef {{ what: string, target: string, measured: string, met?: boolean }} Figure
 */

export const GAMES = /** @type {const} */ ({ pool: "Dice pool", cards: "Action Cards" });
/** @typedef {keyof typeof GAMES} Game */
export const PLAYED = /** @type {Game[]} */ (Object.keys(GAMES));

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, each) => total + each, 0);

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

/** @param {number} value */
export const rounded = (value, digits = 3) => value.toLocaleString("en", { maximumSignificantDigits: digits });

/** @param {number} ms */
export const duration = (ms) => (ms < 1 ? `${rounded(ms * 1000)} µs` : `${rounded(ms)} ms`);

/** @param {number} bytes */
export const kB = (bytes) => `${(bytes / 1000).toLocaleString("en", { maximumFractionDigits: 1 })} kB`;

/** @param {Figure[]} figures */
export function markdown(figures) {
  const head = ["What", "Target", "Measured", "Met"];
  const rows = figures.map(({ what, target, measured, met }) => {
    return [what, target, measured, met === undefined ? "" : met ? "Yes" : "**No**"];
  });
  const widths = head.map((_, at) => Math.max(...[head, ...rows].map((row) => row[at]?.length ?? 0)));
  return [head, widths.map((width) => "-".repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(" | ")} |`)
    .join("\n");
}
