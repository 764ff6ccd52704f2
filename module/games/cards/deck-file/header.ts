import { minBy, take } from "es-toolkit";
import { COLUMNS } from "../../../engine/dice-and-cards";
import { normalizeTyped } from "../../../engine/input";
import { Refusal } from "../../../engine/refusal";
import { type Delimiter, DELIMITERS, type Row, rowsOf } from "./rows";

const REQUIRED = ["name", ...COLUMNS] as const;
const FIELDS = [...REQUIRED, "text", "image", "copies"] as const;
export type Field = (typeof FIELDS)[number];

/** How many rows of titles and notes can come before the header. */
const MAX_PREAMBLE = 100;

export interface Header {
  row: number;
  delimiter: Delimiter;
  /** The heading of each column, up to the last that has one. */
  headings: string[];
  /** What each column holds, if it is one of ours. */
  fields: (Field | undefined)[];
}

export function fieldOf(heading: string): Field | undefined {
  const key = normalizeTyped(heading).toLowerCase();
  return FIELDS.find((field) => field === key);
}

function asHeader({ number, cells }: Row, delimiter: Delimiter): Header {
  const headings = cells.slice(0, cells.findLastIndex((cell) => cell.trim()) + 1).map(normalizeTyped);
  return { row: number, delimiter, headings, fields: headings.map(fieldOf) };
}

const missingFrom = (header: Header): Field[] => REQUIRED.filter((field) => !header.fields.includes(field));

/** The row that names the most required columns, under whichever delimiter shows them. */
export function findHeader(file: string): Header {
  if (!file.trim()) throw new Refusal("PNP.Bad.EmptyFile");
  const candidates = DELIMITERS.flatMap((delimiter) =>
    take(rowsOf(file, delimiter), MAX_PREAMBLE + 1).map((row) => asHeader(row, delimiter)),
  );
  const header = minBy(candidates, (each) => missingFrom(each).length);
  if (!header || missingFrom(header).length === REQUIRED.length)
    throw new Refusal("PNP.Bad.NoHeader", { columns: [...REQUIRED] });
  const { row, fields } = header;
  const columns = missingFrom(header);
  if (columns.length) throw new Refusal("PNP.Bad.MissingColumns", { row, columns });
  const column = FIELDS.find((field) => fields.indexOf(field) !== fields.lastIndexOf(field));
  if (column) throw new Refusal("PNP.Bad.RepeatedColumn", { row, column });
  return header;
}
