import { Refusal, wrongKind } from "../../../engine/refusal";
import { text } from "../../../engine/text";

export const MAX_BYTES = 1_000_000;

/** Bytes 0x80 to 0x9F. Node 20's own decoder reads them as Latin-1, which loses curly quotes and dashes. */
const WINDOWS_1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";

/** How .xlsx and .ods files begin, and .xls ones. */
const WORKBOOKS = [
  [0x50, 0x4b, 0x03, 0x04],
  [0xd0, 0xcf, 0x11, 0xe0],
];

const startsWith = (bytes: Uint8Array, mark: readonly number[]): boolean =>
  mark.every((byte, index) => bytes[index] === byte);

/** The encoding that a byte-order mark names, or that the zero bytes of UTF-16 give away. */
function evidentEncoding(bytes: Uint8Array): string | null {
  if (startsWith(bytes, [0xef, 0xbb, 0xbf])) return "utf-8";
  if (startsWith(bytes, [0xff, 0xfe])) return "utf-16le";
  if (startsWith(bytes, [0xfe, 0xff])) return "utf-16be";
  const start = bytes.subarray(0, 1000);
  const zeros = (parity: number) => start.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  if (zeros(0) + zeros(1) < 10) return null;
  return zeros(1) > zeros(0) ? "utf-16le" : "utf-16be";
}

function strictly(encoding: string, bytes: Uint8Array): string | null {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

/** Null for UTF-8 with a few bad bytes, whose other accents would all come out garbled. */
function windows1252(bytes: Uint8Array): string | null {
  const beyondAscii = new TextDecoder().decode(bytes).match(/\P{ASCII}/gu) ?? [];
  if (beyondAscii.filter((character) => character === "\ufffd").length * 2 < beyondAscii.length) return null;
  return Array.from(bytes, (byte) => WINDOWS_1252[byte - 0x80] ?? String.fromCharCode(byte)).join("");
}

/** A file's text, in whichever encoding a spreadsheet saved it. */
export function decode(bytes: Uint8Array): string {
  if (!ArrayBuffer.isView(bytes) || bytes.BYTES_PER_ELEMENT !== 1)
    throw wrongKind("PNP.Bad.NotBytes", text("PNP.Term.File"), bytes);
  if (bytes.length > MAX_BYTES) throw new Refusal("PNP.Bad.FileTooLarge");
  if (WORKBOOKS.some((mark) => startsWith(bytes, mark))) throw new Refusal("PNP.Bad.Workbook");
  const encoding = evidentEncoding(bytes);
  const decoded = encoding ? strictly(encoding, bytes) : (strictly("utf-8", bytes) ?? windows1252(bytes));
  if (decoded === null || decoded.slice(0, 8).includes("\0")) throw new Refusal("PNP.Bad.Encoding");
  return decoded;
}
