import { checkArguments, checkedChoice } from "../engine/input";
import { wholeNumber, wrongKind } from "../engine/refusal";
import { checkKeys, type Encounter, type Side, SIDES } from "./encounter";
import { withEnglishRefusals } from "./english";
import { FightLog } from "./fight-log";
import { isOut } from "./gm";
import { PlayedFight } from "./played-fight";
import { fightRandom, MAX_SEED } from "./random";
import { setUp } from "./set-up";
import { type Forecast, Tally } from "./tally";

export const MAX_FIGHTS = 1_000_000;
const MAX_WORKERS = 256;

/** The thread is given up this often, so that a signal can arrive and a page can draw. */
const SLICE_MS = 50;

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
  /** The most threads to use besides the calling one. It never changes the figures. */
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

function checkedForForecast(options: ForecastOptions) {
  checkKeys("options", options, ["fights", "seed", "first", "workers", "signal", "onProgress"]);
  const { fights = 2000, workers = 0, signal, onProgress } = options;
  wholeNumber("workers", workers, 0, MAX_WORKERS);
  if (signal !== undefined) checkArguments("signal", signal);
  if (onProgress !== undefined && typeof onProgress !== "function")
    throw wrongKind("PNP.Tactic.Bad.NotFunction", "onProgress", onProgress);
  return { ...checkedCommon(options), fights: wholeNumber("fights", fights, 1, MAX_FIGHTS), signal, onProgress };
}

function checkedForFight(options: FightOptions) {
  checkKeys("options", options, ["seed", "index", "first"]);
  return { ...checkedCommon(options), index: wholeNumber("index", options.index ?? 0, 0, MAX_FIGHTS - 1) };
}

/** Plays an encounter many times, with everyone played by their tactic, and says how it tends to go. */
export async function forecast(encounter: Encounter, options: ForecastOptions = {}): Promise<Forecast> {
  const { fights, seed, first, signal, onProgress } = withEnglishRefusals(undefined, () => checkedForForecast(options));
  const start = await setUp(encounter);
  const tally = new Tally(start.cast);
  let sliceEnd = Date.now() + SLICE_MS;
  for (let index = 0; index < fights; index++) {
    if (index && Date.now() > sliceEnd) {
      onProgress?.(tally.forecast());
      await new Promise((resolve) => setTimeout(resolve));
      sliceEnd = Date.now() + SLICE_MS;
    }
    if (signal?.aborted) throw signal.reason;
    const fight = new PlayedFight(start, fightRandom(seed, index));
    const end = fight.play(first);
    const cast = start.cast.map(({ uuid }) => ({ isOut: isOut(fight.world, uuid), hasActed: fight.acted.has(uuid) }));
    tally.add({ ...end, cast });
  }
  onProgress?.(tally.forecast());
  return tally.forecast();
}

/** Plays one of a forecast's fights, and tells it in English, with a line for each action. */
export async function playFight(
  encounter: Encounter,
  options: FightOptions = {},
): Promise<{ winner: Side | null; rounds: number; log: string[] }> {
  const { seed, index, first } = withEnglishRefusals(undefined, () => checkedForFight(options));
  const log = new FightLog();
  const fight = new PlayedFight(await setUp(encounter), fightRandom(seed, index), log);
  const { winner, rounds } = fight.play(first);
  return { winner, rounds, log: log.lines(fight.world, rounds) };
}
