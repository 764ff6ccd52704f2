import { confirm } from "../../../documents/confirm";
import { Refusal, text } from "../../../engine";
import { localize, notify, template } from "../../../foundry";
import { drawPile, pilesOf } from "../../../games/cards/rules/deck";
import type { CardCharacter } from "../../../games/cards/schema/actor";
import type { Handlers } from "../../base/windows";
import { SystemItemSheet } from "../../sheets/item-sheet";
import { checkEditable, deckOf, type Holder, mayEdit, maySee, replaceDeck } from "./holder";
import { pileView, spreadView } from "./views";

/** What the `pnp-deck-panel` partial draws, as `deck`. */
export function deckPanel({ system: { deck } }: CardCharacter) {
  const { left, spent } = pilesOf(deck);
  return {
    size: deck.cards.length,
    spread: spreadView(drawPile(deck).pile),
    left: pileView(left),
    spent: pileView(spent),
  };
}

export function deckActions(holder: Holder): Handlers {
  return { openDeck: async ({ dataset }) => (await import("./editor")).openEditor(holder, dataset.pile) };
}

/** Gives a character a copy of a deck item's cards in place of their own, once the user agrees. */
export async function takeDeck(actor: Actor, item: Item): Promise<void> {
  checkEditable(actor);
  if (!maySee(item)) throw new Refusal("PNP.Deck.Hidden");
  const { cards } = deckOf(item);
  const names = { name: actor.name, deck: item.name, count: cards.length };
  if (!(await confirm("PNP.Deck.Replace", text("PNP.Deck.TakeQuestion", names)))) return;
  await replaceDeck(actor, cards);
  notify("info", localize(text("PNP.Deck.Taken", names)));
}

export class DeckSheet extends SystemItemSheet {
  static override DEFAULT_OPTIONS: object = { position: { width: 620 } };
  static override PARTS = { sheet: { template: template("decks/item") } };

  protected override renderHooks(): readonly string[] {
    return ["updateSetting", "createSetting"];
  }

  protected override details(): object {
    const { cards } = deckOf(this.document);
    return { editable: mayEdit(this.document), spread: spreadView(cards), pile: pileView(cards) };
  }

  protected override actions(): Handlers {
    return { ...super.actions(), ...deckActions(this.document) };
  }
}
