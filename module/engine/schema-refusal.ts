import type * as v from "valibot";
import { excerpt, Refusal, wrongKind } from "./refusal";
import type { TextArg } from "./text";

/** The refusal for a value of the wrong kind, by the type of the schema that rejected it. */
const WRONG_KIND: Partial<Record<string, string>> = {
  array: "PNP.Bad.NotList",
  boolean: "PNP.Bad.NotFlag",
  number: "PNP.Bad.NotWhole",
  object: "PNP.Bad.NotObject",
  strict_tuple: "PNP.Bad.NotList",
  string: "PNP.Bad.NotText",
};

/** Puts what a schema found into plain words, with the limit or the choices. */
export function schemaRefusal(issue: v.BaseIssue<unknown>, name: TextArg): Refusal {
  const { type, input, expected, requirement, issues } = issue;
  if (type === "union" && issues) return schemaRefusal(issues[0], name);
  if (type === "max_length") {
    const sizes = { name, max: Number(requirement), count: Number(issue.received) };
    if (typeof input === "string") return new Refusal("PNP.Bad.TextTooLong", { ...sizes, value: excerpt(input, 20) });
    return new Refusal("PNP.Bad.TooMany", sizes);
  }
  if (type === "min_length") return new Refusal("PNP.Bad.Missing", { name });
  if (expected === "never") return new Refusal("PNP.Bad.OneTooMany", { name });
  const choices: string[] = expected?.match(/\w+/g) ?? [];
  if (type === "picklist") return wrongKind("PNP.Bad.NotChoice", name, input, { choices });
  return wrongKind(WRONG_KIND[type] ?? "PNP.Bad.Value", name, input);
}
