import type { Action } from "./action";
import { ActionContext, type Host, Pause, type Run } from "./action-context";
import { type ActionRecord, pullAt, withoutRepull } from "./action-record";
import { type Change, netChanges } from "./changes";
import type { Entity } from "./entities";
import { subjectsOf } from "./intent";

/** What one run of an action came to. */
export interface RunResult {
  context: ActionContext;
  record: ActionRecord;
  /** All that the host must now write. */
  changes: Change[];
  /** For a host that `keepsEntities`, those that it must keep as well. */
  entities: readonly Entity[];
}

/** An action, with its arguments and with all that it has come to so far. */
export interface ActionInPlay {
  action: Action;
  args: unknown;
  record: ActionRecord;
}

function runUntilPaused(action: Action, context: ActionContext, args: unknown): Pause["reason"] | undefined {
  try {
    action.run(context, args);
    context.wait();
    return undefined;
  } catch (error) {
    if (error instanceof Pause) return error.reason;
    throw error;
  }
}

/** Without a GM, nobody can write to the fight. */
function writable(changes: Change[], args: unknown, { withoutGM }: Run): Change[] {
  const net = netChanges(changes);
  return withoutGM ? net.filter(({ uuid }) => uuid === subjectsOf({ args }).actor) : net;
}

/** The characters who took part before, and then those who act, are aimed at, roll or are changed. */
function partiesOf({ args, record }: ActionInPlay, context: ActionContext, changes: Change[]): string[] {
  const parties = [...record.parties];
  const isNew = (uuid: string) => !parties.includes(uuid) && context.findCharacter(uuid) !== undefined;
  const add = (uuid: string) => isNew(uuid) && parties.push(uuid);
  const { actor = "", targets = [] } = subjectsOf({ args });
  add(actor);
  for (const uuid of targets) add(uuid);
  for (const line of context.lines) {
    if (line.type === "dice") add(line.who);
    if (line.type === "pulls") for (const { who } of line.pulls) add(who);
  }
  const ofOthers = changes.filter(({ uuid }) => isNew(uuid));
  for (const { uuid } of writable(ofOthers, args, context.run)) add(uuid);
  return parties;
}

/** Runs an action as far as its inputs take it. Both hosts do so through this function. */
export function runAction(inPlay: ActionInPlay, host: Host, run: Run): RunResult {
  const { action, args, record } = inPlay;
  const { applies } = record;
  const { id, byGM, rulings, at, isFirst, isReplay, force, withoutGM } = run;
  const context = new ActionContext(
    host,
    { id, byGM, rulings, at, isFirst, isReplay, force, withoutGM, applies },
    record.inputs,
  );
  const paused = runUntilPaused(action, context, args);
  const { costs, results } = context.close();
  const { inputs, lines, questions } = context;
  const state = paused ?? (!applies && netChanges(results).length ? "proposed" : "settled");
  const counted = state === "settled" ? [...costs, ...results] : costs;
  const isKept = run.keepsEntities && !withoutGM && (state === "settled" || !results.length);
  const parties = run.withoutParties ? [] : partiesOf(inPlay, context, counted);
  inputs.kept = state === "settled" ? {} : context.kept();
  return {
    context,
    changes: isKept ? [] : writable(counted, args, run),
    entities: isKept ? context.changed : [],
    record: { state, inputs, applies, lines, questions, parties },
  };
}

/**
 * C5: pays for a repull. The new card counts from the action's start, but it is paid for at the time of the repull.
 * Nothing is paid for a pull that the action no longer makes.
 */
export function runRepull({ action, args, record }: ActionInPlay, key: string, host: Host, run: Run): RunResult {
  const context = new ActionContext(host, { applies: true, ...run }, record.inputs);
  const pull = pullAt(record, key);
  if (!pull?.replaced) return { context, changes: [], entities: [], record: withoutRepull(record, key) };
  context.once(`repull ${key}`, () => action.payForRepull?.(context, pull));
  const inputs = { ...record.inputs, waived: context.inputs.waived };
  return { context, changes: writable(context.close().costs, args, run), entities: [], record: { ...record, inputs } };
}

/** The record of an action that has yet to run. */
export function newRecord(action: Action, inputs: ActionRecord["inputs"], autoApply: boolean): ActionRecord {
  const applies = action.card !== "attack" || autoApply;
  return { state: "waiting", inputs, applies, lines: [], questions: [], parties: [] };
}
