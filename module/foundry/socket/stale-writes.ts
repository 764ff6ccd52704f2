import { valueAt } from "../../engine";
import type { StaleWriteGuard } from "../../referee/stale-write-guard";
import { listen } from "../hooks";
import { isStaleWrite } from "./claim";

/** Tells the fence of every write that it may have to put right, and calls `breached` when there is one. */
export function watchWrites(guard: StaleWriteGuard, onStaleWrite: () => void): void {
  const on = (names: string[], note: (...args: never[]) => void) =>
    listen(names, (...args) => {
      note(...args);
      if (guard.hasStaleWrites) onStaleWrite();
    });
  on(["createChatMessage"], ({ id }: ChatMessage, options: unknown) => guard.created(id ?? "", isStaleWrite(options)));
  on(["deleteChatMessage"], ({ id }: ChatMessage) => guard.deleted(id ?? ""));
  on(["updateChatMessage"], ({ id }: ChatMessage, update: unknown, options: unknown) => {
    const has = (path: string) => valueAt(update, path) !== undefined;
    guard.updated(
      id ?? "",
      { exchange: has("system.record"), progress: has("system.progress") },
      isStaleWrite(options),
    );
  });
  on(
    ["updateActor", "updateCombat", "updateCombatant"],
    ({ uuid }: { uuid: string }, update: unknown, options: unknown) =>
      guard.changed(uuid, update, isStaleWrite(options)),
  );
}
