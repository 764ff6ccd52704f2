// Keep this out of index.ts, or the workbook library becomes part of pool-and-pull/rules.
import { Refusal } from "../../../engine/refusal";
import { checkFileSize, isOldWorkbook, isZip } from "./decode";
import { csvSheet } from "./parse";
import type { Sheet } from "./rows";

/** The sheets of a workbook that hold anything, or a CSV file as one sheet. The bytes decide, and not the file's name. */
export async function openSheets(bytes: Uint8Array): Promise<Sheet[]> {
  checkFileSize(bytes.length);
  if (isOldWorkbook(bytes)) throw new Refusal("PNP.Deck.Workbook.Old");
  return isZip(bytes) ? (await import("./workbook")).readWorkbook(bytes) : [csvSheet(bytes)];
}
