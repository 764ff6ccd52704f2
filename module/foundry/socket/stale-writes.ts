import { listen } from "../hooks";
import { valueAt } from "../../engine/changes";
import { isLate } from "./claim";
import type { Fence } from "../../referee/stale-write-guard";

/** Tells the fence of every write that it may have to put right, and calls `breached` when there is one. */
export function watchWrites(fence: Fence, breached: () => void): void {
  const on = (names: string[], note: (...args: never[]) => void) =>
    listen(names, (...args) => {
      note(...args);
      if (fence.isBreached) breached();
    });
  on(["createChatMessage"], ({ id }: ChatMessage, options: unknown) => fence.created(id ?? "", isLate(options)));
  on(["deleteChatMessage"], ({ id }: ChatMessage) => fence.deleted(id ?? ""));
  on(["updateChatMessage"], ({ id }: ChatMessage, update: unknown, options: unknown) => {
    const has = (path: string) => valueAt(update, path) !== undefined;
    fence.updated(id ?? "", { exchange: has("system.record"), progress: has("system.progress") }, isLate(options));
  });
  on(
    ["updateActor", "updateCombat", "updateCombatant"],
    ({ uuid }: { uuid: string }, update: unknown, options: unknown) => fence.changed(uuid, update, isLate(options)),
  );
}
