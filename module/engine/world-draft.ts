import type { Change, Patch } from "./changes";
import { isAllowed, isEqual, leaves, netChanges, reversed, valueAt, withValue } from "./changes";
import type { Entity } from "./world";
import { WorldReader } from "./world-reader";

/** A Stage that takes changes. They show at once in what it hands out, and reach the world only as a list. */
export class WorldDraft extends WorldReader {
  #log: Change[] = [];

  change<E extends Entity>(entity: E, patch: Patch<E>): void {
    for (const [path, value] of leaves(patch)) this.#set(entity.uuid, path, value);
  }

  /** Puts changes back, if all that they left still stands. */
  protected reverse(changes: readonly Change[]): boolean {
    const back = reversed(changes).filter(({ uuid }) => this.read(uuid));
    if (!back.every(({ uuid, path, before }) => isEqual(valueAt(this.read(uuid), path), before))) return false;
    for (const { uuid, path, after } of back) this.#set(uuid, path, after);
    return true;
  }

  /** The changes since this was last called. */
  protected takeChanges(): Change[] {
    const changes = netChanges(this.#log);
    this.#log = [];
    return changes;
  }

  #set(uuid: string, path: string, value: unknown): void {
    const entity = this.read(uuid);
    if (!entity || !isAllowed(entity, path)) throw new Error(`A card may not change ${path} of ${uuid}`);
    // Foundry may update its source in place, so nothing that is recorded can share an object with it.
    const after = structuredClone(value);
    this.#log.push({ uuid, path, before: structuredClone(valueAt(entity, path)), after });
    Object.assign(entity, withValue(entity, path.split("."), after));
  }
}
