import { exchangeIn } from "../../foundry/live/chat";
import type { Exchange } from "../../referee/exchange";

/** Our `exchange` hook is called for each line of a group's card. This makes a listener that hears of them together. */
export function oncePerMessage(listener: (message: ChatMessage, exchanges: Exchange[]) => void) {
  const heard = new Map<ChatMessage, Exchange[]>();
  return (message: ChatMessage, summary: { id: string }): void => {
    const earlier = heard.get(message);
    heard.set(message, [...(earlier ?? []), ...[exchangeIn(summary) ?? []].flat()]);
    if (earlier) return;
    queueMicrotask(() => {
      const exchanges = heard.get(message) ?? [];
      heard.delete(message);
      listener(message, exchanges);
    });
  };
}
