import { range } from "es-toolkit";

/** The seeds that "7" or "0-499" names. */
export function seedsIn(words) {
  const [first, last = first] = words.split("-").map(Number);
  return range(first, last + 1);
}
