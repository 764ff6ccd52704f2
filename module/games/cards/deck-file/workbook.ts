// This brings read-excel-file with it, so reach it only through `await import(...)`.
import readXlsxFile from "read-excel-file/universal";
import { Refusal } from "../../../engine/refusal";
import { isBlank, type Row, type Sheet } from "./rows";
import { checkedArchive } from "./workbook-archive";

/** A spreadsheet shows 15 digits, so a sum that is stored as 2.9999999999999996 is 3 to its user. */
const SHOWN_DIGITS = 15;

/** A cell as it would be in a CSV file. */
function cellText(value: unknown): string {
  if (typeof value === "number") return String(Number(value.toPrecision(SHOWN_DIGITS)));
  if (typeof value === "boolean") return String(value).toUpperCase();
  if (value instanceof Date) return value.toISOString().replace("T00:00:00.000Z", "");
  return typeof value === "string" ? value : "";
}

function rowOf(values: unknown[], index: number): Row | [] {
  const cells = values.map(cellText);
  return isBlank(cells) ? [] : { number: index + 1, cells, openQuote: -1 };
}

/** The sheets of an .xlsx file that hold anything. A formula gives the value that was saved with it. */
export async function readWorkbook(bytes: Uint8Array): Promise<Sheet[]> {
  try {
    const sheets = await readXlsxFile(checkedArchive(bytes), { trim: false });
    return sheets
      .map(({ sheet, data }) => ({ name: sheet, rows: data.flatMap(rowOf) }))
      .filter(({ rows }) => rows.length);
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("PNP.Deck.Workbook.Damaged");
  }
}
