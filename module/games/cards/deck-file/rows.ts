import Papa from "papaparse";

export const DELIMITERS = [",", ";", "\t", "|"] as const;
export type Delimiter = (typeof DELIMITERS)[number];

export interface Row {
  /** As a spreadsheet shows it: blank rows count, and line ends inside a cell do not. */
  number: number;
  cells: string[];
  /** Its last cell has a quote that is never closed. */
  broken: boolean;
}

/**
 * Papa Parse takes one kind of line end to a file, allows no space before a quote, and lets a stray quote swallow
 * the rows after it. So it is given one row at a time.
 */
function* rowTexts(file: string, delimiter: Delimiter): Generator<string> {
  const edge = `[${delimiter}\\r\\n]`;
  const quotedCellOrLineEnd = new RegExp(`(?<=^|${edge}) *("[^"]*(?:""[^"]*)*") *(?=$|${edge})|\\r?\\n|\\r|$`, "g");
  let row = "";
  let start = 0;
  for (const { 0: whole, 1: quoted, index } of file.matchAll(quotedCellOrLineEnd)) {
    row += file.slice(start, index) + (quoted ?? "");
    start = index + whole.length;
    if (quoted) continue;
    yield row;
    row = "";
  }
}

/** The rows that hold anything. */
export function* rowsOf(file: string, delimiter: Delimiter): Generator<Row> {
  const content = new RegExp(`[^\\s"${delimiter}\\0\\x1a\\u200b]`);
  let number = 0;
  for (const row of rowTexts(file, delimiter)) {
    number++;
    if (!content.test(row)) continue;
    const { data, errors } = Papa.parse<string[]>(row, { delimiter, newline: "\n" });
    yield { number, cells: data[0] ?? [], broken: errors.length > 0 };
  }
}
