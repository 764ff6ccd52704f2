import { type MutableFields, text } from "../../engine";
import type { Exchange } from "../exchange";
import type { MessageIndex } from "../message-index";
import type { StoredChange } from "../stored-changes";
import type { Correction } from "./replayed-cards";

/**
 * A card of format 1 does not say what it read, and cannot take back its follow-ups. So when one is undone, this adds
 * the cards of that format which its follow-ups are on, and those that changed the same fields later.
 */
export function addOldDependents(undone: Correction["undone"], index: MessageIndex, fields: MutableFields): void {
  const groupOf = ({ uuid, path }: StoredChange) => `${uuid} ${fields.at(path)?.undoGroup ?? path}`;
  const laterWriters = ({ runs }: Exchange) =>
    runs.flatMap(({ at, changes }) =>
      changes.flatMap((change) =>
        index
          .thatUse(change.uuid, at)
          .filter(({ exchange }) =>
            exchange.runs.some((run) => run.at > at && run.changes.map(groupOf).includes(groupOf(change))),
          ),
      ),
    );
  for (const id of undone.keys()) {
    const old = index.get(id)?.exchange;
    for (const { exchange } of old?.start ? [...index.causedBy(id), ...laterWriters(old)] : []) {
      if (exchange.start && !undone.has(exchange.intent.id)) undone.set(exchange.intent.id, text("PNP.Card.TooOld"));
    }
  }
}
