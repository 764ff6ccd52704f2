import type { Rulings } from "../engine/entities";
import type { Encounter, Side } from "./encounter";
import { withEnglishRefusals } from "./english";
import { FightLog } from "./fight-log";
import { nodeThreads } from "./node-threads";
import { checkedForFight, checkedForForecast, type FightOptions, type ForecastOptions } from "./options";
import { playFights } from "./play-fights";
import { PlayedFight } from "./played-fight";
import { fightRandom } from "./random";
import { setUp } from "./set-up";
import { snapshotOf } from "./snapshot";
import type { Forecast, Tally } from "./tally";
import { withTextRead } from "./text-actors";

async function setUpInEnglish(encounter: Encounter) {
  const load = async (rulings: Rulings) => (await import("../games/character-text/english")).englishVocabulary(rulings);
  return setUp(await withTextRead(encounter, load));
}

/** Plays an encounter many times, with everyone played by their tactic, and says how it tends to go. */
export async function forecast(encounter: Encounter, options: ForecastOptions = {}): Promise<Forecast> {
  const { seed, first, onProgress, ...sharing } = withEnglishRefusals(undefined, () => checkedForForecast(options));
  const job = { start: snapshotOf(await setUpInEnglish(encounter)), seed, first };
  const report = onProgress && ((soFar: Tally) => onProgress(soFar.forecast()));
  const pool = sharing.workers === 0 ? undefined : await nodeThreads();
  return (await playFights(job, { ...sharing, pool, onProgress: report })).forecast();
}

/** Plays one of a forecast's fights, and tells it in English, with a line for each action. */
export async function playFight(
  encounter: Encounter,
  options: FightOptions = {},
): Promise<{ winner: Side | null; rounds: number; log: string[] }> {
  const { seed, index, first } = withEnglishRefusals(undefined, () => checkedForFight(options));
  const log = new FightLog();
  const fight = new PlayedFight(await setUpInEnglish(encounter), fightRandom(seed, index), log);
  const { winner, rounds } = fight.play(first);
  return { winner, rounds, log: log.lines(fight.world, rounds) };
}
