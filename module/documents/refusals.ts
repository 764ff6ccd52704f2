import { isModel } from "../data/model";
import { Refusal } from "../engine";
import { localizeForViewer } from "../foundry/live/viewer";
import { notify } from "../foundry";

const shown = new WeakSet<Refusal>();

/** Shows a refusal once, however often it is caught, and translates its `message` for macros to read. */
export function showRefusal(refusal: Refusal): void {
  if (shown.has(refusal)) return;
  shown.add(refusal);
  refusal.message = localizeForViewer(refusal.text);
  notify("warn", refusal.message);
}

/** Refuses an update that Foundry would silently round or clamp. The user is told, and the caller gets the error. */
export function checkUpdate({ system }: { system?: unknown }, update: object | undefined): void {
  const expanded: object = foundry.utils.expandObject(update ?? {});
  if (!isModel(system) || !("system" in expanded) || expanded.system?.constructor !== Object) return;
  try {
    system.shape.check(expanded.system, "system");
  } catch (error) {
    if (error instanceof Refusal) showRefusal(error);
    throw error;
  }
}

/** For work that nobody awaits, such as a click: a refusal is shown, and the result is undefined. */
export async function showingRefusals<T>(work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showRefusal(error);
    return undefined;
  }
}
