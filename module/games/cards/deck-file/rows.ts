import Papa from "papaparse";

const DELIMITERS = [",", ";", "\t", "|"] as const;
type Delimiter = (typeof DELIMITERS)[number];

export interface Row {
  /** As a spreadsheet shows it: blank rows count, and line ends inside a cell do not. */
  number: number;
  cells: string[];
  /** The index of a cell whose opening quote is not properly closed, or -1. */
  openQuote: number;
}

/** The rows that hold anything, from a CSV file or from one sheet of a workbook. */
export interface Sheet {
  /** Only a workbook's sheets have names. */
  name?: string;
  rows: Row[];
}

/** How many cells a row has, up to the last that holds anything. */
export const widthOf = ({ cells }: Row): number => cells.findLastIndex((cell) => cell.trim()) + 1;

/** Put before a stray quote, it makes Papa Parse read that quote as text, and not swallow the rows after it. */
const STRAY = "\0";

/** Papa Parse accepts only one kind of line end in a file, and allows no space before a quote. */
function normalized(file: string, delimiter: Delimiter): string {
  const edge = `[${delimiter}\\r\\n]`;
  const quotedCell = `(?<=^|${edge}) *("[^"]*(?:""[^"]*)*") *(?=$|${edge})`;
  const pattern = new RegExp(`${quotedCell}|(?<=^|${edge})(")|\\r\\n?`, "g");
  return file.replace(pattern, (_, quoted?: string, stray?: string) => quoted ?? (stray ? STRAY + stray : "\n"));
}

/** Spaces, quotes, and the marks that some programs end a file with. */
// eslint-disable-next-line no-control-regex
const BLANK = /^[\s"\0\x1a\u200b]*$/;

export const isBlank = (cells: readonly string[]): boolean => BLANK.test(cells.join(""));

function rowsOf(file: string, delimiter: Delimiter): Row[] {
  const { data } = Papa.parse<string[]>(normalized(file, delimiter), { delimiter, newline: "\n" });
  return data.flatMap((cells, at) =>
    isBlank(cells) ? [] : { number: at + 1, cells, openQuote: cells.findIndex((cell) => cell.startsWith(`${STRAY}"`)) },
  );
}

/** A CSV file as each delimiter would split it. */
export const splitEveryWay = (file: string): Sheet[] =>
  DELIMITERS.map((delimiter) => ({ rows: rowsOf(file, delimiter) }));
