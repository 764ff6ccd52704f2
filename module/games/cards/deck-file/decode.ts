import { TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { analyse } from "chardet";
import { maxBy } from "es-toolkit";
import { Refusal, wrongKind } from "../../../engine/refusal";
import { text } from "../../../engine/text";

export const MAX_BYTES = 1_000_000;

const firstBytes = (bytes: Uint8Array): string => bytes.subarray(0, 4).join();

/** An .xlsx file is a zip archive, and so is an .ods one. */
export const isZip = (bytes: Uint8Array): boolean => firstBytes(bytes) === "80,75,3,4";

/** The format of .xls files, which Excel also uses for any workbook that has a password. */
export const isOldWorkbook = (bytes: Uint8Array): boolean => firstBytes(bytes) === "208,207,17,224";

export function checkFileSize(size: number): void {
  if (size > MAX_BYTES) throw new Refusal("PNP.Bad.FileTooLarge");
}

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
  checkFileSize(bytes.length);
  if (isZip(bytes) || isOldWorkbook(bytes)) throw new Refusal("PNP.Bad.Workbook");
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal("PNP.Bad.Encoding");
  }
}
