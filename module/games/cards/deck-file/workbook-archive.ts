// read-excel-file sets no limits. It unpacks every part of a file, and fills each sheet up to its farthest cell.
// So it is given a copy of the file that has been measured first.
import { mapValues, sumBy } from "es-toolkit";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { Refusal } from "../../../engine/refusal";

const MAX_UNPACKED_MB = 10;
const MAX_CELLS = 1_000_000;

/** The XML parts of an archive. fflate keeps no more of a part than the size that the archive states for it. */
function unpacked(bytes: Uint8Array): Record<string, Uint8Array> {
  let [packed, total] = [0, 0];
  return unzipSync(bytes, {
    filter({ name, size, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      packed += size;
      total += originalSize;
      // Parts that add up to more than the file share their bytes, which would be unpacked over and over.
      if (packed > bytes.length) throw new Refusal("PNP.Deck.Workbook.Damaged");
      if (total > MAX_UNPACKED_MB * 1_000_000)
        throw new Refusal("PNP.Deck.Workbook.TooLarge", { max: MAX_UNPACKED_MB });
      return true;
    },
  });
}

/** Formatting a whole column can leave empty cells and rows down to the last row of the sheet. */
const withoutEmptyCells = (xml: string): string =>
  xml.replace(/<(?:\w+:)?c\s[^<>]*\/>/g, "").replace(/<(?:\w+:)?row\s[^<>]*(?:\/>|>\s*<\/(?:\w+:)?row>)/g, "");

/** The library reads an error such as #REF! as blank, which would mean one copy. As text, it is seen or refused. */
const withErrorsAsText = (xml: string): string => xml.replace(/(<(?:\w+:)?c\s[^<>]*?\bt=)["']e["']/g, '$1"str"');

/** The same goes for a formula with no saved result, as a script writes it. Only a result that is text can be empty. */
const withBareFormulasAsText = (xml: string): string =>
  xml.replace(
    /<c (?![^<>]*t="str")(r="\w+")[^<>]*><f>([^<]*)<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>/g,
    '<c $1 t="str"><v>=$2</v></c>',
  );

/** How many cells lie between A1 and the farthest row and column of a part. It is NaN if an address is not one. */
function cellsSpanned(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [, letters = "", digits] of xml.matchAll(
    /<(?:\w+:)?(?:c|row)\b[^<>]*?\sr\s*=\s*["']([A-Z]*)([^"'<>]*)/g,
  )) {
    const column = [...letters].reduce((sum, letter) => sum * 26 + parseInt(letter, 36) - 9, 0);
    rows = Math.max(rows, Number(digits));
    columns = Math.max(columns, column);
  }
  return rows * columns;
}

/** A copy of a workbook that the library can read quickly, or a refusal that names the limit. */
export function checkedArchive(bytes: Uint8Array): ArrayBuffer {
  const parts = mapValues(unpacked(bytes), (part) =>
    withBareFormulasAsText(withErrorsAsText(withoutEmptyCells(strFromU8(part)))),
  );
  const cells = sumBy(Object.values(parts), cellsSpanned);
  if (Number.isNaN(cells)) throw new Refusal("PNP.Deck.Workbook.Damaged");
  if (cells > MAX_CELLS) throw new Refusal("PNP.Deck.Workbook.TooManyCells", { max: MAX_CELLS });
  const files = mapValues(parts, (xml) => strToU8(xml));
  return new Uint8Array(zipSync(files, { level: 0 })).buffer;
}
