export const counters = { writes: 0, roundTrips: 0, emits: 0, renders: {} as Record<string, number> };

const pending = new Set<Promise<unknown>>();
let steps = 0;

/** Work that a test should wait for. The caller gets a new promise, so that an unhandled failure still shows. */
export function track<T>(work: Promise<T>): Promise<T> {
  steps++;
  pending.add(work);
  return work.finally(() => pending.delete(work));
}

export const noteStep = (): void => void steps++;
export const pause = (ms = 0): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Resolves, once nothing is under way, to a count that grows with everything this window does. */
export async function quiet(): Promise<number> {
  do {
    await Promise.allSettled(pending);
    await pause();
  } while (pending.size);
  return steps;
}

export function debounce<A extends unknown[]>(callback: (...args: A) => unknown, ms: number): (...args: A) => void {
  let latest = 0;
  return function (this: unknown, ...args) {
    const call = ++latest;
    void track(pause(ms).then(() => void (call === latest && callback.apply(this, args))));
  };
}
