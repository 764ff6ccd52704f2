import { createReadStream } from "node:fs";
import { Refusal } from "../../module/engine/refusal";
import { decode, MAX_BYTES } from "../../module/games/cards/deck-file/decode";

/** By the system's code for the error, or the key of the decoder's refusal, whose own words are about decks. */
const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file.",
  ENOTDIR: "There is no such file.",
  EISDIR: "This is a folder. Name an encounter file in it.",
  EACCES: "You do not have permission to read this file.",
  "PNP.Bad.FileTooLarge": `An encounter file can be at most ${MAX_BYTES / 1e6} MB.`,
  "PNP.Bad.Workbook": "This is an archive or an office document. Save the encounter as plain text.",
  "PNP.Bad.Encoding": "This is not text in UTF-8, UTF-16 or Windows-1252, or it is damaged. Save it again as UTF-8.",
};

/** It stops as soon as there are too many, since a pipe has no size to ask for. */
async function readBytes(source: AsyncIterable<Buffer>): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of source) {
    chunks.push(chunk);
    if ((size += chunk.length) > MAX_BYTES) break;
  }
  return Buffer.concat(chunks);
}

/** The text of a file, or of standard input for "-". `name` is what a message calls it. */
export async function readText(file: string, name: string): Promise<string> {
  try {
    return decode(await readBytes(file === "-" ? process.stdin : createReadStream(file)));
  } catch (cause) {
    if (!(cause instanceof Error)) throw cause;
    const code = cause instanceof Refusal ? cause.text.key : "code" in cause ? String(cause.code) : "";
    throw new Error(`${name}: ${CAUSES[code] ?? cause.message}`, { cause });
  }
}
