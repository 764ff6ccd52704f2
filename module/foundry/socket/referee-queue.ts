import { isCurrent } from "../../data/migrations/world-format";
import { valueAt } from "../../engine";
import { findAction } from "../../games/on-demand";
import { ActionProcessor, RefereeReplaced } from "../../referee/action-processor";
import { StaleWriteGuard } from "../../referee/stale-write-guard";
import type { Store } from "../../referee/store";
import { listen } from "../hooks";
import { liveStore } from "../live/store";
import { Queue } from "../queue";
import { isReferee, isStaleWrite } from "./claim";

/** A document that a hook reports after a write. */
type Saved = { id: string; uuid: string };

/** Runs the referee's jobs one at a time. Before each, it repairs stale writes and finishes half-done cards. */
export class RefereeQueue {
  readonly #guard = new StaleWriteGuard(liveStore);
  readonly #queue = new Queue();
  #isStopped = false;

  /** Repairs follow each write too, so that the processor never reads what a stale write left. */
  readonly #store: Store = {
    // This reads the message index, so the game must be ready.
    ...liveStore,
    createCard: (...args) => this.#thenRepair(liveStore.createCard(...args)),
    updateCard: (...args) => this.#thenRepair(liveStore.updateCard(...args)),
    deleteCard: (...args) => this.#thenRepair(liveStore.deleteCard(...args)),
    write: (...args) => this.#thenRepair(liveStore.write(...args)),
    mirror: (...args) => this.#thenRepair(liveStore.mirror(...args)),
  };

  readonly processor = new ActionProcessor(this.#store, findAction, {
    withoutGM: false,
    isReferee: () => isReferee() && !this.#isStopped,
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
        await this.#guard.repair(() => this.processor.requireRole());
        await this.processor.recover();
        this.processor.requireRole();
        await job();
      } catch (error) {
        if (!(error instanceof RefereeReplaced)) console.error(error);
      }
    });
  }

  /** Reports every write to the guard, and calls `onStaleWrite` while there is anything to repair. */
  watchWrites(onStaleWrite: () => void): void {
    const guard = this.#guard;
    const on = (names: string[], report: (...args: never[]) => void) =>
      listen(names, (...args) => {
        report(...args);
        if (guard.hasStaleWrites) onStaleWrite();
      });
    on(["createChatMessage"], ({ id }: Saved, options: unknown) => guard.messageCreated(id, isStaleWrite(options)));
    on(["deleteChatMessage"], ({ id }: Saved) => guard.messageDeleted(id));
    on(["updateChatMessage"], ({ id }: Saved, update: unknown, options: unknown) => {
      const has = (path: string) => valueAt(update, path) !== undefined;
      const wrote = { exchange: has("system.record"), progress: has("system.progress") };
      guard.messageUpdated(id, wrote, isStaleWrite(options));
    });
    on(["updateActor", "updateCombat", "updateCombatant"], ({ uuid }: Saved, update: unknown, options: unknown) =>
      guard.documentUpdated(uuid, update, isStaleWrite(options)),
    );
  }

  async #thenRepair<T>(write: Promise<T>): Promise<T> {
    const result = await write;
    await this.#guard.repair(() => this.processor.requireRole());
    return result;
  }
}
