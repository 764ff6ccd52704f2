import { once } from "es-toolkit";
import { isModel } from "../../data/model";
import { SystemMessage } from "../../documents/chat-message";
import type { Action } from "../../engine";
import { currentUser, EXCHANGE, listen, template } from "../../foundry";
import { exchangeOn, messageIndex, promptOn, requestOn } from "../../foundry/live/chat";
import { SLOT } from "../../foundry/live/content";
import { GAME_IDS } from "../../games/common/character";
import { loadActions } from "../../games/on-demand";
import { checkParts } from "../../referee/group-check";
import { announce } from "../base/announce";
import { partialsLoaded, renderTemplate } from "../base/helpers";
import { bindActions } from "../base/windows";
import { isWelcome, welcomeActions } from "../help/welcome";
import { summaryOf } from "../summary";
import { messageActions } from "./actions";
import { exchangeContext, promptContext, requestContext, screenReaderText } from "./contexts";
import { foldOlderCardsAsChatGrows } from "./folding";
import { groupContext } from "./group-context";
import { fitIntoLog } from "./log";
import { oncePerMessage } from "./once-per-message";
import { watchForStaleCards } from "./redraw";

const CARD = template("chat/card");

/** The templates are preloaded, so that a card is drawn before its next update can arrive. */
const cardsLoaded = once(() => Promise.all([partialsLoaded(), foundry.applications.handlebars.loadTemplates([CARD])]));

type Actions = ReadonlyMap<string, Action> | undefined;

/** Only a request and a GM's card need them, so a player who only reads the log never loads the actions. */
async function actionsFor(message: ChatMessage): Promise<Actions> {
  const isNeeded = requestOn(message) ?? (currentUser().isGM && exchangeOn(message));
  return isNeeded ? (await loadActions()).ACTIONS : undefined;
}

type CheckCard = typeof import("../party/check-card") | false;

function contextOf(message: ChatMessage, actions: Actions, checkCard: CheckCard): object {
  if (isWelcome(message)) return { welcome: { games: GAME_IDS, isGM: currentUser().isGM } };
  const [exchange, prompt, request] = [exchangeOn(message), promptOn(message), requestOn(message)];
  const isTrusted = Boolean(messageIndex().byMessage(message.id ?? ""));
  const isAttack = (kind: string) => actions?.get(kind)?.card === "attack";
  if (exchange && checkCard) return { isCheck: true, exchange: checkCard.checkContext(exchange, isTrusted) };
  if (exchange?.group) return { isGroup: true, exchange: groupContext(exchange, exchange.group, isTrusted, isAttack) };
  if (exchange) return { exchange: exchangeContext(exchange, isTrusted, isAttack(exchange.intent.kind)) };
  if (prompt) return { prompt: promptContext(prompt) };
  return request ? { request: requestContext(request, actions?.get(request.kind)) } : {};
}

/** Modules may already have added to the message, so only our own part of it is replaced. */
async function drawCard(message: ChatMessage, element: HTMLElement): Promise<void> {
  const content = element.querySelector<HTMLElement>(".message-content");
  const system: unknown = message.system;
  if (!content || !(isModel(system) || isWelcome(message))) return;
  const [actions] = await Promise.all([actionsFor(message), cardsLoaded()]);
  // G6: the code that draws a group check loads when there is one in chat.
  const checkCard = checkParts(exchangeOn(message)).length > 0 && (await import("../party/check-card"));
  const summary = await summaryOf(exchangeOn(message));
  const card = element.ownerDocument.createElement("div");
  card.innerHTML = await renderTemplate(CARD, { ...contextOf(message, actions, checkCard), summary });
  // For a user outside a private card, Foundry has drawn each of its rolls in place of the slot.
  const [first, ...others] = content.querySelectorAll(`.${SLOT}, .pnp-card`);
  for (const each of others) each.remove();
  if (first) first.replaceWith(card);
  else content.prepend(card);
  element.classList.add("pnp-message", exchangeOn(message)?.step ? "pnp-message-step" : "pnp-message-card");
  bindActions(card, () => (isWelcome(message) ? welcomeActions : messageActions(message)));
  fitIntoLog(message.id ?? "", element);
}

export function registerChatCards(): void {
  SystemMessage.draw = drawCard;
  void cardsLoaded();
  listen(
    [EXCHANGE],
    oncePerMessage((_, exchanges) => announce(exchanges.map(screenReaderText).filter(Boolean).join(". "))),
  );
  foldOlderCardsAsChatGrows();
  watchForStaleCards();
}
