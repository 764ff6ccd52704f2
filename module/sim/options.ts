// What `forecast` and `playFight` can be told, and how it is checked.
import { checkArguments, checkedChoice } from "../engine/input";
import { wholeNumber, wrongKind } from "../engine/refusal";
import { type Side, SIDES } from "./encounter";
import { checkKeys } from "./inline-data";
import { MAX_SEED } from "./random";
import type { Forecast } from "./tally";

export const MAX_FIGHTS = 1_000_000;
const MAX_WORKERS = 256;

export interface FightOptions {
  /** The default is 1. */
  seed?: number;
  /** Which fight of the forecast with that seed it is. The default is 0, the first. */
  index?: number;
  /** The side that acts first in a free dice-pool round. The default, "either", tosses a coin each round. */
  first?: Side | "either";
}

export interface ForecastOptions extends Omit<FightOptions, "index"> {
  /** The default is 2,000. */
  fights?: number;
  /**
   * How many threads play while the calling one waits. With 0, it plays every fight itself. The default is all cores,
   * where that pays. It never changes the figures.
   */
  workers?: number;
  /** An AbortSignal. Once it is aborted, the forecast rejects with its reason. */
  signal?: { readonly aborted: boolean; readonly reason?: unknown };
  /** It is given the figures so far, about 20 times a second and at the end. */
  onProgress?: (soFar: Forecast) => void;
}

const checkedCommon = ({ seed = 1, first = "either" }: FightOptions) => ({
  seed: wholeNumber("seed", seed, 0, MAX_SEED),
  first: checkedChoice("first", first, [...SIDES, "either"]),
});

export function checkedForForecast(options: ForecastOptions) {
  checkKeys("options", options, ["fights", "seed", "first", "workers", "signal", "onProgress"]);
  const { fights = 2000, workers, signal, onProgress } = options;
  if (workers !== undefined) wholeNumber("workers", workers, 0, MAX_WORKERS);
  if (signal !== undefined) checkArguments("signal", signal);
  if (onProgress !== undefined && typeof onProgress !== "function")
    throw wrongKind("PNP.Tactic.Bad.NotFunction", "onProgress", onProgress);
  wholeNumber("fights", fights, 1, MAX_FIGHTS);
  return { ...checkedCommon(options), fights, workers, signal, onProgress };
}

export function checkedForFight(options: FightOptions) {
  checkKeys("options", options, ["seed", "index", "first"]);
  return { ...checkedCommon(options), index: wholeNumber("index", options.index ?? 0, 0, MAX_FIGHTS - 1) };
}
