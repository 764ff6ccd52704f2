import { ATTRIBUTES } from "../../games";

/** Parses `Sleight of Hand, difficulty=2`: a name, which may contain commas, and then options. */
export function parseLink(source: string) {
  const [name = "", ...pairs] = source.split(/[,\s]+(?=\w+\s*=)/).map((part) => part.trim());
  const options = pairs
    .map((pair) => pair.toLowerCase().split(/\s*=\s*/))
    .map(([key = "", value = ""]) => [key, value] as const);
  const attribute = ATTRIBUTES.find((each) => each === name.toLowerCase());
  return { name, attribute, options: new Map(options) };
}
