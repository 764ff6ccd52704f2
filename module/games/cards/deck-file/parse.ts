import { sumBy } from "es-toolkit";
import { COLUMNS, type Results } from "../../../engine/dice-and-cards";
import { checkArguments, withLocation } from "../../../engine/input";
import { excerpt, Refusal } from "../../../engine/refusal";
import { text } from "../../../engine/text";
import { MAX_CARDS } from "../rules/deck";
import { type LadderNames, numberIn, readCopies, resultReader } from "./cells";
import { decode } from "./decode";
import { unescapeCell } from "./escape";
import { type Field, fieldOf, findHeader, type Header } from "./header";
import { type Row, rowsOf } from "./rows";

/** One copy of a card, as a file gives it. */
export interface FileCard extends Results {
  name: string;
  text: string;
  image?: string;
}

export interface DeckFileSettings {
  ladder?: LadderNames;
}

const cellOf = ({ cells }: Row, { fields }: Header, field: Field): string => cells[fields.indexOf(field)] ?? "";

function checkShape({ number: row, cells, openQuote }: Row, { headings }: Header): void {
  if (openQuote >= 0) {
    const column = headings[openQuote] || openQuote + 1;
    throw new Refusal("PNP.Bad.InCell", { row, column, cause: text("PNP.Bad.OpenQuote") });
  }
  const stray = cells.findIndex((cell, index) => index >= headings.length && cell.trim());
  if (stray < 0) return;
  const cause = text("PNP.Bad.StrayCell", { value: excerpt(cells[stray]?.trim() ?? "") });
  throw new Refusal("PNP.Bad.InCell", { row, column: stray + 1, cause });
}

function readRow(row: Row, header: Header, readResult: (cell: string) => number): { card: FileCard; copies: number } {
  checkShape(row, header);
  const read = <Value>(column: Field, reader: (cell: string) => Value): Value =>
    withLocation("PNP.Bad.InCell", { row: row.number, column }, () => reader(cellOf(row, header, column)));
  const card = {
    name: read("name", unescapeCell),
    combat: read("combat", readResult),
    physical: read("physical", readResult),
    social: read("social", readResult),
    mental: read("mental", readResult),
    text: read("text", unescapeCell),
  };
  const image = read("image", unescapeCell);
  return { card: image ? { ...card, image } : card, copies: read("copies", readCopies) };
}

/** Files that were joined together repeat their header. */
const repeatsHeader = ({ cells }: Row, { fields }: Header): boolean =>
  fields.every((field, index) => field === fieldOf(cells[index] ?? ""));

/** Text copied from a web page or a chat often ends with a Markdown fence. */
const isFence = ({ cells }: Row): boolean => cells.join().trim() === "```";

/** A row of sums can look just like a card. It is skipped if it is named as a total and adds up the rows above. */
function isTotal(row: Row, header: Header, above: readonly Results[]): boolean {
  if (above.length < 2 || !/^(grand )?(totals?|sum):?$/i.test(cellOf(row, header, "name").trim())) return false;
  return COLUMNS.every((column) => numberIn(cellOf(row, header, column)) === sumBy(above, (card) => card[column]));
}

/** A file's cards, and the headings of the columns that were not read, for a preview to point out. */
export function readDeckFile(
  bytes: Uint8Array,
  settings: DeckFileSettings = {},
): { cards: FileCard[]; ignored: string[] } {
  checkArguments(text("PNP.Term.Settings"), settings);
  const readResult = resultReader(settings.ladder ?? {});
  const file = decode(bytes);
  const header = findHeader(file);
  const cards: FileCard[] = [];
  const above: FileCard[] = [];
  for (const row of rowsOf(file, header.delimiter)) {
    if (row.number <= header.row || repeatsHeader(row, header) || isFence(row) || isTotal(row, header, above)) continue;
    const { card, copies } = readRow(row, header, readResult);
    if (cards.length + copies > MAX_CARDS)
      throw new Refusal("PNP.Bad.TooManyRows", { row: row.number, max: MAX_CARDS });
    above.push(card);
    cards.push(...Array.from({ length: copies }, () => ({ ...card })));
  }
  if (!cards.length) throw new Refusal("PNP.Bad.NoCards", { row: header.row });
  return { cards, ignored: header.headings.filter((heading) => heading && !fieldOf(heading)) };
}

/** Reads a CSV file of cards, all or nothing: one entry for each copy, or a refusal that names the row and column. */
export function parseDeck(bytes: Uint8Array, settings?: DeckFileSettings): FileCard[] {
  return readDeckFile(bytes, settings).cards;
}
