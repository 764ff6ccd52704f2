// Reads the records that pack.ts writes. Chat is read at start-up, so this is kept apart from the code that deflates.
import { inflateSync, strFromU8, strToU8 } from "fflate";
import * as v from "valibot";
import { isRecord, valueAt } from "../engine";
import { type Exchange, exchangeSchema } from "./exchange";
import { COMMON_WORDS } from "./pack-dictionary";
import { changesOf, mapCards, mapEntries, type Plain } from "./record-parts";

// Browsers, workers and Node all have this, though the language's own types do not.
declare function atob(base64: string): string;

const dictionary = strToU8(COMMON_WORDS);

/** A stored record as plain data, with its cards' texts still left out. Undefined if it is damaged. */
export function unpackRecord(json: string): Plain | undefined {
  try {
    const stored: unknown = JSON.parse(json);
    if (!isRecord(stored)) return undefined;
    const { packed, ...readable } = stored;
    // Format 1 did not pack its records.
    if (typeof packed !== "string") return stored;
    const rest: unknown = JSON.parse(strFromU8(inflateSync(strToU8(atob(packed), true), { dictionary })));
    if (!isRecord(rest)) return undefined;
    return mapEntries({ ...rest, ...readable }, ({ id = valueAt(stored, "intent.id"), changes, ...entry }, runs) => {
      return { id, ...entry, changes: typeof changes === "number" ? changesOf(runs[changes]) : changes };
    });
  } catch {
    return undefined;
  }
}

/** The exchange in an unpacked record, given its message's rolls. Undefined if it is damaged or forged. */
export function exchangeFrom(record: Plain | undefined, rolls: readonly string[] = []): Exchange | undefined {
  const whole = mapCards(record, rolls, (card, text) => ({ text, ...card }));
  const result = v.safeParse(exchangeSchema, whole, { abortEarly: true });
  return result.success ? result.output : undefined;
}
