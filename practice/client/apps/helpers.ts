import Handlebars from "handlebars";
import type { Plain } from "../../shared/objects";
import { format, localize } from "../i18n";

/** Separates a helper's arguments from the options that Handlebars adds after them. */
const helper =
  (run: (values: unknown[], hash: Plain) => unknown) =>
  (...args: unknown[]) =>
    run(args.slice(0, -1), (args.at(-1) as { hash: Plain }).hash);

const compare = (test: (a: number, b: number) => boolean) => helper(([a, b]) => test(a as number, b as number));

/** The core helpers that the system uses. Both generations have them. */
export const helpers = {
  localize: helper(([key], hash) => {
    const name = (key instanceof Handlebars.SafeString ? key.toString() : key) as string;
    return Object.keys(hash).length ? format(name, hash) : localize(name);
  }),
  concat: helper((values) => new Handlebars.SafeString(values.join(""))),
  eq: compare((a, b) => a === b),
  ne: compare((a, b) => a !== b),
  lt: compare((a, b) => a < b),
  gt: compare((a, b) => a > b),
  gte: compare((a, b) => a >= b),
  not: helper(([value]) => !value),
  and: helper((values) => values.every(Boolean)),
  or: helper((values) => values.some(Boolean)),
  ifThen: helper(([test, yes, no]) => (test ? yes : no)),
  checked: helper(([value]) => (value ? "checked" : "")),
  disabled: helper(([value]) => (value ? "disabled" : "")),
};
