import * as v from "valibot";
import { isRecord } from "./fields";
import { schemaRefusal } from "./schema-refusal";
import { text, type TextArg } from "./text";

export const MODES = ["public", "gm", "blind", "self"] as const;
export type Mode = (typeof MODES)[number];

/** An id, uuid or key. */
export const ref = v.pipe(v.string(), v.maxLength(400));
/** A user's own words, such as a name. */
export const shortText = v.pipe(v.string(), v.maxLength(200));
/** Any number, even NaN: the action refuses a bad one by name, with `wholeNumber`. */
export const anyNumber = v.unknown();

/** Who does what to whom. It is retried under its id, and counts once. */
export const intentSchema = v.object({
  id: v.pipe(v.string(), v.regex(/^[\w/]{8,2000}$/)),
  kind: ref,
  args: v.unknown(),
  mode: v.optional(v.picklist(MODES), "public"),
  /** The GM overrules any refusal that a rule would make. */
  force: v.optional(v.boolean(), false),
  /** The uuid of the fight that it belongs to, for a character who is in several. */
  fight: v.optional(ref),
  /** G6: the id of the exchange that called the group check which this roll is for. */
  check: v.optional(ref),
});

export type Intent = v.InferOutput<typeof intentSchema>;

/** Refuses input that does not fit a schema. `name` is what the refusal calls the input as a whole. */
export function parse<S extends v.GenericSchema>(
  schema: S,
  input: unknown,
  name: TextArg = text("PNP.Term.Options"),
): v.InferOutput<S> {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw schemaRefusal(issue, v.getDotPath(issue) ?? name);
}

/** Stored JSON, or undefined if it is damaged or forged. */
export function parseJson<S extends v.GenericSchema>(schema: S, json: string): v.InferOutput<S> | undefined {
  try {
    return v.parse(schema, JSON.parse(json), { abortEarly: true });
  } catch {
    return undefined;
  }
}

interface Subjects {
  actor?: string | undefined;
  targets?: string[] | undefined;
  fight?: string | undefined;
}

const isText = (value: unknown) => typeof value === "string";

/** It is asked several times for each action, so it does without a schema. */
function namesSubjects(args: unknown): args is Subjects {
  if (!isRecord(args)) return false;
  const { actor = "", targets = [], fight = "" } = args;
  return isText(actor) && isText(fight) && Array.isArray(targets) && targets.every(isText);
}

/** By convention, an intent's arguments name who acts as `actor`, against whom as `targets`, and a fight as `fight`. */
export const subjectsOf = ({ args }: Pick<Intent, "args">): Subjects => (namesSubjects(args) ? args : {});

/** Anything that can be submitted: an action, or an amendment to one. */
export interface IntentType<Args = unknown> {
  kind: string;
  args: v.GenericSchema<Args, unknown>;
}

/** The arguments of an action that needs to know only who takes it. */
export const actorArgs = v.object({ actor: ref });
