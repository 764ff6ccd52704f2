import { isEqual } from "es-toolkit";
import { type Change, leaves, netChanges, type Patch, reversed, valueAt, withValue } from "./changes";
import type { Entity } from "./entities";
import { WorldReader } from "./world-reader";

/** A WorldReader that takes changes. Its entities show them at once, and the host writes them to the world later. */
export class WorldDraft extends WorldReader {
  #log: Change[] = [];

  change<E extends Entity>(entity: E, patch: Patch<E>): void {
    for (const [path, value] of leaves(patch)) this.#set(entity.uuid, path, value);
  }

  /** Takes changes back. It does nothing and gives false if any of their fields has been changed again since. */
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

  #set(uuid: string, path: string, after: unknown): void {
    const entity = this.read(uuid);
    if (!entity || !this.world.mutable.has(entity, path)) {
      throw new Error(`An action may not change ${path} of ${uuid}. To allow it, define the field with mutable().`);
    }
    this.revision = {};
    this.#log.push({ uuid, path, before: valueAt(entity, path), after });
    Object.assign(entity, withValue(entity, path.split("."), after));
  }
}
