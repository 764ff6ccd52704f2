// Foundry sends the whole chat log to everyone who logs in, so a card's record is stored as small as it can be.
import { isEqual, mapValues, omit } from "es-toolkit";
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import * as v from "valibot";
import { asList, cardSchema, isRecord, parseJson, valueAt } from "../engine";
import { type Exchange, exchangeSchema } from "./exchange";
import { COMMON_WORDS } from "./pack-dictionary";

// Browsers, workers and Node all have these two, though the language's own types do not.
declare function btoa(bytes: string): string;
declare function atob(base64: string): string;

type Plain = Record<string, unknown>;

const dictionary = strToU8(COMMON_WORDS);
const pullRoll = v.object({ options: v.object({ card: cardSchema }) });

/** Changes each pulled card in some data. `textOnRoll` is the text that the same card has in `message.rolls`. */
function mapCards(
  data: unknown,
  rolls: readonly string[],
  change: (card: Plain, textOnRoll?: string) => Plain,
): unknown {
  const cards = rolls.flatMap((json) => (json.includes('"text"') && parseJson(pullRoll, json)?.options.card) || []);
  if (!cards.some(({ text }) => text)) return data;
  const visit = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(visit);
    if (!isRecord(value)) return value;
    if (!("combat" in value && "image" in value)) return mapValues(value, visit);
    return change(value, cards.find((card) => isEqual(omit(card, ["text"]), omit(value, ["text"])))?.text);
  };
  return visit(data);
}

const changesOf = (run: unknown): unknown => valueAt(run, "changes");

function mapEntries(record: Plain, change: (entry: Plain, runs: unknown[]) => Plain): Plain {
  const runs = asList(record.runs);
  return { ...record, entries: asList(record.entries).map((entry) => (isRecord(entry) ? change(entry, runs) : entry)) };
}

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
