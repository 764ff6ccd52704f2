import { checkArguments, checkedString, normalizeTyped } from "../../../engine/input";
import { excerpt, Refusal } from "../../../engine/refusal";
import { text } from "../../../engine/text";
import { checkedResult, FAIL, LADDER, type LadderId, WIN } from "../rules/ladder";

/** C1: a world's own names for the results. */
export type LadderNames = Partial<Record<LadderId, string>>;

/** A whole number as spreadsheets show it: 2, +2, −2, 2.0, 2,00, 2E+00, '+2, ="2", or (2) and 2- for −2. */
export function numberIn(cell: string): number | null {
  const plain = normalizeTyped(cell.normalize("NFKC"))
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/^'|^="(.*)"$/, "$1")
    .replace(/^\((\d[\d.,]*)\)$|^(\d[\d.,]*)-$/, "-$1$2");
  const [, sign = "", digits] = /^([+-]?) ?(\d+)(?:[.,]0*)?(?:e\+?0+)?$/i.exec(plain) ?? [];
  return digits ? Number(sign + digits) : null;
}

const nameKey = (name: string): string =>
  normalizeTyped(name)
    .toLowerCase()
    .replace(/(?<=\p{L})[ _\-\u2010\u2011](?=\p{L})/gu, "");

/** A world's names come before the English ones. A name that it gives to two results maps to null. */
function resultsByName(ladder: LadderNames): Map<string, number | null> {
  checkArguments(text("PNP.Term.Ladder"), ladder);
  const own = new Map<string, number | null>();
  for (const { id, result } of LADDER) {
    const key = nameKey(checkedString(text("PNP.Term.Name"), ladder[id] ?? ""));
    if (key) own.set(key, own.has(key) ? null : result);
  }
  // The ladder's ids are its English names, but for case and spacing.
  const english = LADDER.map(({ id, result }) => [nameKey(id), result] as const);
  return new Map([["win", WIN], ["fail", FAIL], ...english, ...own]);
}

/** Reads a result: a number, a ladder name, or win or fail. */
export function resultReader(ladder: LadderNames): (cell: string) => number {
  const named = resultsByName(ladder);
  return (cell) => {
    const value = excerpt(normalizeTyped(cell));
    if (!value) throw new Refusal("PNP.Bad.NoResult");
    const result = numberIn(cell) ?? named.get(nameKey(cell));
    if (result === null) throw new Refusal("PNP.Bad.SharedResultName", { value });
    if (result === undefined) throw new Refusal("PNP.Bad.NotAResult", { value });
    return checkedResult(result);
  };
}

export function readCopies(cell: string): number {
  const value = normalizeTyped(cell);
  if (!value) return 1;
  // 1,000 and 1.000 are one in some countries and a thousand in others.
  const copies = /[.,]000$/.test(value) ? null : numberIn(value);
  if (copies === null || copies < 1) throw new Refusal("PNP.Bad.NotCopies", { value: excerpt(value) });
  return copies;
}
