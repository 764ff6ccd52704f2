// Which column holds what, when a user can be asked: the headings suggest it, and the user's choices come first.
import { range } from "es-toolkit";
import { COLUMNS } from "../../../engine/dice-and-cards";
import { excerpt, Refusal } from "../../../engine/refusal";
import { text } from "../../../engine/text";
import type { Columns, Header } from "./header";
import { columnsNamed, type Field, FIELDS } from "./headings";
import type { Sheet } from "./rows";

/** Each column is offered for each field, so a wider sheet would stall the preview. */
const MAX_COLUMNS = 200;

/** A column's index for a field, or null for none. A field that is left out goes by the headings. */
export type Choices = Partial<Record<Field, number | null>>;

/** The columns that hold anything from the header down, each with its heading and its first value. */
export function filledColumns({ rows }: Sheet, { row, headings }: Header) {
  const samples = new Map<number, string>();
  for (const { cells } of rows.filter(({ number }) => number > row)) {
    cells.forEach((cell, index) => cell.trim() && !samples.has(index) && samples.set(index, cell.trim()));
  }
  const indexes = new Set([...range(headings.length).filter((index) => headings[index]), ...samples.keys()]);
  if (indexes.size > MAX_COLUMNS) throw new Refusal("PNP.Deck.Import.TooWide", { max: MAX_COLUMNS });
  return [...indexes]
    .sort((a, b) => a - b)
    .map((index) => ({ index, heading: excerpt(headings[index] ?? ""), sample: excerpt(samples.get(index) ?? "") }));
}

/** The column that a field has now: null for none, and undefined while the user has yet to choose between two. */
export function currentColumn(header: Header, choices: Choices, field: Field): number | null | undefined {
  if (choices[field] !== undefined) return choices[field];
  const named = columnsNamed(header.headings, field);
  return named.length > 1 ? undefined : (named[0] ?? null);
}

/** The columns to read. It refuses while a field has two columns that could be it, or a result has none. */
export function assignedColumns(header: Header, choices: Choices): Columns {
  const columns: Columns = {};
  for (const field of FIELDS) {
    const column = currentColumn(header, choices, field);
    if (column === undefined) {
      const headings = columnsNamed(header.headings, field).map((index) => excerpt(header.headings[index] ?? ""));
      throw new Refusal("PNP.Deck.Import.Ambiguous", { field: fieldLabel(field), headings });
    }
    if (column !== null) columns[field] = column;
  }
  const missing = COLUMNS.filter((field) => columns[field] === undefined);
  if (missing.length) throw new Refusal("PNP.Deck.Import.Unassigned", { fields: missing.map(fieldLabel) });
  return columns;
}

export function fieldLabel(field: Field) {
  return text(COLUMNS.some((column) => column === field) ? `PNP.Choice.column.${field}` : `PNP.Deck.Field.${field}`);
}
