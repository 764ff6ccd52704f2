import { pickBy } from "es-toolkit";
import * as v from "valibot";
import { isRecord } from "./fields";
import { parse } from "./intent";

type AnyObject = v.ObjectSchema<v.ObjectEntries, undefined>;

const isPlainObjectSchema = (schema: v.GenericSchema): schema is v.GenericSchema & AnyObject =>
  schema.type === "object" && !("pipe" in schema);

/** An entry that adds nothing to the result when it is left out. */
const canBeLeftOut = (entry: v.ObjectEntries[string]): boolean =>
  entry.type === "optional" && v.getDefault(entry) === undefined;

/**
 * Gives a function that does what `parse` does. A roll can have 20 arguments and seldom has more than four, so it leaves
 * out of the schema those that have never been given.
 */
export function parserOf<Output>(schema: v.GenericSchema<unknown, Output>): (input: unknown) => Output {
  if (!isPlainObjectSchema(schema)) return (input) => parse(schema, input);
  const given = new Set<string>();
  // The entries that it lacks are optional, so its output is the whole schema's.
  const narrowed = () =>
    v.object(
      pickBy(schema.entries, (entry, key) => given.has(key) || !canBeLeftOut(entry)) as v.ObjectEntries,
    ) as v.GenericSchema<unknown, Output>;
  let usual = narrowed();
  return (input) => {
    for (const key in isRecord(input) ? input : {}) {
      if (given.has(key) || !Object.hasOwn(schema.entries, key)) continue;
      given.add(key);
      usual = narrowed();
    }
    return parse(usual, input);
  };
}
