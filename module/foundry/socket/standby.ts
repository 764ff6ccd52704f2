/** How long a GM's window waits for the referee to hear something, before it takes the role over. */
const PATIENCE_MS = { usual: 2000, slow: 8000 };

interface Watch {
  /** What this window does about it if it becomes the referee. */
  act: () => void;
  timer: ReturnType<typeof setTimeout>;
}

/**
 * What a GM's window that is not the referee has seen go unanswered. Foundry does not say when one of a user's windows
 * closes, so silence is the only sign that the referee has gone.
 */
export class Standby {
  #patience = PATIENCE_MS.usual;
  readonly #unheard = new Map<string, Watch>();

  constructor(private readonly takeOver: () => void) {}

  /** Takes over unless `key` is heard in time. */
  expect(key: string, act: () => void): void {
    if (!this.#unheard.has(key)) this.#unheard.set(key, { act, timer: setTimeout(this.takeOver, this.#patience) });
  }

  heard(key: string): void {
    clearTimeout(this.#unheard.get(key)?.timer);
    this.#unheard.delete(key);
  }

  /** Some window's line is slow. Windows that go on relieving each other would get nothing done. */
  waitLonger(): void {
    this.#patience = PATIENCE_MS.slow;
  }

  /** Stops waiting, and gives what was waited for. */
  release(): [string, () => void][] {
    const waiting = [...this.#unheard].map(([key, { act }]): [string, () => void] => [key, act]);
    for (const [key] of waiting) this.heard(key);
    return waiting;
  }
}
