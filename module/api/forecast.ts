// The API's call for a forecast. It loads on demand.
import { isPlainObject } from "es-toolkit";
import { forecastSubject } from "../applications/encounters/to-forecast";
import { openForecast } from "../applications/forecast";
import { read, type Subject } from "../applications/forecast/subject";
import { pool, WORKERS } from "../applications/forecast/web-threads";
import { pageIn } from "../applications/saved-pages";
import { checkArguments, checkedFlag, Refusal } from "../engine";
import { isA, translate } from "../foundry";
import { viewerOf } from "../foundry/live/viewer";
import { requireGM } from "../referee/permissions";
import type { Encounter } from "../sim/encounter";
import { checkedForForecast, type ForecastOptions } from "../sim/options";
import { playFights } from "../sim/play-fights";
import type { Forecast, Tally } from "../sim/tally";
import { combatIn } from "./combat-argument";

export type Options = ForecastOptions & { prompt?: boolean };

/** A string is the id or uuid of a Combat, or the uuid of a saved encounter or of its journal entry. */
export type Forecastable = Combat | JournalEntry | JournalEntryPage | Encounter | string;

const isEncounter = (value: unknown): value is Encounter => isPlainObject(value);

async function subjectOf(given: unknown): Promise<Subject> {
  if (isEncounter(given)) return { name: translate("PNP.Forecast.FromMacro"), encounter: () => Promise.resolve(given) };
  const isJournalUuid = typeof given === "string" && /\bJournalEntry\./.test(given);
  const document: unknown = isJournalUuid ? await foundry.utils.fromUuid(given).catch(() => undefined) : given;
  const page = pageIn(document, "encounter");
  if (page) return forecastSubject(page);
  if (isJournalUuid || isA("JournalEntry", given) || given instanceof foundry.documents.JournalEntryPage)
    throw new Refusal("PNP.Forecast.NotSaved");
  return combatIn(given);
}

export async function forecast(given?: Forecastable, options: Options = {}): Promise<Forecast | void> {
  requireGM(viewerOf());
  checkArguments("options", options);
  const { prompt, ...rest } = options;
  const { seed, first, onProgress, workers = WORKERS, ...sharing } = checkedForForecast(rest);
  const subject = await subjectOf(given);
  const { snapshot: start } = await read(subject);
  if (checkedFlag("prompt", prompt)) return openForecast(subject);
  const report = onProgress && ((soFar: Tally) => onProgress(soFar.forecast()));
  return (await playFights({ start, seed, first }, { ...sharing, pool, workers, onProgress: report })).forecast();
}
