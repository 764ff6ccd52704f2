// The threads that forecasts share. They outlast a forecast for a while, since a new thread's code is slow at first.
import type { Batch, BatchResult, Job } from "./batch";
import type { FromThread, ToThread } from "./serve";

/** A Web Worker, or one of Node's. */
export interface Thread {
  post(message: ToThread): void;
  stop(): void;
}

/** Starts a thread that runs `serve`, and never keeps a process alive. It calls `onEnd` if it fails, or may throw. */
export type StartThread = (onMessage: (message: FromThread) => void, onEnd: () => void) => Thread;

/** How many jobs a thread remembers. */
const SLOTS = 6;

/** How long a thread may take to start, be kept with nothing to do, and go on with fights that nobody waits for. */
const [START_MS, IDLE_MS, ABANDONED_MS] = [20_000, 30_000, 500];

/** A timer that does not keep Node running. It gives the function that cancels it. */
function later(work: () => void, ms: number): () => void {
  const timer = setTimeout(work, ms);
  // In Node a timer is an object, and in a browser it is a number.
  (Object(timer) as { unref?(): void }).unref?.();
  return () => clearTimeout(timer);
}

export class PooledThread {
  /** Resolves once the thread can play, or has failed to start. */
  readonly started: Promise<unknown>;
  isEnded = false;
  #thread: Thread | undefined;
  /** One for each message that the thread still owes, in order. They are given undefined if it ends first. */
  readonly #awaited: ((result: BatchResult | undefined) => void)[] = [];
  readonly #jobs: Job[] = [];
  #jobsSent = 0;
  #users = 0;
  #isReady = false;
  #cancelTimer = () => {};

  constructor(start: StartThread) {
    this.started = new Promise((resolve) => this.#awaited.push(resolve));
    this.#setTimer();
    try {
      this.#thread = start((message) => this.#receive(message), this.end);
    } catch {
      this.end();
    }
  }

  /** Keeps the thread until the function that it gives is called. */
  hold(): () => void {
    const change = (by: number) => {
      this.#users += by;
      if (this.#isReady) this.#setTimer();
    };
    change(1);
    return () => change(-1);
  }

  /** Gives undefined if the thread ends before it has played the batch. */
  play(job: Job, batch: Batch): Promise<BatchResult | undefined> {
    if (this.isEnded) return Promise.resolve(undefined);
    const known = this.#jobs.indexOf(job);
    const slot = known < 0 ? this.#jobsSent++ % SLOTS : known;
    this.#jobs[slot] = job;
    return new Promise((resolve) => {
      this.#awaited.push(resolve);
      try {
        this.#thread?.post({ slot, job: known < 0 ? job : undefined, batch });
      } catch {
        this.end();
      }
    });
  }

  readonly end = (): void => {
    if (this.isEnded) return;
    this.isEnded = true;
    this.#cancelTimer();
    this.#thread?.stop();
    for (const resolve of this.#awaited.splice(0)) resolve(undefined);
  };

  #receive(message: FromThread): void {
    this.#isReady = true;
    this.#awaited.shift()?.(message === "ready" ? undefined : message);
    this.#setTimer();
  }

  #setTimer(): void {
    this.#cancelTimer();
    if (this.isEnded || (this.#isReady && this.#users)) return;
    this.#cancelTimer = later(this.end, !this.#isReady ? START_MS : this.#awaited.length ? ABANDONED_MS : IDLE_MS);
  }
}

export class ThreadPool {
  #threads: PooledThread[] = [];

  constructor(
    private readonly start: StartThread,
    /** How many threads can run at once here. */
    readonly cores: number,
  ) {}

  get running(): number {
    return this.#threads.filter(({ isEnded }) => !isEnded).length;
  }

  /** Gives that many threads, and starts those that it lacks. Forecasts that run at the same time take turns on them. */
  threads(count: number): PooledThread[] {
    this.#threads = this.#threads.filter(({ isEnded }) => !isEnded);
    while (this.#threads.length < count) this.#threads.push(new PooledThread(this.start));
    return this.#threads.slice(0, count);
  }
}
