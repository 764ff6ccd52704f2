// A summary tells of other cards, so it is drawn again when one of those changes.
import { once } from "es-toolkit";
import { listen } from "../../foundry";
import { messageIndex, messageOf } from "../../foundry/live/chat";
import { viewerOf } from "../../foundry/live/viewer";
import type { Exchange } from "../../referee/exchange";
import { coreUI } from "../sidebar";
import { summaryFor } from "./summary";

/** Long enough for all the cards that a correction rewrites to end in one redraw. */
const BATCH_MS = 50;

/** By exchange id, the summaries that have been drawn, and the times of their messages. */
const drawn = new Map<string, { json: string | undefined; timestamp: number }>();

/** The time of the oldest message that has changed since the last check. */
let changedFrom = Infinity;

function redrawStale(): void {
  const log = coreUI().chat;
  const [index, viewer] = [messageIndex(), viewerOf()];
  for (const [id, { json, timestamp }] of drawn) {
    if (timestamp < changedFrom) continue;
    const exchange = index.get(id)?.exchange;
    const message = exchange && messageOf(exchange);
    // The log would treat a message that it has not rendered as a new one.
    if (!message || !log?.element?.querySelector(`[data-message-id="${message.id}"]`)) drawn.delete(id);
    else if (JSON.stringify(summaryFor(exchange, index, viewer)) !== json) void log.updateMessage(message);
  }
  changedFrom = Infinity;
}

const watch = once(() => {
  const redrawSoon = foundry.utils.debounce(redrawStale, BATCH_MS);
  const checkFrom = (timestamp: number) => {
    changedFrom = Math.min(changedFrom, timestamp);
    redrawSoon();
  };
  listen(["updateChatMessage", "deleteChatMessage"], ({ timestamp }: ChatMessage) => checkFrom(timestamp ?? 0));
  listen(["updateCombatant", "updateToken"], (_: unknown, changed: object) => "hidden" in changed && checkFrom(0));
});

export function liveSummary(exchange: Exchange): object | undefined {
  watch();
  const summary = summaryFor(exchange, messageIndex(), viewerOf());
  drawn.set(exchange.intent.id, { json: JSON.stringify(summary), timestamp: messageOf(exchange)?.timestamp ?? 0 });
  return summary;
}
