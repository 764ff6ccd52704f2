// What a worker thread does, in Node and in a browser alike.
import "../games/schema";
import { type Batch, batchPlayer, type BatchResult, type Job } from "./batch";

/** A thread keeps each job in a numbered slot, so a job is sent only with the first of its batches. */
export interface ToThread {
  slot: number;
  job: Job | undefined;
  batch: Batch;
}

/** A thread says once that it is ready, and then answers each batch in order. */
export type FromThread = "ready" | BatchResult;

/** Gives the listener for the thread's messages. An error in a fight is left to end the thread. */
export function serve(reply: (message: FromThread) => void): (message: ToThread) => void {
  const players: ReturnType<typeof batchPlayer>[] = [];
  reply("ready");
  return ({ slot, job, batch }) => {
    const play = job ? (players[slot] = batchPlayer(job)) : players[slot];
    if (!play) throw new Error(`No job was sent for slot ${slot}.`);
    reply(play(batch));
  };
}
