import { type Plain, type Step, STEPS } from "./steps";

export const SYSTEM_HOLDERS = ["Actor", "Item", "Combat", "Combatant", "JournalEntryPage"] as const;
type SystemHolder = (typeof SYSTEM_HOLDERS)[number];

/** The steps that data of a format has yet to take. None if it is current or newer, or does not say. */
export function stepsAfter(format: unknown, steps: readonly Step[]): readonly Step[] {
  return typeof format === "number" ? steps.slice(Math.max(0, format - 1)) : [];
}

/** Brings a document's `system` up to date, in place. If a step throws, it is left as it was. */
export function upgradeSystem(system: Plain, holder: SystemHolder, type: string, steps = STEPS): void {
  const due = stepsAfter(system.format, steps);
  if (!due.length) return;
  const next = structuredClone(system);
  for (const step of due) step[holder]?.(next, type);
  for (const key of Object.keys(system)) delete system[key];
  Object.assign(system, next, { format: steps.length + 1 });
}
