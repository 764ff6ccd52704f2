import { COLUMNS } from "../../../engine/dice-and-cards";
import { normalizeTyped } from "../../../engine/input";

/** What a column of a deck file can hold. */
export const FIELDS = ["name", ...COLUMNS, "text", "image", "copies"] as const;
export type Field = (typeof FIELDS)[number];

/** "Number", "No." and "#" are left out on purpose: they number the cards as often as they count them. */
const OTHER_HEADINGS: Partial<Record<Field, string[]>> = {
  name: ["title", "card"],
  text: ["description", "desc", "effect", "rules", "rules text", "body"],
  image: ["img", "picture", "art", "artwork", "illustration", "image url", "image path", "image file"],
  copies: ["count", "qty", "quantity", "amount", "duplication", "duplicates", "number of copies", "# of copies"],
};

/** A heading without its case, spaces and punctuation. */
export const headingKey = (heading: string): string =>
  heading
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

const FIELD_BY_KEY = new Map(
  FIELDS.flatMap((field) =>
    [field, ...(OTHER_HEADINGS[field] ?? [])]
      .flatMap((heading) => [heading, `card ${heading}`])
      .map((heading) => [headingKey(heading), field] as const),
  ),
);

export const fieldOf = (heading: string): Field | undefined => FIELD_BY_KEY.get(headingKey(heading));

/** The indexes of the headings that stand for a field. The field's own name comes before any other word for it. */
export function columnsNamed(headings: readonly string[], field: Field): number[] {
  const named = headings.flatMap((heading, index) => (fieldOf(heading) === field ? index : []));
  const exact = named.filter((index) => normalizeTyped(headings[index] ?? "").toLowerCase() === field);
  return exact.length ? exact : named;
}
