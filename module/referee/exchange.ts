import * as v from "valibot";
import { inputsSchema, intentSchema, lineSchema, progressSchema, questionSchema, textSchema } from "../engine";
import { EXCHANGE_STATES, isRecord, type Rulings, subjectsOf } from "../engine";
import { type StoredChange, storedChangesSchema } from "./stored-changes";

const time = v.pipe(v.number(), v.safeInteger());
const ids = v.optional(v.array(v.string()));

/** What one intent wrote to the world. `at` orders the entries of all cards. An entry is never rewritten. */
const entry = v.object({
  id: v.string(),
  at: time,
  changes: storedChangesSchema,
  /** Intents that the referee submits next. */
  next: v.array(intentSchema),
  /** The exchange whose entry submitted this one, or blank. */
  cause: v.string(),
});

/** One run of the action, as it counts now: what it read, and what it changed. A correction rewrites it (G1). */
const run = v.object({
  /** A user's intent and all of its follow-ups have the same `at`, and `order` tells them apart. */
  at: time,
  order: v.number(),
  /** The answer, release, Apply or repull that it ran for. The run that opens the exchange has none. */
  amendment: v.optional(v.object({ kind: v.string(), args: v.unknown() })),
  /** The exchange that it is a follow-up of, and the ids of its own follow-ups. */
  cause: v.optional(v.string()),
  follows: ids,
  withoutGM: v.optional(v.boolean()),
  /** It comes from format 1 and cannot run again, so its changes stand as they are. */
  fixed: v.optional(v.boolean()),
  /** The values that it read, by uuid and path. Those of long lists are left out, and those in `changes` too. */
  reads: v.record(v.string(), v.custom<Record<string, unknown>>(isRecord)),
  /** The paths that it read of everyone in a fight, or in the world if that is blank, and who had joined by then. */
  scanned: v.optional(v.object({ fight: v.string(), paths: v.array(v.string()), joined: v.optional(v.number()) })),
  /** The other exchanges whose state it read. */
  exchanges: ids,
  changes: storedChangesSchema,
  state: v.picklist(EXCHANGE_STATES),
});

/** One action with all its rolls, answers and corrections, as its chat message stores it. */
const record = v.object({
  /** The intent that opened it. Its id is the exchange's. */
  intent: intentSchema,
  sender: v.string(),
  byGM: v.boolean(),
  /** A copy, so that an old card keeps its result when the rulings change. */
  rulings: v.custom<Rulings>(isRecord),
  /** A copy too. Cards of format 1 have only some. */
  preferences: v.record(v.string(), v.boolean()),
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
  /** Why a tactic chose it. Only GMs are told. */
  reason: v.optional(textSchema),
  lines: v.array(lineSchema),
  questions: v.array(questionSchema),
  /** Everyone who is named, as they were, so that the card still draws when they are gone. */
  cast: v.array(v.object({ uuid: v.string(), name: v.string(), img: v.string(), hidden: v.boolean() })),
  /** The characters who take part. */
  parties: v.array(v.string()),
  runs: v.array(run),
  /** A card of format 1 cannot be replayed from its start, so a replay begins with what it had gathered by then. */
  start: v.optional(progressSchema),
  /** Edits by hand that a correction of this card has made impossible to see in the values themselves. */
  edits: v.optional(v.array(v.object({ uuid: v.string(), path: v.string(), at: time }))),
  /** Its latest correction left a value as it was, because that had been edited by hand. */
  keptEdit: v.optional(v.boolean()),
  /** The later exchanges that a player's correction of it has undone. */
  undid: ids,
  /** Why the correction of another card has undone it. */
  undoneBecause: v.optional(textSchema),
  entries: v.pipe(v.array(entry), v.minLength(1)),
  /** Some of its changes found other values than they expected, and were left out. */
  missed: v.boolean(),
  /** Rolls, as JSON, that join the message when they are no longer held. */
  heldRolls: v.array(v.string()),
});

/** Another card that a correction changes or adds, and the rolls to add to its message. */
const rewrite = v.object({ exchange: record, rolls: v.array(v.string()) });

/** `rewrites` are stored with a correction until they have been written, so that any referee can finish it. */
const single = v.object({ ...record.entries, rewrites: v.optional(v.array(rewrite)) });

