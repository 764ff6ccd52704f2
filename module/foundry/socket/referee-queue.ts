import { isCurrent } from "../../data/migrations/world-format";
import { findAction } from "../../games/on-demand";
import { ActionProcessor, RefereeReplaced } from "../../referee/action-processor";
import { StaleWriteGuard } from "../../referee/stale-write-guard";
import { liveStore } from "../live/store";
import { Queue } from "../queue";
import { isReferee } from "./claim";

/** Runs the referee's jobs one at a time. Before each, it repairs stale writes and finishes half-done cards. */
export class RefereeQueue {
  readonly guard = new StaleWriteGuard(liveStore);
  readonly #queue = new Queue();
  #isStopped = false;

  readonly #mayWork = (): boolean => isReferee() && !this.#isStopped;
  readonly #requireRole = (): void => {
    if (!this.#mayWork()) throw new RefereeReplaced();
  };

  readonly processor = new ActionProcessor(this.guard.wrap(this.#requireRole), findAction, {
    alone: false,
    isReferee: this.#mayWork,
  });

  /** A job that began before the role changed hands must not go on, even if the role comes back to this window. */
  stopCurrentJob(): void {
    this.#isStopped = true;
  }

  add(job: () => Promise<unknown>): Promise<void> {
    return this.#queue.add(async () => {
      if (!isReferee() || !isCurrent()) return;
      this.#isStopped = false;
      try {
        await this.guard.repair(this.#requireRole);
        await this.processor.recover();
        this.#requireRole();
        await job();
      } catch (error) {
        if (!(error instanceof RefereeReplaced)) console.error(error);
      }
    });
  }
}
