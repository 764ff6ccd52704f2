/** How long a GM's window waits for the referee to answer a packet, before it takes the role over. */
const TIMEOUT_MS = { usual: 2000, slow: 8000 };

/**
 * The packets that the referee has yet to answer, as another GM's window sees them. Foundry does not say when one of a
 * user's windows closes, so silence is the only sign that the referee has gone.
 */
export class Standby {
  #timeout = TIMEOUT_MS.usual;
  #workTimer: ReturnType<typeof setTimeout> | undefined;
  readonly #unanswered = new Map<string, { serve: () => void; timer: ReturnType<typeof setTimeout> }>();

  constructor(private readonly takeOver: () => void) {}

  /** Takes over unless `key` is answered in time. `serve` is what this window does if it becomes the referee. */
  expect(key: string, serve: () => void): void {
    if (this.#unanswered.has(key)) return;
    this.#unanswered.set(key, { serve, timer: setTimeout(this.takeOver, this.#timeout) });
  }

  /** Takes over if some work is still undone when even a slow referee would have done it. */
  expectWork(isUndone: () => boolean): void {
    clearTimeout(this.#workTimer);
    this.#workTimer = setTimeout(() => isUndone() && this.takeOver(), TIMEOUT_MS.slow);
  }

  answered(key: string): void {
    clearTimeout(this.#unanswered.get(key)?.timer);
    this.#unanswered.delete(key);
  }

  /** Call it when some connection is slow. Windows that kept replacing each other would get nothing done. */
  waitLonger(): void {
    this.#timeout = TIMEOUT_MS.slow;
  }

  /** Stops waiting, and returns what was unanswered. */
  release(): { key: string; serve: () => void }[] {
    const unanswered = [...this.#unanswered].map(([key, { serve }]) => ({ key, serve }));
    for (const { key } of unanswered) this.answered(key);
    return unanswered;
  }
}
