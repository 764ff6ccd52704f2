import { valueAt } from "../../engine";
import { changesOwnership } from "../../foundry/documents";
import { EXCHANGE, listen } from "../../foundry/hooks";
import { exchangeOn, messageIndex } from "../../foundry/live/chat";
import { liveWorld } from "../../foundry/live/world";
import { type Exchange, isWaiting, openedAt } from "../../referee/exchange";
import { chatLog } from "./log";

/** Long enough for a batch of deletions to end in one redraw. */
const BATCH_MS = 50;

/** Redraws some of the cards that the log shows. It would take an older one, not yet scrolled to, for a new message. */
function redraw(suits: (exchange: Exchange, message: string) => boolean): void {
  const log = chatLog();
  const shown = [...(log?.element?.querySelectorAll<HTMLElement>(".pnp-message") ?? [])];
  for (const id of new Set(shown.flatMap(({ dataset }) => dataset.messageId ?? []))) {
    const message = game.messages?.get(id);
    const exchange = message && exchangeOn(message);
    if (exchange && suits(exchange, id)) void log?.updateMessage(message);
  }
}

/** C5: a new action closes the repulls of each party's previous one, whose card must stop offering them. */
function redrawClosed(message: ChatMessage): void {
  const exchange = exchangeOn(message);
  const previous = (exchange && !exchange.step ? exchange.parties : []).flatMap((party) => {
    const others = messageIndex()
      .actionsOf(party)
      .filter((card) => card.message !== message.id);
    const latest = others.reduce((a, b) => (a && openedAt(a.exchange) > openedAt(b.exchange) ? a : b), others[0]);
    return latest?.exchange.lines.some(({ type }) => type === "pulls") ? latest.message : [];
  });
  if (previous.length) redraw((_, id) => previous.includes(id));
}

/** A card says who is missing, and one that is held or waits whether it can still be finished. */
function redrawAfterDeletions(): void {
  const world = liveWorld();
  redraw(
    (exchange) =>
      exchange.state === "held" || isWaiting(exchange) || exchange.parties.some((uuid) => !world.read(uuid)),
  );
}

/** The ratings that a card shows, and the buttons that it has, follow who may know and who owns its characters. */
function redrawAccess(actor: Actor, changed: object): void {
  if (!changesOwnership(changed) && valueAt(changed, "system.shared") === undefined) return;
  // An unlinked token's uuid ends in that of the actor which it inherits from.
  redraw(({ cast }) => cast.some(({ uuid }) => uuid.endsWith(actor.uuid ?? "")));
}

/** Foundry redraws a message only when it changes, but what a card shows also follows the world around it. */
export function keepCardsFresh(): void {
  listen([EXCHANGE], redrawClosed);
  listen(["updateActor"], redrawAccess);
  const deletions = ["Actor", "Token", "Scene", "Combat", "Combatant"].map((name) => `delete${name}`);
  listen(deletions, foundry.utils.debounce(redrawAfterDeletions, BATCH_MS));
}
