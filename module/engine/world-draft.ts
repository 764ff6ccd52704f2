import { type Change, keysOf, leaves, netChanges, type Patch, valueAt, withValue } from "./changes";
import type { Entity } from "./entities";
import { WorldReader } from "./world-reader";

/** A WorldReader that takes changes. Its entities show them at once, and the host writes them to the world later. */
export class WorldDraft extends WorldReader {
  #log: Change[] = [];

  change<E extends Entity>(entity: E, patch: Patch<E>): void {
    for (const [path, value] of leaves(patch)) this.#set(entity.uuid, path, value);
  }

  /** The changes since this was last called. */
  protected takeChanges(): Change[] {
    const changes = netChanges(this.#log);
    this.#log = [];
    return changes;
  }

  #set(uuid: string, path: string, after: unknown): void {
    const entity = this.read(uuid);
    if (!entity || !this.world.mutable.has(entity, path)) {
      throw new Error(`An action may not change ${path} of ${uuid}. To allow it, define the field with mutable().`);
    }
    this.revision = {};
    const before = valueAt(entity, path);
    this.#log.push({ uuid, path, before, after });
    if (before === after) return;
    const copy = this.copyOf(uuid) ?? entity;
    Object.assign(copy, withValue(copy, keysOf(path), after));
  }
}
