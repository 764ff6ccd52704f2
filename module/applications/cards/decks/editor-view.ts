import type { Card } from "../../../engine";
import { currentUser, translate } from "../../../foundry";
import { pileCounts } from "../../../games/cards/rules/known-deck";
import { browse, type Filter, PAGE_SIZE, PILES } from "./browse";
import type { ColumnShifter } from "./columns";
import { type Holder, isActor, mayEdit } from "./holder";
import { knownDeckOf } from "./known";
import { maySaveItems } from "./transfer";
import type { UnsavedText } from "./typing";
import { columnsView, faceViewer, ladderView, spreadView } from "./views";

function resultsView(card: Card) {
  const ladder = ladderView();
  return columnsView().map((each) => {
    return { ...each, options: ladder.map((step) => ({ ...step, selected: step.result === card[each.column] })) };
  });
}

/** What the editor's template draws of a deck. */
export function editorView(holder: Holder, filter: Filter, unsaved: UnsavedText, columns: ColumnShifter) {
  const deck = knownDeckOf(holder);
  const { piles, found, card, first, page } = browse(deck, filter);
  const counts = pileCounts(deck);
  const view = faceViewer();
  const spent = new Set(piles.spent);
  return {
    editable: mayEdit(holder),
    maySave: maySaveItems(),
    mayBrowse: currentUser().can("FILES_BROWSE"),
    search: filter.search,
    piles: (isActor(holder) ? PILES : PILES.slice(0, 1)).map((id) => {
      return { id, label: translate(`PNP.Deck.Pile.${id}`), count: counts[id], active: id === filter.pile };
    }),
    faceDown: deck.faceDown,
    spread: mayEdit(holder) ? columns.view(deck.cards, piles[filter.pile]) : spreadView(piles[filter.pile]),
    cards: page.map((each) => ({ id: each.id, face: view(each), spent: spent.has(each), chosen: each === card })),
    paging: found.length > PAGE_SIZE && { from: first + 1, to: first + page.length, count: found.length },
    chosen: card && { id: card.id, ...unsaved.boxesOf(card), face: view(card), results: resultsView(card) },
  };
}
