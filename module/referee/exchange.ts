import * as v from "valibot";
import type { Rulings } from "../engine";
import {
  changesSchema,
  EXCHANGE_STATES,
  inputsSchema,
  intentSchema,
  isRecord,
  lineSchema,
  questionSchema,
  textSchema,
} from "../engine";

/** What one intent did to the world. `at` orders the entries of all cards. */
const entry = v.object({
  id: v.string(),
  at: v.pipe(v.number(), v.safeInteger()),
  changes: changesSchema,
  /** Intents that the referee submits next. */
  next: v.array(intentSchema),
  /** The exchange whose entry submitted this one, or blank. */
  cause: v.string(),
});

/** One action with all its rolls, answers and corrections, as its chat message stores it. */
export const exchangeSchema = v.object({
  /** The intent that opened it. Its id is the exchange's. */
  intent: intentSchema,
  sender: v.string(),
  byGM: v.boolean(),
  /** As they were, so that an old card keeps its result. */
  rulings: v.custom<Rulings>(isRecord),
  state: v.picklist(EXCHANGE_STATES),
  /** Its results apply without waiting for the GM's click. */
  applies: v.boolean(),
  /** Bookkeeping, shown as one line. Only GMs see a step that is not announced. */
  step: v.boolean(),
  announced: v.boolean(),
  inputs: inputsSchema,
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
  effects: changesSchema,
  entries: v.pipe(v.array(entry), v.minLength(1)),
  /** Some of its changes found other values than they expected, and were left out. */
  missed: v.boolean(),
  /** Rolls, as JSON, that join the message when they are no longer held. */
  heldRolls: v.array(v.string()),
});

export type Exchange = v.InferOutput<typeof exchangeSchema>;
export type Entry = Exchange["entries"][number];

/** Whether it waits for an answer, or for the GM's Apply. */
export const isWaiting = ({ state }: Exchange): boolean => state === "waiting" || state === "proposed";
export const openedAt = (exchange: Exchange): number => exchange.entries[0]?.at ?? 0;

/** The users that a new card is whispered to, or none if it is public. A GM can change that afterwards, in chat. */
export function firstAudience({ intent, sender, step, announced }: Exchange, gms: string[]): string[] {
  if (step) return announced ? [] : gms;
  return { public: [], gm: [...new Set([...gms, sender])], blind: gms, self: [sender] }[intent.mode];
}

/** How far the referee has got with a card's newest plan. */
export const PROGRESS = ["planned", "written", "done"] as const;

export type Progress = (typeof PROGRESS)[number];
