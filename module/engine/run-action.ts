import type { Action } from "./action";
import { ActionContext, type Host, Pause, type Run } from "./action-context";
import { type Change, netChanges } from "./changes";
import type { ActionRecord } from "./inputs";
import { subjectsOf } from "./intent";
import { pullsIn } from "./lines";

/** What one run of an action came to. */
export interface RunResult extends ActionRecord {
  context: ActionContext;
  /** The results that reached the world. The next run takes them back. */
  effects: Change[];
  /** All that the host must now write. */
  changes: Change[];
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

/** Runs an action as far as its inputs take it. Both hosts do so through this function. */
export function runAction(action: Action, args: unknown, host: Host, run: Run, refund = false): RunResult {
  const context = new ActionContext(host, run);
  const paused = runUntilPaused(action, context, args);
  const { costs, results } = context.close(refund);
  const { inputs, lines, questions } = context;
  const { actor, targets = [] } = subjectsOf({ args });
  const effects = run.applies ? results : [];
  // Without a GM, nobody can write to the fight.
  const changes = netChanges([...costs, ...effects]).filter(({ uuid }) => !run.withoutGM || uuid === actor);
  const rollers = lines.flatMap((line) => (line.type === "dice" ? line.who : pullsIn([line]).map(({ who }) => who)));
  const involved = new Set([actor ?? "", ...targets, ...changes.map(({ uuid }) => uuid), ...rollers]);
  const parties = [...involved].filter((uuid) => context.findCharacter(uuid));
  const state = paused ?? (results.length && !run.applies ? "proposed" : "settled");
  return { context, state, inputs, lines, questions, parties, effects, changes };
}

/** The id of an intent that follows from another. It is derived, so a second try makes the same one. */
export const followUpId = (id: string, index: number): string => `${id}/${index}`;
