import { isRecord, leaves } from "../../engine";
import type { Plain, Step } from "./steps";
import { stepsAfter } from "./upgrade";

export const asRecord = (value: unknown): Plain => (isRecord(value) ? value : {});
export const recordsIn = (list: unknown): Plain[] => (Array.isArray(list) ? list.filter(isRecord) : []);

/** A recorded value is upgraded as its document is, by wrapping it in a `system` that holds nothing else. */
function upgradeChange(change: Plain, step: Step): Plain[] {
  const [root, ...keys] = String(change.path).split(".");
  const holder = String(change.uuid).split(".").at(-2);
  if (root !== "system" || (holder !== "Actor" && holder !== "Combat" && holder !== "Combatant")) return [change];
  const upgraded = (value: unknown) => {
    const system = keys.reduceRight((inner, key) => ({ [key]: inner }), value);
    if (isRecord(system)) step[holder]?.(system);
    return new Map(leaves(system, root));
  };
  const before = upgraded(change.before);
  return [...upgraded(change.after)].map(([path, after]) => ({ ...change, path, before: before.get(path), after }));
}

function upgradeRecord(record: Plain, step: Step): void {
  const changes = (list: unknown) => recordsIn(list).flatMap((change) => upgradeChange(change, step));
  const entries = recordsIn(record.entries);
  const kept = recordsIn(Object.values(asRecord(asRecord(record.inputs).kept)));
  for (const each of [...entries, ...kept]) each.changes = changes(each.changes);
  record.effects = changes(record.effects);

  const offers = [record, ...kept].flatMap(({ lines }) => recordsIn(lines)).filter(({ type }) => type === "offer");
  const intents = recordsIn([record.intent, ...entries.flatMap(({ next }) => next), ...offers]);
  for (const intent of intents) step.intent?.(intent);
  if (isRecord(record.rulings)) step.rulings?.(record.rulings);
  step.exchange?.(record);
}

/** JSON that cannot be read is kept as it is. No card was ever drawn from it. */
function rewritten(json: unknown, change: (value: Plain) => void): unknown {
  let value: unknown;
  try {
    value = JSON.parse(String(json));
  } catch {
    return json;
  }
  if (isRecord(value)) change(value);
  return JSON.stringify(value);
}

/** The `system` of one of our chat messages, up to date. */
export function upgradedMessage(system: Plain, steps: readonly Step[]): Plain {
  const next: Plain = { ...system, format: steps.length + 1 };
  for (const step of stepsAfter(system.format, steps)) {
    if ("record" in next) next.record = rewritten(next.record, (record) => upgradeRecord(record, step));
    if ("intent" in next) next.intent = rewritten(next.intent, (intent) => step.intent?.(intent));
  }
  return next;
}
