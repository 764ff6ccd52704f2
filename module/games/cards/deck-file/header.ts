import { maxBy, median, take } from "es-toolkit";
import { COLUMNS } from "../../../engine/dice-and-cards";
import { normalizeTyped } from "../../../engine/input";
import { excerpt, Refusal } from "../../../engine/refusal";
import { numberIn } from "./cells";
import { columnsNamed, type Field, fieldOf, FIELDS } from "./headings";
import { type Row, type Sheet, widthOf } from "./rows";

const REQUIRED = ["name", ...COLUMNS] as const;

/** How many rows of titles and notes can come before the header. */
const MAX_PREAMBLE = 100;

export interface Header {
  /** The cards are in the rows below this one. It is 0 if they start at the top. */
  row: number;
  /** The heading of each column, up to the last that has one. */
  headings: string[];
}

/** The index of the column that each field is read from. */
export type Columns = Partial<Record<Field, number>>;

export function headerAt({ rows }: Sheet, row: number): Header {
  const found = rows.find(({ number }) => number === row);
  return { row, headings: found ? found.cells.slice(0, widthOf(found)).map(normalizeTyped) : [] };
}

const topRows = ({ rows }: Sheet): Row[] => take(rows, MAX_PREAMBLE + 1);

/** How many fields a row names. Any row that has all the required ones counts as naming every field. */
function fieldsNamed({ cells }: Row): number {
  const named = new Set(cells.flatMap((cell) => (cell && fieldOf(cell)) || []));
  return REQUIRED.every((field) => named.has(field)) ? FIELDS.length : named.size;
}

const usualWidth = (sheet: Sheet): number => median(topRows(sheet).map(widthOf));

/** The sheet whose header names the most fields. If none names any, it is the one with the most columns. */
export function likeliestSheet(sheets: readonly Sheet[]): Sheet {
  const filled = sheets.filter(({ rows }) => rows.length);
  const score = (sheet: Sheet) => Math.max(...topRows(sheet).map(fieldsNamed)) || -1 / (1 + usualWidth(sheet));
  const sheet = maxBy(filled, score);
  if (!sheet) throw new Refusal("PNP.Bad.EmptyFile");
  return sheet;
}

/** The row that names the most fields. If none names any, it is the first full row, unless that looks like a card. */
export function findHeader(sheet: Sheet): Header {
  const best = maxBy(topRows(sheet), fieldsNamed);
  if (best && fieldsNamed(best)) return headerAt(sheet, best.number);
  const width = usualWidth(sheet);
  const first = sheet.rows.find((row) => widthOf(row) >= width);
  const isCard = first?.cells.some((cell) => numberIn(cell) !== null);
  return headerAt(sheet, (first?.number ?? 0) - Number(Boolean(isCard)));
}

/** The column that the headings give to a field. It refuses to choose between two. */
function columnOf({ row, headings }: Header, field: Field): number | undefined {
  const [first, second] = columnsNamed(headings, field);
  if (first === undefined || second === undefined) return first;
  const heading = (index: number) => excerpt(headings[index] ?? "");
  throw new Refusal("PNP.Bad.RepeatedColumn", { row, column: field, first: heading(first), second: heading(second) });
}

/** The columns as the headings alone give them, where there is nobody to ask. */
export function columnsOf(header: Header): Columns {
  const missing = REQUIRED.filter((field) => !columnsNamed(header.headings, field).length);
  if (missing.length === REQUIRED.length) throw new Refusal("PNP.Bad.NoHeader", { columns: missing });
  if (missing.length) throw new Refusal("PNP.Bad.MissingColumns", { row: header.row, columns: missing });
  return Object.fromEntries(FIELDS.map((field) => [field, columnOf(header, field)]));
}
