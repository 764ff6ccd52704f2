import { isEqual } from "es-toolkit";
import * as v from "valibot";
import type { Change, KeyOf, ListDifference, MutableFields } from "../engine";
import { asList, listDifference, reversedDifference, withDifference } from "../engine";

const field = { uuid: v.string(), path: v.string() };
const slices = v.array(v.object({ at: v.number(), items: v.array(v.unknown()) }));

export const storedChangesSchema = v.array(
  v.union([
    v.object({ ...field, before: v.unknown(), after: v.unknown() }),
    v.object({ ...field, removed: slices, added: slices }),
  ]),
);

/** A change as a card stores it. For a long list, it has only what was removed and what was added. */
export type StoredChange = v.InferOutput<typeof storedChangesSchema>[number];

/** Format 1 stored long lists whole. */
export const differenceOf = (change: StoredChange, keyOf: KeyOf): ListDifference =>
  "added" in change ? change : listDifference(asList(change.before), asList(change.after), keyOf);

export function toStored(change: Change, fields: MutableFields): StoredChange {
  const { uuid, path } = change;
  const keyOf = fields.keyOf(path);
  return keyOf ? { uuid, path, ...differenceOf(change, keyOf) } : change;
}

/** What a field holds after a change, given what it held before. */
export function valueAfter(change: StoredChange, before: unknown, fields: MutableFields): unknown {
  const keyOf = fields.keyOf(change.path);
  if (keyOf) return withDifference(asList(before), differenceOf(change, keyOf), keyOf);
  return "after" in change ? change.after : before;
}

/** What a field held before a change, given what it held after. */
export function valueBefore(change: StoredChange, after: unknown, fields: MutableFields): unknown {
  const keyOf = fields.keyOf(change.path);
  if (keyOf) return withDifference(asList(after), reversedDifference(differenceOf(change, keyOf)), keyOf);
  return "before" in change ? change.before : after;
}

/** Whether a field's value is the one before a change, the one after it, or neither. */
export function stageOf(change: StoredChange, value: unknown, fields: MutableFields): "before" | "after" | "other" {
  if (isEqual(value, "after" in change ? change.after : valueAfter(change, value, fields))) return "after";
  return isEqual(value, "before" in change ? change.before : valueBefore(change, value, fields)) ? "before" : "other";
}
