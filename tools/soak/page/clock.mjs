/** @typedef {{ id: number, due: number, run: () => unknown, owner?: object }} Job */

/** @type {import("../types.js").Loose} */
const scheduler = Reflect.get(globalThis, "scheduler");

/** Waits until the page has nothing else to do. Even code that is already loaded takes many tasks to import. */
const breathe = () => scheduler.postTask(() => undefined, { priority: "background" });

/**
 * The one clock of all the windows. Their timers and their traffic are jobs on it, run one at a time, so a time-out
 * costs no waiting and a race comes out alike in every run.
 */
export class Clock {
  now = 0;
  /** Work in real time, such as loading a template. No job starts until it is over. */
  waits = new Set();
  /** @type {Job[]} */
  #jobs = [];
  #ids = 0;

  /** @type {(due: number, run: () => unknown, owner?: object) => number} */
  at(due, run, owner) {
    const job = { id: ++this.#ids, due, run, owner };
    this.#jobs.splice(this.#jobs.findLastIndex((each) => each.due <= due) + 1, 0, job);
    return job.id;
  }

  /** @param {(job: Job) => boolean} unwanted */
  cancel(unwanted) {
    this.#jobs = this.#jobs.filter((job) => !unwanted(job));
  }

  /**
   * Runs until nothing is left to do, and says whether that happened within `limit` milliseconds of its own time.
   * @param {number} limit
   */
  async run(limit) {
    const end = this.now + limit;
    await this.#rest();
    for (let count = 0; count < 5000 && this.now < end; count++) {
      const job = this.#jobs.shift();
      if (!job) return true;
      this.now = Math.max(this.now, job.due);
      await job.run();
      await this.#rest();
    }
    return false;
  }

  async #rest() {
    do {
      await Promise.allSettled(this.waits);
      await breathe();
    } while (this.waits.size);
  }
}
