// Foundry sends the whole chat log to everyone who logs in, so a card's record is stored as small as it can be.
import { isEqual, omit } from "es-toolkit";
import { deflateSync, strFromU8, strToU8 } from "fflate";
import { valueAt } from "../engine";
import { COMMON_WORDS } from "./pack-dictionary";
import { changesOf, mapCards, mapEntries, type Plain } from "./record-parts";

// Browsers, workers and Node all have this, though the language's own types do not.
declare function btoa(bytes: string): string;

const dictionary = strToU8(COMMON_WORDS);

/**
 * A record as a message stores it: JSON in which `intent` and `state` can be read as they are, and the rest is deflated.
 * Nothing is stored twice. An entry that wrote what a run changed has that run's index in place of the list, the entry
 * that opened the card has no id, and a pulled card's text is left to its roll.
 */
export function packRecord({ intent, state, ...record }: Plain, rolls: readonly string[] = []): string {
  const shared = mapEntries(record, ({ id, changes, ...entry }, runs) => {
    const index = runs.findIndex((run) => isEqual(changesOf(run), changes));
    return { id: id === valueAt(intent, "id") ? undefined : id, ...entry, changes: index < 0 ? changes : index };
  });
  const rest = mapCards(shared, rolls, (card, textOnRoll) =>
    textOnRoll && card.text === textOnRoll ? omit(card, ["text"]) : card,
  );
  const packed = deflateSync(strToU8(JSON.stringify(rest)), { level: 9, dictionary });
  return JSON.stringify({ intent, state, packed: btoa(strFromU8(packed, true)) });
}
