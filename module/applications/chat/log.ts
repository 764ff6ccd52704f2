import { pages } from "../../foundry/windows";
import { closest } from "../base/controls";

interface ChatLog {
  readonly element?: HTMLElement | null;
  readonly popout?: ChatLog;
  readonly isAtBottom: boolean;
  scrollBottom(): unknown;
  updateMessage(message: ChatMessage): Promise<void>;
}

// The types leave these members off the chat log that a system may have replaced.
export const chatLog = () => ui.chat as unknown as ChatLog | undefined;

const copiesOf = (id: string, within: ParentNode): HTMLElement[] => [
  ...within.querySelectorAll<HTMLElement>(`.pnp-message[data-message-id="${id}"]`),
];

/** The logs that show a message and are at the bottom. This must be asked before the message grows. */
function logsAtBottom(id: string): ChatLog[] {
  return [chatLog(), chatLog()?.popout].flatMap((log) =>
    log?.element && copiesOf(id, log.element).length && log.isAtBottom ? log : [],
  );
}

/** Foundry's log scrolls down for a new message, but not for one that grows. */
function followGrowth(id: string, element: HTMLElement): void {
  const logs = logsAtBottom(id);
  if (!logs.length) return;
  const follow = () => logs.filter((log) => log.element?.contains(element)).forEach((log) => log.scrollBottom());
  setTimeout(follow);
  // On another tab the log cannot scroll, and the card has no size until the user comes back.
  const shown = new ResizeObserver(() => {
    if (!element.offsetHeight) return;
    shown.disconnect();
    follow();
  });
  shown.observe(element);
}

let drawings = 0;
const order = new WeakMap<Element, number>();

/** Some builds of generation 13 add a second copy of a message that is updated while it is first being drawn. */
function removeOlderCopies(id: string, element: HTMLElement): void {
  const copies = element.parentElement
    ? copiesOf(id, element.parentElement).filter((copy) => copy.parentElement === element.parentElement)
    : [];
  copies.sort((a, b) => (order.get(b) ?? 0) - (order.get(a) ?? 0));
  for (const copy of copies.slice(1)) copy.remove();
}

/** Foundry replaces a card's element when it changes. If the keyboard was in the old one, it goes to the new. */
function keepFocus(id: string, element: HTMLElement): void {
  const focused = [...pages()]
    .map(({ activeElement }) => activeElement)
    .find((each) => each?.closest(`[data-message-id="${id}"]`));
  const list = focused?.closest("[data-message-id]")?.parentElement;
  if (!focused) return;
  setTimeout(() => {
    if (element.parentElement === list && !focused.isConnected)
      element.querySelector<HTMLElement>(".pnp-card")?.focus({ preventScroll: true });
  });
}

/** Called with each new element of a card, just before Foundry puts it in a log. */
export function watchArrival(id: string, element: HTMLElement): void {
  order.set(element, ++drawings);
  setTimeout(() => removeOlderCopies(id, element));
  followGrowth(id, element);
  keepFocus(id, element);
  element.addEventListener("click", (event) => {
    // Opening a sum makes the newest card grow too.
    if (!element.nextElementSibling && closest(event, "summary")) followGrowth(id, element);
  });
}
