import * as v from "valibot";
import { isRecord } from "../engine/fields";
import { intentSchema } from "../engine/intent";
import { lineSchema, questionSchema, textSchema } from "../engine/lines";
import type { Rulings } from "../games/rulings";

const changes = v.array(v.object({ uuid: v.string(), path: v.string(), before: v.unknown(), after: v.unknown() }));

/** Something done once, such as a pull or a cost, and only remembered when the exchange is worked out again. */
const kept = v.object({ value: v.optional(v.unknown()), lines: v.array(lineSchema), changes, at: v.number() });

const inputs = v.object({
  dice: v.record(v.string(), v.array(v.number())),
  kept: v.record(v.string(), kept),
  answers: v.record(v.string(), v.string()),
  overrules: v.record(v.string(), v.number()),
  repulls: v.array(v.string()),
  releases: v.record(v.string(), v.unknown()),
});

/** What one intent did to the world. `at` orders the entries of all cards. */
const entry = v.object({
  id: v.string(),
  at: v.pipe(v.number(), v.safeInteger()),
  changes,
  /** Intents that the referee states next. */
  next: v.array(intentSchema),
  /** The exchange whose entry stated this one, or blank. */
  cause: v.string(),
});

export const exchangeSchema = v.object({
  /** The intent that opened it. Its id is the exchange's. */
  intent: intentSchema,
  sender: v.string(),
  byGM: v.boolean(),
  /** As they were, so that an old card keeps its result. */
  rulings: v.custom<Rulings>(isRecord),
  state: v.picklist(["waiting", "held", "proposed", "settled", "undone"]),
  /** Its results apply without waiting for the GM's click. */
  applies: v.boolean(),
  /** Bookkeeping, shown as one line. Only GMs see a step that is not announced. */
  step: v.boolean(),
  announced: v.boolean(),
  inputs,
  title: textSchema,
  subtitle: v.optional(textSchema),
  /** Says which fight it counts in, when its character was in another that had begun. */
  whichFight: v.optional(textSchema),
  lines: v.array(lineSchema),
  questions: v.array(questionSchema),
  /** Everyone who is named, as they were, so that the card still draws when they are gone. */
  cast: v.array(v.object({ uuid: v.string(), name: v.string(), img: v.string(), hidden: v.boolean() })),
  /** The characters who take part. */
  parties: v.array(v.string()),
  /** The applied results, which are reversed before the exchange is worked out again. */
  effects: changes,
  entries: v.pipe(v.array(entry), v.minLength(1)),
  /** Some of its changes found other values than they expected, and were left out. */
  missed: v.boolean(),
  /** Rolls, as JSON, that join the message when they are no longer held. */
  heldRolls: v.array(v.string()),
});

export type Exchange = v.InferOutput<typeof exchangeSchema>;
export type Inputs = Exchange["inputs"];
export type Entry = Exchange["entries"][number];

export const noInputs = (): Inputs => ({ dice: {}, kept: {}, answers: {}, overrules: {}, repulls: [], releases: {} });
/** Whether it waits for an answer, or for the GM's Apply. */
export const isWaiting = ({ state }: Exchange): boolean => state === "waiting" || state === "proposed";
export const openedAt = (exchange: Exchange): number => exchange.entries[0]?.at ?? 0;
