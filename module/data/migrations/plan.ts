import { chunk } from "es-toolkit";
import { asList, isRecord } from "../../engine";
import { SYSTEM_ID } from "../../foundry/system";
import { upgradedMessage } from "./messages";
import { asRecord, recordsIn } from "./plain";
import type { Plain, Step } from "./steps";
import { stepsAfter, SYSTEM_HOLDERS, upgradeSystem } from "./upgrade";

export const WORLD_DOCUMENTS = ["Actor", "Item", "Scene", "Combat", "JournalEntry", "ChatMessage"] as const;
export type WorldDocument = (typeof WORLD_DOCUMENTS)[number];

/** Updates to sibling documents. Each replaces the top-level keys that it names, and carries its own format. */
export interface Batch {
  name: WorldDocument | "Token" | "Combatant" | "JournalEntryPage";
  /** The uuid of the document that holds them. */
  parent?: string;
  updates: Plain[];
}

const CHILDREN: Partial<Record<Batch["name"], { name: Batch["name"]; field: string }>> = {
  Actor: { name: "Item", field: "items" },
  Scene: { name: "Token", field: "tokens" },
  Combat: { name: "Combatant", field: "combatants" },
  JournalEntry: { name: "JournalEntryPage", field: "pages" },
};

const BATCH_SIZE = 50;

/** A module's subtypes have a dot in their names, and their own idea of a format. */
function ourSystem({ type, system }: Plain): Plain | undefined {
  return !String(type).includes(".") && isRecord(system) && typeof system.format === "number" ? system : undefined;
}

/** A token's differences from its actor are partial, so their format is a flag on the token. */
function tokenUpdate(token: Plain, steps: readonly Step[]): Plain | undefined {
  const flags = asRecord(token.flags);
  const own = asRecord(flags[SYSTEM_ID]);
  const due = stepsAfter(own.format ?? 1, steps);
  if (!due.length) return undefined;
  const stamped = { flags: { ...flags, [SYSTEM_ID]: { ...own, format: steps.length + 1 } } };
  if (!isRecord(token.delta)) return stamped;
  const before = JSON.stringify(token.delta);
  const { system, items } = token.delta;
  if (isRecord(system)) {
    // A whole `system`, copied in by a macro, would go on hiding its actor's format.
    delete system.format;
    for (const step of due) step.Actor?.(system);
  }
  for (const item of recordsIn(items)) upgradeSystem(ourSystem(item) ?? {}, "Item", String(item.type), steps);
  // Replacing a token's differences can leave its actor stale until a reload, so it is done only when they change.
  // An item that Foundry upgraded as it loaded looks unchanged, and must be saved all the same.
  if (JSON.stringify(token.delta) === before && !recordsIn(items).some(ourSystem)) return stamped;
  return { ...stamped, delta: { ...token.delta, _id: token.delta._id ?? token._id } };
}

/** Foundry upgrades a document as it loads it, so one that looks current may not be saved yet, and is written too. */
function updateOf(name: Batch["name"], source: Plain, steps: readonly Step[]): Plain | undefined {
  if (name === "Token") return tokenUpdate(source, steps);
  const system = ourSystem(source);
  if (!system || Number(system.format) > steps.length + 1) return undefined;
  const holder = SYSTEM_HOLDERS.find((each) => each === name);
  if (!holder) {
    const rolls = asList(source.rolls).map(String);
    return stepsAfter(system.format, steps).length ? { system: upgradedMessage(system, steps, rolls) } : undefined;
  }
  upgradeSystem(system, holder, String(source.type), steps);
  return { system };
}

/** The writes that bring documents and all that they hold up to date, and the uuids of any on which a step threw. */
export function planMigration(
  name: Batch["name"],
  sources: readonly Plain[],
  steps: readonly Step[],
  parent?: string,
): { batches: Batch[]; failed: string[] } {
  const uuidOf = ({ _id }: Plain) => [parent ?? [], name, String(_id)].flat().join(".");
  const failed: string[] = [];
  const updates = sources.flatMap((source) => {
    try {
      const update = updateOf(name, structuredClone(source), steps);
      return update ? { _id: source._id, ...update } : [];
    } catch (error) {
      console.error(uuidOf(source), error);
      failed.push(uuidOf(source));
      return [];
    }
  });
  const batches: Batch[] = chunk(updates, BATCH_SIZE).map((some) => ({ name, parent, updates: some }));

  const child = CHILDREN[name];
  if (!child) return { batches, failed };
  for (const source of sources) {
    const inner = planMigration(child.name, recordsIn(source[child.field]), steps, uuidOf(source));
    batches.push(...inner.batches);
    failed.push(...inner.failed);
  }
  return { batches, failed };
}

/** The stored rulings, up to date. They store their own format, in case the world's own format is never written. */
export function upgradedRulings(stored: unknown, worldFormat: number, steps: readonly Step[]): Plain {
  const { format, ...rulings } = structuredClone(asRecord(stored));
  for (const step of stepsAfter(Math.max(Number(format ?? 1), worldFormat), steps)) step.rulings?.(rulings);
  return { ...rulings, format: steps.length + 1 };
}
