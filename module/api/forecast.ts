// The API's call for a forecast. It loads on demand.
import { isPlainObject } from "es-toolkit";
import { openForecast } from "../applications/forecast";
import { read, type Subject } from "../applications/forecast/subject";
import { pool, WORKERS } from "../applications/forecast/web-threads";
import { checkArguments, checkedFlag } from "../engine";
import { translate } from "../foundry";
import { viewerOf } from "../foundry/live/viewer";
import { requireGM } from "../referee/permissions";
import type { Encounter } from "../sim/encounter";
import { checkedForForecast, type ForecastOptions } from "../sim/options";
import { playFights } from "../sim/play-fights";
import type { Forecast, Tally } from "../sim/tally";
import { combatIn } from "./combat-argument";

export type Options = ForecastOptions & { prompt?: boolean };

function subjectOf(given: Combat | Encounter | string | undefined): Subject {
  const isEncounter = (value: unknown): value is Encounter => isPlainObject(value);
  if (!isEncounter(given)) return combatIn(given);
  return { name: translate("PNP.Forecast.FromMacro"), encounter: () => Promise.resolve(given) };
}

export async function forecast(given?: Combat | Encounter | string, options: Options = {}): Promise<Forecast | void> {
  requireGM(viewerOf());
  checkArguments("options", options);
  const { prompt, ...rest } = options;
  const { seed, first, onProgress, workers = WORKERS, ...sharing } = checkedForForecast(rest);
  const subject = subjectOf(given);
  const { snapshot: start } = await read(subject);
  if (checkedFlag("prompt", prompt)) return openForecast(subject);
  const report = onProgress && ((soFar: Tally) => onProgress(soFar.forecast()));
  return (await playFights({ start, seed, first }, { ...sharing, pool, workers, onProgress: report })).forecast();
}
