import { isEqual } from "es-toolkit";
import { type Entity, valueAt } from "../engine";
import { byPlace, type Exchange, type RecordedRun } from "./exchange";
import type { MessageIndex } from "./message-index";

const changesTo = (runs: RecordedRun[], { uuid }: Entity, path: string) =>
  runs.flatMap(({ changes }) => changes).filter((change) => change.uuid === uuid && change.path.startsWith(path));

/**
 * Gives a test of whether a field, or anything inside it, has changed since an exchange. An edit by hand leaves no
 * record, so it shows only where it has replaced a value that the exchange wrote.
 */
export function changedSince(index: MessageIndex, { intent, runs }: Exchange) {
  const end = runs.at(-1) ?? { at: 0, order: 0 };
  return (entity: Entity, path: string): boolean => {
    const own = changesTo(runs, entity, path).filter((change) => "after" in change);
    const written = new Map(own.map((change) => [change.path, change.after]));
    if ([...written].some(([field, value]) => !isEqual(valueAt(entity, field), value))) return true;
    const others = index.thatUse(entity.uuid, end.at).filter(({ exchange }) => exchange.intent.id !== intent.id);
    const later = others.flatMap(({ exchange }) => exchange.runs).filter((run) => byPlace(run, end) > 0);
    return changesTo(later, entity, path).length > 0;
  };
}
