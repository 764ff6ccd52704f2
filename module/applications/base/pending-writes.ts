import { listen } from "../../foundry/hooks";
import { ledger } from "../../foundry/live/chat";

/** A referee that has dropped out must not freeze everyone's windows. */
const LONGEST_MS = 1500;

let current: { over: Promise<void>; end: () => void } | undefined;

/** While the referee is part-way through a card's writes, the promise of their end. Windows redraw once, after it. */
export const lull = (): Promise<void> | undefined => current?.over;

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

export function watchForLulls(): void {
  listen(["createChatMessage", "updateChatMessage", "deleteChatMessage"], () => {
    if (!ledger().unfinished().length) current?.end();
    else if (!current) begin();
  });
}
