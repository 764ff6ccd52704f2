import { maxBy } from "es-toolkit";
import { valueAt } from "../../engine";
import { changesOwnership, EXCHANGE, listen } from "../../foundry";
import { exchangeOn, messageIndex } from "../../foundry/live/chat";
import { liveWorld } from "../../foundry/live/world";
import { type Exchange, isWaiting, openedAt } from "../../referee/exchange";
import { coreUI } from "../sidebar";

/** Long enough for a batch of deletions to end in one redraw. */
const BATCH_MS = 50;

/** Redraws only cards that the log has rendered, because it would treat an older one as a new message. */
function redraw(matches: (exchange: Exchange, message: string) => boolean): void {
  const log = coreUI().chat;
  const shown = [...(log?.element?.querySelectorAll<HTMLElement>(".pnp-message") ?? [])];
  for (const id of new Set(shown.flatMap(({ dataset }) => dataset.messageId ?? []))) {
    const message = game.messages?.get(id);
    const exchange = message && exchangeOn(message);
    if (exchange && matches(exchange, id)) void log?.updateMessage(message);
  }
}

/** C5: a new action closes the repulls of each party's previous one, whose card must stop offering them. */
function redrawClosedRepulls(message: ChatMessage): void {
  const exchange = exchangeOn(message);
  const previous = (exchange && !exchange.step ? exchange.parties : []).flatMap((party) => {
    const others = messageIndex()
      .actionsOf(party)
      .filter((card) => card.message !== message.id);
    const latest = maxBy(others, (card) => openedAt(card.exchange));
    return latest?.exchange.lines.some(({ type }) => type === "pulls") ? latest.message : [];
  });
  if (previous.length) redraw((_, id) => previous.includes(id));
}

/** A card names its missing characters, and a held or waiting card says whether it can still be finished. */
function redrawAfterDeletions(): void {
  const world = liveWorld();
  const isMissing = (uuid: string) => !world.read(uuid);
  redraw((exchange) => exchange.state === "held" || isWaiting(exchange) || exchange.parties.some(isMissing));
}

/** A card's ratings and buttons depend on who owns its characters, and on whether they are shared. */
function redrawAfterSharing(actor: Actor, changed: object): void {
  if (!changesOwnership(changed) && valueAt(changed, "system.shared") === undefined) return;
  // An unlinked token's uuid ends in that of the actor which it inherits from.
  redraw(({ cast }) => cast.some(({ uuid }) => uuid.endsWith(actor.uuid ?? "")));
}

/** Foundry redraws a message only when it changes, but what a card shows also depends on other documents. */
export function watchForStaleCards(): void {
  listen([EXCHANGE], redrawClosedRepulls);
  listen(["updateActor"], redrawAfterSharing);
  const deletions = ["Actor", "Token", "Scene", "Combat", "Combatant"].map((name) => `delete${name}`);
  listen(deletions, foundry.utils.debounce(redrawAfterDeletions, BATCH_MS));
}
