import { TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { analyse } from "chardet";
import { maxBy } from "es-toolkit";
import { Refusal, wrongKind } from "../../../engine/refusal";
import { text } from "../../../engine/text";

export const MAX_BYTES = 1_000_000;

/** How .xlsx and .ods files begin, and .xls ones. */
const WORKBOOKS = ["80,75,3,4", "208,207,17,224"];

/**
 * chardet's `detect` is wrong for two kinds of file. It misses UTF-16 that has no byte-order mark, and it takes English
 * prose in UTF-8 with one to three accents for Latin-1. It lists UTF-8 only for bytes that fit it, so UTF-8 wins here.
 */
const encodingOf = (bytes: Uint8Array) =>
  ["utf-16be", "utf-16le"][bytes.subarray(0, 2).indexOf(0)] ??
  maxBy(analyse(bytes), ({ name, confidence }) => (name === "UTF-8" ? Infinity : confidence))?.name;

/** A file's text, in whichever encoding a spreadsheet saved it. */
export function decode(bytes: Uint8Array): string {
  if (!ArrayBuffer.isView(bytes) || bytes.BYTES_PER_ELEMENT !== 1)
    throw wrongKind("PNP.Bad.NotBytes", text("PNP.Term.File"), bytes);
  if (bytes.length > MAX_BYTES) throw new Refusal("PNP.Bad.FileTooLarge");
  if (WORKBOOKS.includes(bytes.subarray(0, 4).join())) throw new Refusal("PNP.Bad.Workbook");
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal("PNP.Bad.Encoding");
  }
}
