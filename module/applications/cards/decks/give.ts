// A copy of a deck goes to another character only when one of that character's owners agrees.
import { completed, Refusal, text } from "../../../engine";
import { actorAt, create, currentUser, localize, notify, SYSTEM_ID, template, translate } from "../../../foundry";
import { readActor } from "../../../foundry/live/world";
import { cardList } from "../../../games/cards/schema/deck";
import { promptForm } from "../../base/form";
import { renderTemplate } from "../../base/helpers";
import { deckOf, type Holder } from "./holder";
import type { DeckOffer } from "./offer-schema";
import { receiveCards } from "./receive";
import { copyName } from "./transfer";

const playersOf = (actor: Actor): User[] =>
  game.users?.filter((user) => !user.isGM && actor.testUserPermission(user, "OWNER")) ?? [];

/** The user's own characters, and other players' under the names that this user knows. */
function recipients(holder: Holder) {
  const all = (game.actors?.contents ?? []).flatMap((actor) => {
    const { character } = readActor(actor);
    if (actor === holder || character?.game !== "cards") return [];
    const { uuid, name, hidden } = character;
    if (actor.isOwner) return { uuid, name: actor.name, isOwn: true };
    return !hidden && playersOf(actor).length ? { uuid, name, isOwn: false } : [];
  });
  return all.sort((a, b) => a.name.localeCompare(b.name));
}

function recipientAt(uuid: string): Actor {
  const actor = actorAt(uuid);
  if (!actor) throw new Refusal("PNP.Deck.Give.Gone");
  return actor;
}

/** The cards are on the message, so the offer waits for a player who is away, and later edits do not change it. */
async function sendOffer(actor: Actor, deckOffer: DeckOffer): Promise<void> {
  const players = playersOf(actor);
  if (!players.length) throw new Refusal("PNP.Deck.Give.Gone");
  await create("ChatMessage", {
    author: currentUser().id,
    whisper: players.map(({ id }) => id),
    content: await renderTemplate(template("decks/offer"), {}),
    flags: { [SYSTEM_ID]: { deckOffer } },
  });
  notify("info", localize(text("PNP.Deck.Give.Sent", { players: players.map(({ name }) => name) })));
}

export async function acceptOffer({ to, name, cards }: DeckOffer): Promise<void> {
  // A player wrote the message, so its cards are checked like any other input.
  const checked = completed(cardList, cards, name);
  await receiveCards(recipientAt(to), { name, cards: () => checked });
}

export async function giveDeck(holder: Holder): Promise<void> {
  if (!recipients(holder).length) throw new Refusal("PNP.Deck.Give.Nobody");
  const actor = await promptForm({
    title: localize(text("PNP.Deck.Give.Title", { name: holder.name })),
    submitLabel: translate("PNP.Deck.Give.Submit"),
    partial: "pnp-deck-give",
    context(values) {
      const all = recipients(holder);
      const chosen = all.find(({ uuid }) => uuid === values.text("to")) ?? all[0];
      return { chosen, recipients: all.map((each) => ({ ...each, selected: each === chosen })) };
    },
    submit: (values) => recipientAt(values.text("to")),
  });
  if (!actor) return;
  const offer = { to: actor.uuid ?? "", name: copyName(holder), cards: structuredClone(deckOf(holder).cards) };
  await (actor.isOwner ? acceptOffer(offer) : sendOffer(actor, offer));
}
