import { Refusal } from "../engine";
import { localizeForViewer } from "../foundry/live/viewer";
import { notify } from "../foundry/notices";

const shown = new WeakSet<Refusal>();

/** Tells the user of a refusal, once however often it is caught, and puts it in their language for macros to read. */
export function showRefusal(refusal: Refusal): void {
  if (shown.has(refusal)) return;
  shown.add(refusal);
  refusal.message = localizeForViewer(refusal.text);
  notify("warn", refusal.message);
}

/** Runs a check. If it refuses, the user is told, and the caller still gets the error. */
export function checked(check: () => void): void {
  try {
    check();
  } catch (error) {
    if (error instanceof Refusal) showRefusal(error);
    throw error;
  }
}

/** For work that nobody awaits, such as a click: a refusal ends in a notice, and gives undefined. */
export async function attempt<T>(work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showRefusal(error);
    return undefined;
  }
}
