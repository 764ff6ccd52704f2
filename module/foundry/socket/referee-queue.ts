import { once } from "es-toolkit";
import { isCurrent } from "../../data/migrations/world-format";
import { valueAt } from "../../engine";
import { findAction } from "../../games/on-demand";
import { MUTABLE_FIELDS } from "../../games/schema";
import type { ActionProcessor } from "../../referee/action-processor";
import { RefereeReplaced } from "../../referee/replaced";
import { StaleWriteGuard } from "../../referee/stale-write-guard";
import type { Store } from "../../referee/store";
import { listen } from "../hooks";
import { messageIndex } from "../live/chat";
import { Queue } from "../queue";
import { isReferee, isStaleWrite } from "./claim";

/** A document that a hook reports after a write. */
type Saved = { id: string; uuid: string };

/** Runs the referee's jobs one at a time. Before each, it repairs stale writes and finishes half-done cards. */
export class RefereeQueue {
  // This reads the message index, so the game must be ready.
  readonly #guard = new StaleWriteGuard(messageIndex(), MUTABLE_FIELDS);
  readonly #queue = new Queue();
  #isStopped = false;

  readonly #load = once(async () => {
    const { ActionProcessor, livePlans, liveStore } = await import("../live/processor");
    const repair = () => this.#guard.repair(liveStore, () => this.#requireRole());
    // Repairs follow each write too, so that the processor never reads what a stale write left.
    const thenRepair = async <T>(write: Promise<T>): Promise<T> => {
      const result = await write;
      await repair();
      return result;
    };
    const store: Store = {
      ...liveStore,
      createCard: (...args) => thenRepair(liveStore.createCard(...args)),
      updateCard: (...args) => thenRepair(liveStore.updateCard(...args)),
      rewriteCards: (...args) => thenRepair(liveStore.rewriteCards(...args)),
      deleteCard: (...args) => thenRepair(liveStore.deleteCard(...args)),
      write: (...args) => thenRepair(liveStore.write(...args)),
      mirror: (...args) => thenRepair(liveStore.mirror(...args)),
    };
    const role = { withoutGM: false, isReferee: () => this.#hasRole(), plans: livePlans };
    return { repair, processor: new ActionProcessor(store, findAction, role) };
  });

  async processor(): Promise<ActionProcessor> {
    return (await this.#load()).processor;
  }

  get hasStaleWrites(): boolean {
    return this.#guard.hasStaleWrites;
  }

  #hasRole(): boolean {
    return isReferee() && !this.#isStopped;
  }

  #requireRole(): void {
    if (!this.#hasRole()) throw new RefereeReplaced();
  }

  /** A job that began before the role changed hands must not go on, even if the role comes back to this window. */
  stopCurrentJob(): void {
    this.#isStopped = true;
  }

  add(job: () => Promise<unknown>): Promise<void> {
    return this.#queue.add(async () => {
      if (!isReferee() || !isCurrent()) return;
      this.#isStopped = false;
      try {
        if (this.hasStaleWrites || messageIndex().unfinished().length || messageIndex().playing().length) {
          const { repair, processor } = await this.#load();
          await repair();
          await processor.recover();
        }
        this.#requireRole();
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
}
