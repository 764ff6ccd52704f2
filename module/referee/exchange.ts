import * as v from "valibot";
import { changesSchema, inputsSchema, intentSchema, lineSchema, questionSchema, textSchema } from "../engine";
import { type Change, EXCHANGE_STATES, isRecord, type Rulings, subjectsOf } from "../engine";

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
  /** A copy, so that an old card keeps its result when the rulings change. */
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
  /** The applied results, which are reversed before the exchange is resolved again. */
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
export const latestChanges = (exchange: Exchange): Change[] => exchange.entries.at(-1)?.changes ?? [];

/** Whether a card touches nothing but its own character, so that its player can be its author. */
export function isSelfContained({ intent, effects, entries, parties, questions, heldRolls }: Exchange): boolean {
  const { actor } = subjectsOf(intent);
  const changes = [...effects, ...entries.flatMap((entry) => entry.changes)];
  return (
    !questions.length &&
    !heldRolls.length &&
    entries.every(({ next, cause }) => !next.length && !cause) &&
    [...parties, ...changes.map(({ uuid }) => uuid)].every((uuid) => uuid === actor)
  );
}

/** The users that a new card is whispered to, or none if it is public. A GM can change that afterwards, in chat. */
export function firstAudience({ intent, sender, step, announced }: Exchange, gms: string[]): string[] {
  if (step) return announced ? [] : gms;
  return { public: [], gm: [...new Set([...gms, sender])], blind: gms, self: [sender] }[intent.mode];
}

/** A card's newest entry is `planned` until its changes are written, and `written` until its follow-ups are done. */
export const PROGRESS = ["planned", "written", "done"] as const;

export type Progress = (typeof PROGRESS)[number];
