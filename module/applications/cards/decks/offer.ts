// This loads at start-up, since an offer may be in the chat log already.
import * as v from "valibot";
import { text, valueAt } from "../../../engine";
import { actorAt, listen, SYSTEM_ID } from "../../../foundry";
import { localizeForViewer } from "../../../foundry/live/viewer";
import { bindActions } from "../../base/windows";
import { offerSchema } from "./offer-schema";

/** Names are put in here and not in the message's content, where Foundry would turn them into links and rolls. */
function drawOffer(message: ChatMessage, element: HTMLElement): void {
  const card = element.querySelector<HTMLElement>(".pnp-deck-offer");
  const { success, output: offer } = v.safeParse(offerSchema, valueAt(message.flags, `${SYSTEM_ID}.deckOffer`));
  if (!card || !success) return;
  const { to, name, cards } = offer;
  const words = text("PNP.Deck.Give.Offer", { name, count: cards.length, who: { who: to } });
  card.querySelector("p")?.replaceChildren(localizeForViewer(words));
  if (!actorAt(to)?.isOwner) card.querySelector("button")?.remove();
  bindActions(card, () => ({ accept: async () => (await import("./give")).acceptOffer(offer) }));
}

export function registerDeckOffers(): void {
  listen(["renderChatMessageHTML"], drawOffer);
}
