import type { ActionContext, IntentType } from "../../engine";

/**
 * Submits a follow-up at the end of an action. A correction can undo that follow-up and leave the action waiting. The
 * referee counts an id only once, so the follow-up that comes after the wait gets a new one.
 */
export function followAtEnd<Args>(context: ActionContext, key: string, type: IntentType<Args>, args: NoInfer<Args>) {
  const recordKey = `follow ${key}`;
  const undone = context.inputs.unused[recordKey]?.value;
  const count = context.record(
    recordKey,
    () => (typeof undone === "number" ? undone + 1 : 0),
    () => context.run.isReplay,
  );
  context.follow(count ? `${key}${count}` : key, type, args);
}
