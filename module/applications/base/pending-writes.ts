import { listen } from "../../foundry/hooks";
import { messageIndex } from "../../foundry/live/chat";

/** A referee that has dropped out must not freeze everyone's windows. */
const LONGEST_MS = 1500;

let current: { over: Promise<void>; end: () => void } | undefined;

/** While the referee is part-way through a card's writes, the promise of their end. Windows redraw once, after it. */
export const pendingWrites = (): Promise<void> | undefined => current?.over;

function begin(): void {
  const timer = setTimeout(() => current?.end(), LONGEST_MS);
  let resolve = (): void => undefined;
  const over = new Promise<void>((settle) => (resolve = settle));
  current = {
    over,
    end() {
      clearTimeout(timer);
      current = undefined;
      resolve();
    },
  };
}

export function watchPendingWrites(): void {
  listen(["createChatMessage", "updateChatMessage", "deleteChatMessage"], () => {
    if (!messageIndex().unfinished().length) current?.end();
    else if (!current) begin();
  });
}
