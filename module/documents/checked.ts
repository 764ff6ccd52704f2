import { notify } from "../foundry/notices";
import { tell } from "../foundry/live/viewer";
import { Refusal } from "../engine/refusal";

const told = new WeakSet<Refusal>();

/** Tells the user of a refusal, once however often it is caught, and puts it in their language for macros to read. */
export function tellRefusal(refusal: Refusal): void {
  if (told.has(refusal)) return;
  told.add(refusal);
  refusal.message = tell(refusal.text);
  notify("warn", refusal.message);
}

/** Runs a check. If it refuses, the user is told, and the caller still gets the error. */
export function checked(check: () => void): void {
  try {
    check();
  } catch (error) {
    if (error instanceof Refusal) tellRefusal(error);
    throw error;
  }
}

/** For work that nobody awaits, such as a click: a refusal ends in a notice, and gives undefined. */
export async function attempt<T>(work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tellRefusal(error);
    return undefined;
  }
}
