/** Runs jobs one at a time, in order. A job that fails does not stop the next. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();

  add<T>(job: () => T | Promise<T>): Promise<T> {
    const result = this.#last.then(job);
    this.#last = result.catch(() => undefined);
    return result;
  }
}

const queues = new WeakMap<object, Queue>();

/** The queue for work on one document, so that a second read-then-write waits for the first. */
export function queueOf(document: object): Queue {
  const queue = queues.get(document) ?? new Queue();
  queues.set(document, queue);
  return queue;
}
