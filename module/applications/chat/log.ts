import { compact } from "es-toolkit";
import { pages } from "../../foundry";
import { closest } from "../base/controls";
import { coreUI } from "../sidebar";

const copiesOf = (id: string, within: ParentNode): HTMLElement[] => [
  ...within.querySelectorAll<HTMLElement>(`.pnp-message[data-message-id="${id}"]`),
];

/** Foundry's log scrolls down for a new message, but not for one that grows. Call this before the message grows. */
function followGrowth(id: string, element: HTMLElement): void {
  const allLogs = compact([coreUI().chat, coreUI().chat?.popout]);
  const logs = allLogs.filter((log) => log.element && copiesOf(id, log.element).length && log.isAtBottom);
  if (!logs.length) return;
  const follow = () => logs.filter((log) => log.element?.contains(element)).forEach((log) => log.scrollBottom());
  setTimeout(follow);
  // On another tab the log cannot scroll, and the card has no size until the user comes back.
  const observer = new ResizeObserver(() => {
    if (!element.offsetHeight) return;
    observer.disconnect();
    follow();
  });
  observer.observe(element);
}

let renderCount = 0;
const renderOrder = new WeakMap<Element, number>();

/** Some builds of generation 13 add a second copy of a message that is updated while it is first being drawn. */
function removeOlderCopies(id: string, element: HTMLElement): void {
  const list = element.parentElement;
  const copies = list ? copiesOf(id, list).filter((copy) => copy.parentElement === list) : [];
  copies.sort((a, b) => (renderOrder.get(b) ?? 0) - (renderOrder.get(a) ?? 0));
  for (const copy of copies.slice(1)) copy.remove();
}

/** Foundry replaces a card's element when it changes. If the focus was in the old one, it goes to the new one. */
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
export function fitIntoLog(id: string, element: HTMLElement): void {
  renderOrder.set(element, ++renderCount);
  setTimeout(() => removeOlderCopies(id, element));
  followGrowth(id, element);
  keepFocus(id, element);
  element.addEventListener("click", (event) => {
    // Opening a sum makes the newest card grow too.
    if (!element.nextElementSibling && closest(event, "summary")) followGrowth(id, element);
  });
}
