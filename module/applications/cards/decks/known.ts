import { once } from "es-toolkit";
import { actorAt, listen } from "../../../foundry";
import { exchangesOn } from "../../../foundry/live/chat";
import { faceDownOf } from "../../../foundry/live/face-down";
import { recordedDraws } from "../../../games/cards/recorded-draws";
import type { Deck } from "../../../games/cards/rules/deck";
import { type KnownDeck, knownDeck } from "../../../games/cards/rules/known-deck";
import type { CardCharacter } from "../../../games/cards/schema/actor";
import { deckOf, type Holder } from "./holder";

function redrawDecks(message: ChatMessage): void {
  for (const { draw } of exchangesOn(message).flatMap(({ inputs }) => recordedDraws(inputs)))
    actorAt(draw.drawnBy)?.render();
}

/** Revealing a chat card, making it private or deleting it turns its cards over, with no change to any actor. */
const watchAudiences = once(() => {
  listen(["updateChatMessage"], (message: ChatMessage, changed: object) => {
    if ("whisper" in changed || "blind" in changed) redrawDecks(message);
  });
  listen(["deleteChatMessage"], redrawDecks);
});

function asKnown(uuid: string, deck: Deck): KnownDeck {
  watchAudiences();
  return knownDeck(deck, faceDownOf(uuid));
}

export const knownDeckOf = (holder: Holder): KnownDeck => asKnown(holder.uuid ?? "", deckOf(holder));

/** A character whose deck is as this user knows it. Odds that are worked out from it give no card away. */
export function withKnownDeck(character: CardCharacter) {
  return { ...character, system: { ...character.system, deck: asKnown(character.uuid, character.system.deck) } };
}
