// Shares the fights of a forecast among threads. Each fight has its own seed, so who plays it changes nothing.
import { clamp, once } from "es-toolkit";
import { customTactic } from "../games/custom-tactics";
import { type Batch, batchPlayer, type BatchResult, type Job } from "./batch";
import type { StoryLine } from "./fight-log";
import { Tally } from "./tally";
import type { PooledThread, ThreadPool } from "./thread-pool";

/** How long a worker's batch should take, and how long the calling thread plays before it lets a page draw. */
const [BATCH_MS, SLICE_MS] = [40, 25];
const PROGRESS_MS = 50;

/** Each new thread repays its start only if this much work is left for it. The first fights are too slow to judge that by. */
const [WORTH_THREAD_MS, WARM_UP_MS] = [750, 200];

export interface Sharing {
  fights: number;
  /** With none, every fight is played on the calling thread. */
  pool?: ThreadPool | undefined;
  /** How many threads play while the calling one waits. With no number it plays too, and is helped if that pays. */
  workers?: number | undefined;
  signal?: { readonly aborted: boolean; readonly reason?: unknown } | undefined;
  /** It is given the same tally each time, about 20 times a second and at the end. */
  onProgress?: ((soFar: Tally) => void) | undefined;
}

/** A module's tactic is a function, which cannot be sent to another thread. */
function canBeSent({ start: { entities } }: Job): boolean {
  return !entities.some((entity) => entity.kind !== "fight" && customTactic(entity.system.tactic));
}

/** The size of the next batch, for it to take `wanted` milliseconds. It grows gently, as one fight can be very short. */
const nextSize = ({ from, to }: Batch, { ms }: BatchResult, wanted: number): number =>
  clamp(Math.round(((to - from) * wanted) / (ms || 1)), 1, 4 * (to - from));

class SharedFights {
  readonly #tally: Tally;
  /** The fights that nobody has begun. */
  readonly #left: Batch[];
  /** The threads that have been given work, each with the function that lets it go. */
  readonly #held = new Map<PooledThread, () => void>();
  readonly #playHere = once(() => batchPlayer(this.job));
  /** Each thread has two lanes, so that its next batch is waiting when it finishes one. */
  #lanes = 0;
  #sliceSize = 1;
  #isOver = false;
  #wake = () => {};

  constructor(
    private readonly job: Job,
    private readonly sharing: Sharing,
  ) {
    this.#tally = new Tally(job.start.cast);
    this.#left = [{ from: 0, to: sharing.fights }];
  }

  async play(): Promise<Tally> {
    try {
      return await this.#coordinate();
    } finally {
      this.#isOver = true;
      for (const release of this.#held.values()) release();
    }
  }

  async #coordinate(): Promise<Tally> {
    const { fights, workers, signal, onProgress } = this.sharing;
    const pool = canBeSent(this.job) ? this.sharing.pool : undefined;
    const use = (count: number) => this.#use(pool, Math.min(count, workers ?? (pool?.cores ?? 1) - 1, fights));
    const began = performance.now();
    let reported = { at: -Infinity, fights: 0 };
    for (;;) {
      if (signal?.aborted) throw signal.reason;
      use(workers ?? pool?.running ?? 0);
      // If every thread has failed, this one plays what they have left.
      const msLeft = workers === undefined || !this.#lanes ? this.#playSlice() : undefined;
      if (msLeft && performance.now() - began > WARM_UP_MS) use(Math.floor(msLeft / WORTH_THREAD_MS));
      if (this.#tally.fights === fights) break;
      if (this.#tally.fights > reported.fights && performance.now() - reported.at >= PROGRESS_MS) {
        onProgress?.(this.#tally);
        reported = { at: performance.now(), fights: this.#tally.fights };
      }
      await this.#pause(msLeft === undefined ? PROGRESS_MS : 0);
    }
    onProgress?.(this.#tally);
    return this.#tally;
  }

  /** This timer is what keeps Node running while the threads work. */
  #pause(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  /** Plays a few fights on this thread, and says how long the rest would take it. Undefined if none was left to begin. */
  #playSlice(): number | undefined {
    const batch = this.#take(this.#sliceSize);
    if (!batch) return undefined;
    const result = this.#playHere()(batch);
    this.#tally.merge(result.counts);
    this.#sliceSize = nextSize(batch, result, SLICE_MS);
    return (result.ms / (batch.to - batch.from)) * (this.sharing.fights - this.#tally.fights);
  }

  /** Once a thread has failed, no more are started, since they would fail too. */
  #use(pool: ThreadPool | undefined, count: number): void {
    if (!pool || count <= this.#held.size || [...this.#held.keys()].some(({ isEnded }) => isEnded)) return;
    for (const thread of pool.threads(count).filter((each) => !this.#held.has(each))) {
      this.#held.set(thread, thread.hold());
      void this.#feed(thread);
      void this.#feed(thread);
    }
  }

  async #feed(thread: PooledThread): Promise<void> {
    this.#lanes++;
    await thread.started;
    for (let size = 1, batch; (batch = this.#take(size));) {
      const result = await thread.play(this.job, batch);
      if (!result) {
        this.#left.unshift(batch);
        break;
      }
      const isFirst = !this.#tally.fights;
      this.#tally.merge(result.counts);
      if (isFirst || this.#tally.fights === this.sharing.fights) this.#wake();
      size = nextSize(batch, result, BATCH_MS);
    }
    if (!--this.#lanes) this.#wake();
  }

  /** Batches shrink towards the end, so that the threads finish together. */
  #take(wanted: number): Batch | undefined {
    const [next] = this.#left;
    if (!next || this.#isOver || this.sharing.signal?.aborted) return undefined;
    const { from } = next;
    next.from += Math.min(wanted, Math.ceil((next.to - from) / (this.#lanes + 1)));
    if (next.from === next.to) this.#left.shift();
    return { from, to: next.from };
  }
}

/** Plays the first `fights` of a job. Once the signal is aborted, it rejects with its reason. */
export const playFights = (job: Job, sharing: Sharing): Promise<Tally> => new SharedFights(job, sharing).play();

/** Plays one fight of a job again, for its story. */
export async function tellFight(job: Job, index: number, pool?: ThreadPool): Promise<StoryLine[]> {
  const batch = { from: index, to: index + 1, isTold: true };
  const [thread] = canBeSent(job) ? (pool?.threads(1) ?? []) : [];
  const release = thread?.hold();
  await thread?.started;
  const result = await thread?.play(job, batch);
  release?.();
  return (result ?? batchPlayer(job)(batch)).story;
}
