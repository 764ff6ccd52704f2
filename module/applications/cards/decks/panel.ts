// A deck on the sheet of a character or of an item.
import { confirm } from "../../../documents/confirm";
import { Refusal, text } from "../../../engine";
import { localize, notify } from "../../../foundry";
import { drawPile, pilesOf } from "../../../games/cards/rules/deck";
import { type KnownDeck, pileCounts } from "../../../games/cards/rules/known-deck";
import { editsDone } from "../../base/edit";
import { checkEditable, deckOf, mayEdit, maySee, replaceDeck } from "./holder";
import { pileView, spreadView } from "./views";

/** What the `pnp-deck-panel` partial draws, as `deck`. */
export function deckPanel(deck: KnownDeck) {
  const { left, spent } = pilesOf(deck);
  return {
    counts: pileCounts(deck),
    faceDown: deck.faceDown,
    spread: spreadView(drawPile(deck).pile),
    left: pileView(left),
    spent: { ...pileView(spent), faceDown: deck.faceDown },
  };
}

export function deckItemView(item: Item) {
  const { cards } = deckOf(item);
  return { editable: mayEdit(item), spread: spreadView(cards), pile: pileView(cards) };
}

/** Gives a character a copy of a deck item's cards in place of their own, once the user agrees. */
export async function takeDeck(actor: Actor, item: Item): Promise<void> {
  checkEditable(actor);
  if (!maySee(item)) throw new Refusal("PNP.Deck.Hidden");
  await editsDone(item);
  const { cards } = deckOf(item);
  const names = { name: actor.name, deck: item.name, count: cards.length };
  if (!(await confirm("PNP.Deck.Replace", text("PNP.Deck.TakeQuestion", names)))) return;
  await replaceDeck(actor, cards);
  notify("info", localize(text("PNP.Deck.Taken", names)));
}
