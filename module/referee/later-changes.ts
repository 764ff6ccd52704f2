import { byPlace, type Exchange } from "./exchange";
import type { MessageIndex } from "./message-index";

/** Gives a test of whether a card that came after `exchange` has changed a field of a document, or anything inside it. */
export function changedSince(index: MessageIndex, { intent, runs }: Exchange) {
  const end = runs.at(-1) ?? { at: 0, order: 0 };
  return ({ uuid }: { uuid: string }, path: string): boolean =>
    index
      .thatUse(uuid, end.at)
      .flatMap(({ exchange }) => (exchange.intent.id === intent.id ? [] : exchange.runs))
      .filter((run) => byPlace(run, end) > 0)
      .some(({ changes }) => changes.some((change) => change.uuid === uuid && change.path.startsWith(path)));
}
