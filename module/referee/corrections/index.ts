// G1: overrules, new targets, repulls and undo. The referee loads this folder when it first needs it.
import { isEqual, omit, pick, union, xor } from "es-toolkit";
import * as v from "valibot";
import type { Action, Change, Intent, Text } from "../../engine";
import { answer, isRecord, parse, preset, ref, Refusal, repull } from "../../engine";
import { retarget, subjectsOf, undo } from "../../engine";
import { choiceAt, overruled, repulled } from "../../engine/action-record";
import { type Entry, type Exchange, exchangeSchema, isFollowUp, openedAt, type Resolved } from "../exchange";
import { checkParts, isCheck } from "../group-check";
import type { ExchangeMessage, MessageIndex } from "../message-index";
import { requireGM, requireOwner } from "../permissions";
import { repullHost } from "../repull-host";
import { withAudience, withRollsHeld } from "../run-exchange";
import type { FindAction, Store } from "../store";
import { toStored } from "../stored-changes";
import { listedAs, type Sender } from "../view";
import { addOldDependents } from "./format-1";
import { Replay } from "./replay";
import { CannotStand, type Correction, type Replayed } from "./replayed-cards";

export interface CorrectionRequest {
  card: ExchangeMessage;
  intent: Intent;
  sender: Sender;
  store: Store;
  findAction: FindAction;
  withoutGM: boolean;
}

function withNewTargets(exchange: Exchange, action: Action | undefined, args: unknown): Exchange {
  const { intent, inputs } = exchange;
  if (action?.card !== "attack" || !isRecord(intent.args)) throw new Refusal("PNP.Refused.NotOffered");
  if (isFollowUp(exchange)) throw new Refusal("PNP.Refused.FollowUpTargets");
  const { targets } = parse(retarget.args, args);
  const dropped = xor(targets, subjectsOf(intent).targets ?? []).length ? (action.targetKeys ?? []) : [];
  return {
    ...exchange,
    intent: { ...intent, args: { ...intent.args, targets } },
    inputs: { ...inputs, overrules: omit(inputs.overrules, dropped), choices: omit(inputs.choices, dropped) },
  };
}

/** Checks that the sender may make a correction, and says what it is. */
async function correctionOf(request: CorrectionRequest): Promise<Pick<Correction, "exchange"> & Partial<Correction>> {
  const { card, intent, sender, store, findAction } = request;
  const { exchange } = card;
  if (intent.kind === repull.kind) {
    const host = repullHost(store.index, store.world(exchange.intent.fight));
    const record = repulled(exchange, exchange.intent.args, intent, host, (who) => requireOwner(sender, who));
    return { exchange: record, repull: intent };
  }
  if (intent.kind === answer.kind && !choiceAt(exchange, parse(answer.args, intent.args).key)) {
    throw new Refusal("PNP.Refused.Answered");
  }
  requireGM(sender);
  if (intent.kind === undo.kind) {
    const together = parse(undo.args, intent.args).together.filter((id) => store.index.get(id)?.exchange.runs.length);
    return { exchange, undone: new Map([exchange.intent.id, ...together].map((id) => [id, undefined])) };
  }
  if (intent.kind !== retarget.kind) return { exchange: overruled(exchange, intent) };
  return { exchange: withNewTargets(exchange, await findAction(exchange.intent.kind), intent.args) };
}

/** G6: the rolls for a check cannot stand without its call. */
function addCheckRolls(undone: Correction["undone"], index: MessageIndex): void {
  for (const id of undone.keys()) {
    const card = index.get(id);
    if (!card?.isLine || !isCheck(card.exchange)) continue;
    for (const { roll } of checkParts(index.byMessage(card.message)?.exchange)) {
      if (roll?.runs.length && !undone.has(roll.intent.id)) undone.set(roll.intent.id, undefined);
    }
  }
}

async function replayed({ store, findAction }: CorrectionRequest, correction: Correction) {
  while (true) {
    addCheckRolls(correction.undone, store.index);
    addOldDependents(correction.undone, store.index, store.world().mutable);
    const replay = new Replay(store, findAction, correction);
    try {
      return { replay, changes: await replay.run() };
    } catch (error) {
      if (!(error instanceof CannotStand)) throw error;
      if (error.exchange === correction.exchange.intent.id) throw new Refusal(error.reason.key, error.reason.args);
      correction.undone.set(error.exchange, error.reason);
    }
  }
}

