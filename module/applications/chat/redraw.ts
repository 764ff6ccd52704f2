import { memoize } from "es-toolkit";
import { pullsIn, valueAt } from "../../engine";
import { changesOwnership, EXCHANGE, listen } from "../../foundry";
import { exchangeOn, exchangesOn, messageIndex } from "../../foundry/live/chat";
import { viewerOf } from "../../foundry/live/viewer";
import { LiveWorld, liveWorld } from "../../foundry/live/world";
import { type Exchange, hasLostFight, isWaiting } from "../../referee/exchange";
import { coreUI } from "../sidebar";
import { buttonsKey, passingButtons } from "./contexts";
import { oncePerMessage } from "./once-per-message";

/** Long enough for a batch of deletions to end in one redraw. */
const BATCH_MS = 50;

/** Redraws only cards that the log has rendered, because it would treat an older one as a new message. */
function redraw(matches: (exchange: Exchange, message: string) => boolean): void {
  const log = coreUI().chat;
  const shown = [...(log?.element?.querySelectorAll<HTMLElement>(".pnp-message") ?? [])];
  for (const id of new Set(shown.flatMap(({ dataset }) => dataset.messageId ?? []))) {
    const message = game.messages?.get(id);
    if (message && exchangesOn(message).some((exchange) => matches(exchange, id))) void log?.updateMessage(message);
  }
}

/** How many of the newest cards a button can come back to. */
const RECENT = 20;

/** Repulls and offers come and go with later cards, and so do a repull's odds as its character pulls again. */
function redrawPassingButtons(message?: ChatMessage, changed: Exchange[] = []): void {
  const cards = [...(coreUI().chat?.element?.querySelectorAll<HTMLElement>(".pnp-message [data-buttons]") ?? [])];
  const drawn = new Map(
    cards
      .filter(({ dataset }, index) => dataset.buttons || index >= cards.length - RECENT)
      .map(({ dataset }) => [dataset.exchange, dataset.buttons ?? ""]),
  );
  const pullers = pullsIn(changed.flatMap(({ lines }) => lines)).map(({ who }) => who);
  const viewer = viewerOf();
  // A world goes through every combatant to learn a fight's game, so the cards of one fight share it.
  const worldFor = memoize((fight: string | undefined) => new LiveWorld(fight));
  redraw((exchange, id) => {
    const was = drawn.get(exchange.intent.id);
    if (was === undefined || id === message?.id) return false;
    const buttons = passingButtons(exchange, viewer, worldFor(exchange.intent.fight));
    return buttonsKey(exchange, buttons) !== was || buttons.repulls.some(({ who }) => pullers.includes(who));
  });
}

/** A card names its missing characters, a held or waiting card says whether it can still be finished, and a final card loses its controls. */
function redrawAfterDeletions(): void {
  const world = liveWorld();
  const isMissing = (uuid: string) => !world.read(uuid);
  redraw(
    (exchange) =>
      exchange.state === "held" ||
      isWaiting(exchange) ||
      exchange.parties.some(isMissing) ||
      hasLostFight(exchange, (uuid) => !isMissing(uuid)),
  );
}

/** A card's ratings and buttons depend on who owns its characters, and on whether they are shared. */
function redrawAfterSharing(actor: Actor, changed: object): void {
  if (!changesOwnership(changed) && valueAt(changed, "system.shared") === undefined) return;
  // An unlinked token's uuid ends in that of the actor which it inherits from.
  redraw(({ cast }) => cast.some(({ uuid }) => uuid.endsWith(actor.uuid ?? "")));
}

/** A plan is stored on its first card, but the button that stops it is on whichever card waits. */
function redrawAfterPlan(message: ChatMessage): void {
  const { intent, group } = exchangeOn(message) ?? {};
  if (!group || group.playing || group.plan !== intent?.id) return;
  const others = messageIndex().ofPlan(group.plan).slice(1);
  redraw((exchange, id) => isWaiting(exchange) && others.some((card) => card.message === id));
}

/** Foundry redraws a message only when it changes, but what a card shows also depends on other documents. */
export function watchForStaleCards(): void {
  listen([EXCHANGE], oncePerMessage(redrawPassingButtons));
  listen(["updateChatMessage"], redrawAfterPlan);
  listen(["updateActor"], redrawAfterSharing);
  // An edit by hand can settle what a card offers, such as a dying character's fate.
  const redrawSoon = foundry.utils.debounce(() => redrawPassingButtons(), BATCH_MS);
  listen(["updateActor", "updateCombatant", "updateSetting"], (...args: unknown[]) => {
    if (!valueAt(args.at(-2), "referee")) redrawSoon();
  });
  const deletions = ["Actor", "Token", "Scene", "Combat", "Combatant"].map((name) => `delete${name}`);
  listen(deletions, foundry.utils.debounce(redrawAfterDeletions, BATCH_MS));
}
