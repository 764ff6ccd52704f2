// The parts of a record that packing shortens and unpacking restores.
import { isEqual, mapValues, omit } from "es-toolkit";
import * as v from "valibot";
import { asList, cardSchema, isRecord, parseJson, valueAt } from "../engine";

export type Plain = Record<string, unknown>;

const pullRoll = v.object({ options: v.object({ card: cardSchema }) });

/** Changes each pulled card in some data. `textOnRoll` is the text that the same card has in `message.rolls`. */
export function mapCards(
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

export const changesOf = (run: unknown): unknown => valueAt(run, "changes");

export function mapEntries(record: Plain, change: (entry: Plain, runs: unknown[]) => Plain): Plain {
  const runs = asList(record.runs);
  return { ...record, entries: asList(record.entries).map((entry) => (isRecord(entry) ? change(entry, runs) : entry)) };
}