/** The cards that can no longer stand, oldest first. Follow-ups and notes that changed nothing go without saying. */
function lostCards(cards: Replayed[]): Exchange[] {
  const lost = cards.flatMap(({ stored, exchange }) => (exchange.undoneBecause && stored?.exchange) || []);
  return lost
    .filter((each) => each.state !== "undone" && !isFollowUp(each))
    .filter(({ step, runs }) => !step || runs.some(({ changes }) => changes.length))
    .sort((a, b) => openedAt(a) - openedAt(b));
}

const agreement = v.object({ also: v.optional(v.array(ref), []), all: v.optional(v.boolean()) });

/** Refuses, with the list, until the GM has agreed to every card that would be undone. */
function requireAgreement(lost: Exchange[], { intent, sender }: CorrectionRequest): void {
  const { also, all } = parse(agreement, intent.args);
  const ids = lost.map((each) => each.intent.id);
  if (all || ids.every((id) => also.includes(id))) return;
  throw new Refusal("PNP.Refused.Later", { later: lost.map((each): Text => listedAs(each, sender)), ids });
}

/** A record as it will be read back from its message. */
const asStored = (exchange: Exchange): Exchange => v.parse(exchangeSchema, JSON.parse(JSON.stringify(exchange)));

const shownOf = (exchange: Exchange) => pick(exchange, ["state", "title", "subtitle", "lines", "questions"]);

/** Another card's new record, if it differs. It gets an entry if anyone can see that, or if it has a later run. */
function rewriteOf({ stored, ...card }: Replayed, entry: Entry): Resolved[] {
  const { exchange, rolls } = withRollsHeld(card);
  if (!stored) {
    const entries = [{ ...entry, id: exchange.intent.id, cause: exchange.runs[0]?.cause ?? "" }];
    return [{ exchange: asStored(withAudience({ ...exchange, entries })), rolls }];
  }
  const record = asStored(exchange);
  const old = stored.exchange;
  if (isEqual(record, old)) return [];
  const hasLaterRun = record.runs.some(({ at }) => old.entries.every((each) => each.at < at));
  const isQuiet = isEqual(shownOf(record), shownOf(old)) && !rolls.length && !hasLaterRun;
  return [{ exchange: isQuiet ? record : { ...record, entries: [...old.entries, entry] }, rolls }];
}

/** Works out a correction. It gives the card's new record, whose newest entry and `rewrites` hold all that is to do. */
export async function correct(request: CorrectionRequest): Promise<Resolved> {
  const { card, intent, store, withoutGM } = request;
  const now = store.index.after(Date.now());
  const correction: Correction = { undone: new Map(), now, withoutGM, ...(await correctionOf(request)) };
  const { replay, changes } = await replayed(request, correction);
  const { id } = card.exchange.intent;
  const others = [...replay.cards.all].flatMap(([key, each]) => (key === id ? [] : each));
  const lost = lostCards(others);
  const isPlayers = intent.kind === repull.kind || intent.kind === preset.kind;
  if (!isPlayers) requireAgreement(lost, request);
  const { coveredEdits, hasKeptEdit } = replay.differences;
  // P8: a blow that an edit keeps from being taken back would count twice when it landed again.
  if (hasKeptEdit && intent.kind === preset.kind) throw new Refusal("PNP.Refused.EditedSince");

  const entry = { id: intent.id, at: now, changes: [], next: [], cause: "" };
  const rewrites = others.flatMap((each, index) => rewriteOf(each, { ...entry, id: `${intent.id}/${index}` }));
  const { exchange, rolls } = withRollsHeld(replay.cards.all.get(id) ?? { exchange: correction.exchange, rolls: [] });
  const { mutable } = store.world();
  const orNone = <T>(list: T[]) => (list.length ? list : undefined);
  return {
    rolls,
    exchange: {
      ...exchange,
      entries: [...exchange.entries, { ...entry, changes: changes.map((change: Change) => toStored(change, mutable)) }],
      edits: orNone([...(exchange.edits ?? []), ...coveredEdits]),
      keptEdit: hasKeptEdit || undefined,
      undid: orNone(union(exchange.undid ?? [], isPlayers ? lost.map((each) => each.intent.id) : [])),
      rewrites: orNone(rewrites),
    },
  };
}
