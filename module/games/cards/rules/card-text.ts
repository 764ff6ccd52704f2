import { Refusal } from "../../../engine/refusal";

export const TEXT_FIELDS = ["name", "text", "image"] as const;
export type TextField = (typeof TEXT_FIELDS)[number];

/**
 * Every copy of a card stores its own text, and each edit sends the whole deck to everyone. The limits are not in the
 * schema, because a deck that was stored with longer text must still open.
 */
const MAX_LENGTH: Record<TextField, number> = { name: 200, text: 1000, image: 500 };

const lengthOf = (words: string): number => [...words].length;

/** Why text cannot be stored, if it is over its limit and longer than the `stored` text that it replaces. */
export function lengthRefusal(field: TextField, words: string, stored = ""): Refusal | undefined {
  const [length, max] = [lengthOf(words), MAX_LENGTH[field]];
  if (length <= Math.max(max, lengthOf(stored))) return undefined;
  return new Refusal(`PNP.Bad.LongCard.${field}`, { length, max });
}

export function checkedLength(field: TextField, words: string, stored?: string): string {
  const refusal = lengthRefusal(field, words, stored);
  if (refusal) throw refusal;
  return words;
}
