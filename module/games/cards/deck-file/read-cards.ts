import { sumBy } from "es-toolkit";
import { COLUMNS, type Results } from "../../../engine/dice-and-cards";
import { withLocation } from "../../../engine/input";
import { excerpt, Refusal } from "../../../engine/refusal";
import { text } from "../../../engine/text";
import { checkedLength, type TextField } from "../rules/card-text";
import { MAX_CARDS } from "../rules/deck";
import { numberIn, readCopies } from "./cells";
import { unescapeCell } from "./escape";
import type { Columns, Header } from "./header";
import { type Field, FIELDS, headingKey } from "./headings";
import type { Row, Sheet } from "./rows";

/** One copy of a card, as a file gives it. */
export interface FileCard extends Results {
  name: string;
  text: string;
  image?: string;
}

/** How to read a sheet's rows. */
export interface Reading {
  header: Header;
  columns: Columns;
  readResult: (cell: string) => number;
  /** Whether a card with a single copy may be over the limits for text. */
  allowsLongText?: boolean;
}

const cellOf = ({ cells }: Row, { columns }: Reading, field: Field): string => cells[columns[field] ?? -1] ?? "";

const usedColumns = ({ columns }: Reading): number[] => FIELDS.flatMap((field) => columns[field] ?? []);

const columnName = ({ headings }: Header, index: number) => excerpt(headings[index] ?? "") || index + 1;

/** In CSV, a cell beyond the last heading is usually the rest of a text that lacks its quotes. */
function checkShape({ number: row, cells, openQuote }: Row, reading: Reading): void {
  const { header } = reading;
  if (openQuote >= 0) {
    const column = columnName(header, openQuote);
    throw new Refusal("PNP.Bad.InCell", { row, column, cause: text("PNP.Bad.OpenQuote") });
  }
  const isBeyond = (index: number) => index >= header.headings.length;
  const stray = cells.findIndex((cell, index) => isBeyond(index) && cell.trim());
  if (stray < 0 || usedColumns(reading).some(isBeyond)) return;
  const cause = text("PNP.Bad.StrayCell", { value: excerpt(cells[stray]?.trim() ?? "") });
  throw new Refusal("PNP.Bad.InCell", { row, column: stray + 1, cause });
}

function readRow(row: Row, reading: Reading): { card: FileCard; copies: number } {
  const { header, columns, readResult, allowsLongText } = reading;
  function read<Value>(field: Field, reader: (cell: string) => Value): Value {
    const where = { row: row.number, column: columnName(header, columns[field] ?? -1) };
    return withLocation("PNP.Bad.InCell", where, () => reader(cellOf(row, reading, field)));
  }
  const copies = read("copies", readCopies);
  const readText = (field: TextField) =>
    read(field, allowsLongText && copies === 1 ? unescapeCell : (cell) => checkedLength(field, unescapeCell(cell)));
  const card = {
    name: readText("name"),
    combat: read("combat", readResult),
    physical: read("physical", readResult),
    social: read("social", readResult),
    mental: read("mental", readResult),
    text: readText("text"),
  };
  const image = readText("image");
  return { card: image ? { ...card, image } : card, copies };
}

/** Files that were joined together repeat their header. */
function repeatsHeader({ cells }: Row, reading: Reading): boolean {
  return usedColumns(reading).every((index) => {
    const heading = headingKey(reading.header.headings[index] ?? "");
    return heading && heading === headingKey(cells[index] ?? "");
  });
}

/** Text copied from a web page or a chat often ends with a Markdown fence. */
const isFence = ({ cells }: Row): boolean => cells.join().trim() === "```";

/** A row of sums can look just like a card. It is skipped if it is named as a total and adds up the rows above. */
function isTotal(row: Row, reading: Reading, above: readonly Results[]): boolean {
  if (above.length < 2 || !/^(grand )?(totals?|sum):?$/i.test(cellOf(row, reading, "name").trim())) return false;
  return COLUMNS.every((column) => numberIn(cellOf(row, reading, column)) === sumBy(above, (card) => card[column]));
}

/** A sheet's cards, all or nothing: one entry for each copy, or a refusal that names the row and column. */
export function readCards(sheet: Sheet, reading: Reading): FileCard[] {
  const cards: FileCard[] = [];
  const above: FileCard[] = [];
  for (const row of sheet.rows) {
    if (row.number <= reading.header.row) continue;
    if (repeatsHeader(row, reading) || isFence(row) || isTotal(row, reading, above)) continue;
    if (sheet.name === undefined) checkShape(row, reading);
    const { card, copies } = readRow(row, reading);
    if (cards.length + copies > MAX_CARDS)
      throw new Refusal("PNP.Bad.TooManyRows", { row: row.number, max: MAX_CARDS });
    above.push(card);
    cards.push(...Array.from({ length: copies }, () => ({ ...card })));
  }
  if (!cards.length) throw new Refusal("PNP.Bad.NoCards", { row: reading.header.row });
  return cards;
}
