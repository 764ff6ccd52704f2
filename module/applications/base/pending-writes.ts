import { documentHooks, listen } from "../../foundry";
import { messageIndex } from "../../foundry/live/chat";

/** A referee that has dropped out must not freeze everyone's windows. */
const TIMEOUT_MS = 1500;

let pending: Promise<void> | undefined;
let finish: (() => void) | undefined;

/** Resolves when the referee has finished the writes of the current card. Windows wait for it, to render only once. */
export const pendingWrites = (): Promise<void> | undefined => pending;

export function watchPendingWrites(): void {
  listen(documentHooks("ChatMessage"), () => {
    if (!messageIndex().unfinished().length) return finish?.();
    pending ??= new Promise((resolve) => {
      const timer = setTimeout(() => finish?.(), TIMEOUT_MS);
      finish = () => {
        clearTimeout(timer);
        pending = finish = undefined;
        resolve();
      };
    });
  });
}
