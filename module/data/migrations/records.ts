import { mapValues } from "es-toolkit";
import { isRecord, leaves } from "../../engine";
import { unpackRecord } from "../../referee/unpack";
import { asRecord, type Plain, recordsIn } from "./plain";
import type { Step } from "./steps";
import { stepsAfter } from "./upgrade";

/** A recorded value is upgraded as its document is, by wrapping it in a `system` that holds nothing else. */
function upgradeValue(uuid: unknown, path: unknown, value: unknown, step: Step): [string, unknown][] {
  const [root, ...keys] = String(path).split(".");
  const holder = String(uuid).split(".").at(-2);
  const isHolder = holder === "Actor" || holder === "Combat" || holder === "Combatant";
  if (root === "items") for (const item of recordsIn(value)) step.Item?.(asRecord(item.system), String(item.type));
  if (root !== "system" || !isHolder) return [[String(path), value]];
  const system = keys.reduceRight((inner, key) => ({ [key]: inner }), value);
  if (isRecord(system)) step[holder]?.(system);
  return leaves(system, root);
}

/** Each slice of a long list is upgraded as if it were the whole list. */
function upgradeDifference(change: Plain, step: Step): Plain {
  const upgraded = (items: unknown) => upgradeValue(change.uuid, change.path, items, step)[0];
  const slices = (list: unknown) => recordsIn(list).map((slice) => ({ ...slice, items: upgraded(slice.items)?.[1] }));
  return { ...change, path: upgraded([])?.[0], removed: slices(change.removed), added: slices(change.added) };
}

function upgradeChange(change: Plain, step: Step): Plain[] {
  if ("added" in change) return [upgradeDifference(change, step)];
  const upgraded = (value: unknown) => upgradeValue(change.uuid, change.path, value, step);
  const before = new Map(upgraded(change.before));
  return upgraded(change.after).map(([path, after]) => ({ ...change, path, before: before.get(path), after }));
}

function upgradeReads(reads: unknown, step: Step): Plain {
  return mapValues(asRecord(reads), (values, uuid) =>
    Object.fromEntries(
      Object.entries(asRecord(values)).flatMap(([path, value]) => upgradeValue(uuid, path, value, step)),
    ),
  );
}

function upgradeRecord(record: Plain, step: Step): void {
  const changes = (list: unknown) => recordsIn(list).flatMap((change) => upgradeChange(change, step));
  const [entries, runs] = [recordsIn(record.entries), recordsIn(record.runs)];
  const kept = [record.inputs, record.start].flatMap((each) => recordsIn(Object.values(asRecord(asRecord(each).kept))));
  for (const each of [...entries, ...runs]) each.changes = changes(each.changes);
  // Only format 1 has these.
  if ("effects" in record) record.effects = changes(record.effects);
  for (const run of runs) run.reads = upgradeReads(run.reads, step);
  const group = asRecord(record.group);
  if ("unwritten" in group) group.unwritten = changes(group.unwritten);
  for (const { exchange } of [record.rewrites, group.cards].flatMap(recordsIn)) upgradeRecord(asRecord(exchange), step);

  const offers = [record, ...kept].flatMap(({ lines }) => recordsIn(lines)).filter(({ type }) => type === "offer");
  const intents = recordsIn([
    record.intent,
    group.playing,
    ...entries.flatMap(({ next }) => next),
    ...runs.map(({ amendment }) => amendment),
    ...offers,
  ]);
  for (const intent of intents) step.intent?.(intent);
  if (isRecord(record.rulings)) step.rulings?.(record.rulings);
  step.exchange?.(record);
}

/** The record in a chat message's `system`, unpacked and up to date. Undefined if it has none that can be read. */
export function upgradedRecord({ record: json, format }: Plain, steps: readonly Step[]): Plain | undefined {
  const record = typeof json === "string" ? unpackRecord(json) : undefined;
  if (!record || !isRecord(record.intent)) return undefined;
  for (const step of stepsAfter(format, steps)) upgradeRecord(record, step);
  return record;
}
