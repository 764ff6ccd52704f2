// Older cards, and the lines of a group's card, fold to one line.
import { uniq } from "es-toolkit";
import { text } from "../../engine";
import { listen, localize, pages } from "../../foundry";
import { exchangeOn } from "../../foundry/live/chat";
import { listNames } from "../../games/common/name-ranges";
import { closestData } from "../base/controls";

/** How many of the newest cards stay open. One-line notes are not counted. */
const OPEN_CARDS = 2;
/** No more than this many of the newest messages are looked at. */
const RECENT = 30;

const FOLDED = "pnp-folded";

/** By the id of their exchange: what this user has opened or folded. Foundry draws a card afresh whenever it changes. */
const byHand = new Map<string, boolean>();

function newestCards(): string[] {
  const cards = (game.messages?.contents.slice(-RECENT) ?? []).flatMap((message) => {
    const exchange = message.isContentVisible && exchangeOn(message);
    return exchange && !exchange.step ? exchange.intent.id : [];
  });
  return cards.slice(-OPEN_CARDS);
}

/** Whether a card is drawn folded. One that needs a user never is, and one that `isMinor` is from the start. */
export function foldingOf(id: string, { isMinor = false, needsUser = false }) {
  const isOld = isMinor || !newestCards().includes(id);
  return { mayFold: !needsUser, folded: !needsUser && (byHand.get(id) ?? isOld) };
}

/** The start of a folded line: "Rat 3 → Pip", or just who or what it is if nobody was attacked. */
export const towards = (who: string, targets: string[]): string =>
  targets.length ? localize(text("PNP.Card.Blow", { who, targets: listNames(uniq(targets)) })) : who;

/** Some results in words, with those that repeat counted: "Miss ×5 · Stunned". */
export function tally(results: string[]): string {
  const counts = new Map<string, number>();
  for (const result of results) counts.set(result, (counts.get(result) ?? 0) + 1);
  // One result can hold a comma, so a dot parts them.
  return [...counts]
    .map(([result, count]) => (count > 1 ? localize(text("PNP.Card.Tally", { result, count })) : result))
    .join(" · ");
}

const buttonsOf = (card: Element) => card.querySelectorAll<HTMLElement>(":scope > .pnp-card-head [data-click=fold]");

function setFolded(card: HTMLElement, folded: boolean): void {
  const hadFocus = card.matches(":focus-within");
  card.classList.toggle(FOLDED, folded);
  // One of the two buttons is hidden, so the focus goes to the other.
  for (const button of hadFocus ? buttonsOf(card) : []) button.focus({ preventScroll: true });
}

/** Opens or folds the card or line that a button is on. */
export function toggleFolded(button: HTMLElement): void {
  const card = button.closest<HTMLElement>("[data-foldable]");
  const folded = !card?.classList.contains(FOLDED);
  byHand.set(closestData(button, "exchange"), folded);
  if (card) setFolded(card, folded);
}

/** Folds the cards that are no longer among the newest, unless this user is at work on them. */
function foldOlderCards(): void {
  const newest = newestCards();
  const open = [...pages()].flatMap((page) => [
    ...page.querySelectorAll<HTMLElement>(`.pnp-card[data-foldable]:not(.${FOLDED})`),
  ]);
  for (const card of open) {
    const id = closestData(card, "exchange");
    const isInUse = byHand.has(id) || card.querySelector(":is(input, select):focus");
    if (!newest.includes(id) && !isInUse) setFolded(card, true);
  }
}

export function foldOlderCardsAsChatGrows(): void {
  listen(["createChatMessage"], foldOlderCards);
  listen(["deleteChatMessage"], (message: ChatMessage) => byHand.delete(exchangeOn(message)?.intent.id ?? ""));
}
