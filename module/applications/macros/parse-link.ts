import { ATTRIBUTES } from "../../games";
import { storedTrait } from "../trait-names";

/**
 * Parses `Sleight of Hand, difficulty=2`: a name, which may contain commas, and then options. `options` has their
 * values in lower case, and `typed` as they were written.
 */
export function parseLink(source: string) {
  const [written = "", ...pairs] = source.split(/[,\s]+(?=\w+\s*=)/).map((part) => part.trim());
  const name = storedTrait(written);
  const typed = pairs
    .map((pair) => pair.split(/\s*=\s*/))
    .map(([key = "", value = ""]) => [key.toLowerCase(), value] as const);
  const options = typed.map(([key, value]) => [key, value.toLowerCase()] as const);
  const attribute = ATTRIBUTES.find((each) => each === name.toLowerCase());
  return { name, attribute, options: new Map(options), typed: new Map(typed) };
}
