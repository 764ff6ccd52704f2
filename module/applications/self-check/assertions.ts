import { delay, isEqual } from "es-toolkit";
import { isModel } from "../../data/model";
import { text, valueAt } from "../../engine";
import { localize } from "../../foundry";

/** The check cannot be made in this world. The message says why. */
export class Skipped extends Error {}

const TIMEOUT_MS = 15_000;
const POLL_MS = 25;

const asJson = (value: unknown): string => (JSON.stringify(value) ?? "undefined").slice(0, 300);

/** `what` is the expression that was read, so that a report means the same in any language. */
export function expect(what: string, actual: unknown, expected: unknown = true): void {
  if (isEqual(actual, expected)) return;
  const values = { what, actual: asJson(actual), expected: asJson(expected) };
  throw new Error(localize(text("PNP.SelfCheck.Differs", values)));
}

/** Waits for something that happens some time after a write, such as a marker or a redraw. */
export async function eventually(what: string, read: () => unknown, expected: unknown = true): Promise<void> {
  const deadline = Date.now() + TIMEOUT_MS;
  while (!isEqual(read(), expected) && Date.now() < deadline) await delay(POLL_MS);
  expect(what, read(), expected);
}

export function present<T>(what: string, value: T | null | undefined): T {
  if (value === null || value === undefined) throw new Error(localize(text("PNP.SelfCheck.Missing", { what })));
  return value;
}

/** A value of a document's `system`, as our code reads it. */
export function stored(document: { system?: unknown } | null | undefined, path: string): unknown {
  return isModel(document?.system) ? valueAt(document.system.stored, path) : undefined;
}

/** The type of a member of one of Foundry's objects, its own or inherited. */
export function typeAt(holder: unknown, key: string): string {
  return typeof (typeof holder === "object" && holder ? Reflect.get(holder, key) : undefined);
}
