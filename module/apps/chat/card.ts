import { GAMES } from "../../data/character";
import { isModel } from "../../data/model";
import { SystemMessage } from "../../documents/chat-message";
import { currentUser } from "../../foundry/documents";
import { EXCHANGE, listen } from "../../foundry/hooks";
import { template } from "../../foundry/system";
import { exchangeOn, ledger, promptOn, requestOn } from "../../play/live/chat";
import { announce } from "../base/announce";
import { draw } from "../base/helpers";
import { bindActions } from "../base/windows";
import { isWelcome, welcomeActions } from "../help/welcome";
import { cardActions } from "./actions";
import { exchangeContext, promptContext, requestContext, spoken } from "./contexts";
import { keepCardsFresh } from "./redraw";

function contextOf(message: ChatMessage): object {
  if (isWelcome(message)) return { welcome: { games: GAMES, isGM: currentUser().isGM } };
  const [exchange, prompt, request] = [exchangeOn(message), promptOn(message), requestOn(message)];
  if (exchange) return { exchange: exchangeContext(exchange, Boolean(ledger().onMessage(message.id ?? ""))) };
  if (prompt) return { prompt: promptContext(prompt) };
  return request ? { request: requestContext(request) } : {};
}

/** Foundry replaces a card's element when it changes. If the keyboard was in the old one, it goes to the new. */
function keepFocus(id: string, card: HTMLElement): void {
  const focused = globalThis.document.activeElement;
  if (!focused?.closest(`[data-message-id="${id}"]`)) return;
  requestAnimationFrame(() => {
    if (card.isConnected && !focused.isConnected)
      card.querySelector<HTMLElement>(".pnp-card")?.focus({ preventScroll: true });
  });
}

async function drawCard(message: ChatMessage, element: HTMLElement): Promise<void> {
  const content = element.querySelector<HTMLElement>(".message-content");
  const system: unknown = message.system;
  if (!content || !(isModel(system) || isWelcome(message))) return;
  content.innerHTML = await draw(template("chat/card"), contextOf(message));
  element.classList.add("pnp-message", exchangeOn(message)?.step ? "pnp-message-step" : "pnp-message-card");
  bindActions(content, () => (isWelcome(message) ? welcomeActions : cardActions(message)));
  keepFocus(message.id ?? "", content);
}

export function registerCards(): void {
  SystemMessage.draw = drawCard;
  listen([EXCHANGE], (message: ChatMessage) => {
    const exchange = exchangeOn(message);
    if (exchange) announce(spoken(exchange));
  });
  keepCardsFresh();
}
