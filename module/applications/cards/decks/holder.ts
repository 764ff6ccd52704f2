import { CardActorData } from "../../../data/models";
import { type Card, Refusal } from "../../../engine";
import { currentUser, queueOf, writable } from "../../../foundry";
import { itemStateOf } from "../../../foundry/live/world";
import type { Deck } from "../../../games/cards/rules/deck";
import { freshDeck, type PartialFace } from "../../../games/cards/rules/deck-edit";

/** An Action Cards character, or a deck item. */
export type Holder = Actor | Item;

export const isActor = (holder: Holder): holder is Actor => holder instanceof foundry.documents.Actor;

export const newId = (): string => foundry.utils.randomID();

/** The deck as it is stored. Whatever shows which cards are spent must use `knownDeckOf` instead. */
export function deckOf(holder: Holder): Deck {
  const system: unknown = holder.system;
  if (system instanceof CardActorData) return system.stored.deck;
  const [item] = isActor(holder) ? [] : itemStateOf(holder);
  if (item?.type === "deck") return { cards: item.system.cards, out: [] };
  throw new Refusal("PNP.Deck.NotADeck", { name: holder.name });
}

export const maySee = (holder: Holder): boolean => holder.testUserPermission(currentUser(), "OBSERVER");

export const mayEdit = ({ isOwner, pack }: Holder): boolean => isOwner && !(pack && game.packs?.get(pack)?.locked);

export function checkEditable(holder: Holder): void {
  if (!mayEdit(holder)) throw new Refusal(holder.isOwner ? "PNP.Deck.Locked" : "PNP.Deck.NotYours");
}

/** Writes are queued, and each reads the deck just before it writes, so that quick edits do not overwrite each other. */
function write(holder: Holder, change: (deck: Deck) => Partial<Deck>): Promise<void> {
  return queueOf(holder).add(async () => {
    checkEditable(holder);
    const deck = change(deckOf(holder));
    await writable(holder).update({ system: isActor(holder) ? { deck } : { cards: deck.cards } });
  });
}

/** Never writes `out`, which a pull may be changing at this moment. */
export function editCards(holder: Holder, change: (cards: Card[]) => Card[]): Promise<void> {
  return write(holder, ({ cards }) => ({ cards: change(cards) }));
}

export function replaceDeck(holder: Holder, faces: readonly PartialFace[]): Promise<void> {
  return write(holder, () => freshDeck(faces, newId));
}
