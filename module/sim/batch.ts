// Plays some of a forecast's fights. Every thread does it with this code.
import { WorldReader } from "../engine";
import type { Side } from "./encounter";
import { FightLog, type StoryLine } from "./fight-log";
import { isOut } from "./gm";
import { PlayedFight } from "./played-fight";
import { fightRandom } from "./random";
import { restore, roundsOver, type Snapshot } from "./snapshot";
import { type Counts, Tally } from "./tally";

/** All that decides how the fights of one forecast go. */
export interface Job {
  start: Snapshot;
  seed: number;
  first: Side | "either";
}

/** The indexes of some fights, from `from` up to but not including `to`. */
export interface Batch {
  from: number;
  to: number;
  /** The story of its last fight is wanted. */
  isTold?: boolean;
}

export interface BatchResult {
  counts: Counts;
  ms: number;
  story: StoryLine[];
}

/** Gives the function that plays batches of a job. */
export function batchPlayer({ start: snapshot, seed, first }: Job): (batch: Batch) => BatchResult {
  const start = restore(snapshot);
  const roundsBefore = roundsOver(new WorldReader(start.world).fight(start.fight));
  return ({ from, to, isTold }) => {
    let story: StoryLine[] = [];
    const [tally, began] = [new Tally(start.cast), performance.now()];
    for (let index = from; index < to; index++) {
      const log = isTold ? new FightLog() : undefined;
      const fight = new PlayedFight(start, fightRandom(seed, index), log);
      const end = fight.play(first);
      const cast = start.cast.map(({ uuid }) => ({ isOut: isOut(fight.world, uuid), hasActed: fight.acted.has(uuid) }));
      tally.add(index, { cast, ...end });
      if (log) story = log.story(roundsBefore + end.rounds);
    }
    return { counts: tally.counts, ms: performance.now() - began, story };
  };
}
