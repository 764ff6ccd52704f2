import { type Card, COLUMNS, type Results } from "../../../engine/dice-and-cards";
import { Refusal } from "../../../engine/refusal";
import { checkedLength, TEXT_FIELDS } from "./card-text";
import { checkIds, type Deck, MAX_CARDS } from "./deck";
import { checkedResult } from "./ladder";

/*
 * C2: edits to a deck. Pulls write only `out` and these change only `cards`, so neither can overwrite the other.
 * For that to work, an id is never reused. A deleted card's id stays in `out` until the next reshuffle.
 */

/** All that is printed on a card. */
export type Face = Omit<Card, "id">;
export type PartialFace = Results & Partial<Face>;

/** Gives an id that no card has had before. */
type NewId = () => string;

export const BLANK_FACE: Face = { name: "", text: "", image: "", combat: 1, physical: 1, social: 1, mental: 1 };

function faceOf({ name = "", text = "", image = "", combat, physical, social, mental }: PartialFace): Face {
  const face = { name, text, image, combat, physical, social, mental };
  for (const column of COLUMNS) checkedResult(face[column]);
  return face;
}

export function requireCard(cards: readonly Card[], id: string): Card {
  const card = cards.find((each) => each.id === id);
  if (!card) throw new Refusal("PNP.Deck.CardGone");
  return card;
}

export function checkSize(count: number): void {
  if (count < 1) throw new Refusal("PNP.Deck.TooFew");
  if (count > MAX_CARDS) throw new Refusal("PNP.Deck.TooMany", { count, max: MAX_CARDS });
}

function inserted(cards: readonly Card[], at: number, more: readonly Card[]): Card[] {
  const all = [...cards.slice(0, at), ...more, ...cards.slice(at)];
  checkSize(all.length);
  checkIds(all);
  return all;
}

/** New cards are not in `out`, so they can be pulled at once. */
export function addCards(cards: readonly Card[], faces: readonly PartialFace[], newId: NewId): Card[] {
  const added = faces.map((face) => ({ id: newId(), ...faceOf(face) }));
  return inserted(cards, cards.length, added);
}

export function copyCard(cards: readonly Card[], id: string, newId: NewId): Card[] {
  const card = requireCard(cards, id);
  for (const field of TEXT_FIELDS) checkedLength(field, card[field]);
  return inserted(cards, cards.indexOf(card) + 1, [{ ...card, id: newId() }]);
}

/** A card that is spent stays spent. */
export function changeCard(cards: readonly Card[], id: string, change: Partial<Face>): Card[] {
  const stored = requireCard(cards, id);
  const changed = { id, ...faceOf({ ...stored, ...change }) };
  for (const field of TEXT_FIELDS) checkedLength(field, changed[field], stored[field]);
  return cards.map((card) => (card.id === id ? changed : card));
}

export function removeCard(cards: readonly Card[], id: string): Card[] {
  const card = requireCard(cards, id);
  checkSize(cards.length - 1);
  return cards.filter((each) => each !== card);
}

/** Takes back a deletion. Done twice, it still gives one card. */
export function restoreCard(cards: readonly Card[], card: Card, at: number): Card[] {
  return cards.some(({ id }) => id === card.id) ? [...cards] : inserted(cards, at, [card]);
}

/** A deck with all new ids, so that a late pull from the deck that it replaces spends none of its cards. */
export function freshDeck(faces: readonly PartialFace[], newId: NewId): Deck {
  return { cards: addCards([], faces, newId), out: [] };
}

/** Cards that look alike, counted together, in the order in which they first appear. */
export function stacks(faces: readonly PartialFace[]): { card: Face; copies: number }[] {
  const byFace = new Map<string, { card: Face; copies: number }>();
  for (const card of faces.map(faceOf)) {
    const key = JSON.stringify(card);
    byFace.set(key, { card, copies: (byFace.get(key)?.copies ?? 0) + 1 });
  }
  return [...byFace.values()];
}

const alphabet = new Intl.Collator(undefined, { numeric: true });

/** Best first, column by column. It depends on the faces alone, so it gives no hint of the next pull. */
export function bestFirst(a: Face, b: Face): number {
  const column = COLUMNS.find((each) => a[each] !== b[each]);
  return column ? b[column] - a[column] : alphabet.compare(a.name, b.name);
}