/** A card's newest entry is `planned` until its changes are written, and `written` until its follow-ups are done. */
export const PROGRESS = ["planned", "written", "done"] as const;
export type Progress = (typeof PROGRESS)[number];

/** G5: what a group's card holds. The record around it is that of the plan, and has no runs of its own. */
const group = v.object({
  /** The id of the intent that began the plan. The plan's first card has it as its own. */
  plan: v.string(),
  /** Who acts on this card, as `groupKey` gives it, and in which round. */
  key: v.string(),
  round: v.number(),
  /** One for each line. Each counts as a card of its own. */
  cards: v.array(v.object({ exchange: single, progress: v.picklist(PROGRESS) })),
  /** What the newest lines come to together, until that has been written. */
  unwritten: v.optional(storedChangesSchema),
  /** On a plan's first card: the plan's intent until it is over, so that any referee can go on with it. */
  playing: v.optional(intentSchema),
});

export const exchangeSchema = v.object({ ...single.entries, group: v.optional(group) });

export type Exchange = v.InferOutput<typeof exchangeSchema>;
export type Group = NonNullable<Exchange["group"]>;
export type Entry = Exchange["entries"][number];
export type RecordedRun = Exchange["runs"][number];
export type Reads = RecordedRun["reads"];

/** An exchange's new record, and the rolls to add to its message. */
export interface Resolved {
  exchange: Exchange;
  rolls: string[];
}

/** Where a run stands in the history of the world. */
export type Place = Pick<RecordedRun, "at" | "order">;

export const byPlace = (a: Place, b: Place): number => a.at - b.at || a.order - b.order;

/** Whether it waits for an answer, or for the GM's Apply. */
export const isWaiting = ({ state }: Exchange): boolean => state === "waiting" || state === "proposed";
/** Whether another card's action submitted it. That action then decides its arguments, in every replay. */
export const isFollowUp = ({ entries }: Exchange): boolean => Boolean(entries[0]?.cause);

export const openedAt = (exchange: Exchange): number => exchange.entries[0]?.at ?? 0;
export const latestChanges = ({ group, entries }: Exchange): StoredChange[] =>
  group?.unwritten ?? entries.at(-1)?.changes ?? [];

/** The exchanges that a message's record shows: its own, or each line of a group's card. */
export const exchangesIn = (record: Exchange): Exchange[] =>
  record.group?.cards.map(({ exchange }) => exchange) ?? [record];

/** Who takes an action. One who flees is named as a target. */
export function actorOf({ intent }: Pick<Exchange, "intent">): string {
  const { actor, targets = [] } = subjectsOf(intent);
  return actor ?? targets[0] ?? "";
}

/** Whether a card touches nothing but its own character, so that its player can be its author. */
export function isSelfContained(exchange: Exchange): boolean {
  const { intent, entries, runs, edits = [], parties, questions, heldRolls, rewrites, group } = exchange;
  const { actor } = subjectsOf(intent);
  const changes = [...entries, ...runs].flatMap((each) => each.changes);
  return (
    !group &&
    !questions.length &&
    !heldRolls.length &&
    !rewrites?.length &&
    entries.every(({ next, cause }) => !next.length && !cause) &&
    runs.every(({ cause, follows }) => !cause && !follows) &&
    [...parties, ...[...changes, ...edits].map(({ uuid }) => uuid)].every((uuid) => uuid === actor)
  );
}

/** Whether an encounter that it was played in has been deleted. Its action can then no longer be replayed. */
export function hasLostFight({ runs }: Pick<Exchange, "runs">, exists: (uuid: string) => unknown): boolean {
  return runs.some(({ reads }) => Object.entries(reads).some(([uuid, { kind }]) => kind === "fight" && !exists(uuid)));
}

/** Whether its actor or one of its targets has been deleted. Its questions can then no longer be answered. */
export function hasLostSubject({ intent }: Exchange, exists: (uuid: string) => unknown): boolean {
  const { actor, targets = [] } = subjectsOf(intent);
  return [actor ?? [], targets].flat().some((uuid) => !exists(uuid));
}

/** The users that a new card is whispered to, or none if it is public. A GM can change that afterwards, in chat. */
export function firstAudience({ intent, sender, step, announced }: Exchange, gms: string[]): string[] {
  if (step) return announced ? [] : gms;
  return { public: [], gm: [...new Set([...gms, sender])], blind: gms, self: [sender] }[intent.mode];
}
