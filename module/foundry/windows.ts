import { type Box, fitted, freeArea } from "./screen";

/** The part of ApplicationV2 that we use. */
export interface AppWindow {
  readonly element: HTMLElement;
  readonly rendered: boolean;
  readonly position: { left?: number; top?: number; height?: number | "auto" };
  /** Generation 14 gives a `windowId` to an application that is detached into another browser window. */
  readonly window: object;
  render(options: object): Promise<unknown>;
  close(): Promise<unknown>;
  setPosition(position: Partial<Box>): unknown;
  addEventListener(type: string, listener: () => void, options: { once: boolean }): void;
}

function windowIdOf({ window }: Pick<AppWindow, "window">): unknown {
  return "windowId" in window ? window.windowId : undefined;
}

/** The open applications that are in other browser windows. */
const detached = () => [...foundry.applications.instances.values()].filter((app) => app.rendered && windowIdOf(app));

/** The main page, and that of each detached window. */
export function pages(): Set<Document> {
  return new Set([globalThis.document, ...detached().map(({ element }) => element.ownerDocument)]);
}

const focusedDetached = () => detached().find(({ element }) => element.ownerDocument.hasFocus());

/** The element that has the focus, and those around it. */
export const focusedElements = (): HTMLElement[] =>
  withAncestors((focusedDetached()?.element.ownerDocument ?? globalThis.document).activeElement);

/** Moves and shrinks a window until it covers neither the sidebar, the hotbar nor a popped-out tracker. */
export function keepClear(app: AppWindow, area = freeArea()): void {
  if (windowIdOf(app)) return;
  const isAutoHeight = app.position.height === "auto";
  if (isAutoHeight) app.element.style.maxHeight = `${area.height}px`;
  const { height, ...place } = fitted(app.element.getBoundingClientRect(), area);
  app.setPosition(isAutoHeight ? place : { ...place, height });
}

/** Left to Foundry, Escape would close every window, or none while a field has the focus. */
export function closeOnEscape(app: AppWindow): void {
  app.element.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.stopPropagation();
    if (!event.defaultPrevented && !event.repeat) void app.close();
  });
}

/** An element and those around it, nearest first, short of the page's body. Take them before anything is redrawn. */
export function withAncestors(element: Element | null): HTMLElement[] {
  const elements: HTMLElement[] = [];
  // Only an element that can be focused is ever the active one. In a detached window `instanceof` could not tell.
  for (let each = element as HTMLElement | null; each && each.tagName !== "BODY"; each = each.parentElement)
    elements.push(each);
  return elements;
}

/** What can hold the focus for a control inside it that has gone: a row, a part of a window, or the window. */
const STANDS_IN = "li, .pnp, .application";

/** Gives the focus to a control, or if that is gone or hidden, to the nearest element around it. Tab goes on from there. */
export function focusNear(elements: HTMLElement[]): void {
  for (const element of elements) {
    if (element.matches(STANDS_IN) && !element.hasAttribute("tabindex")) element.tabIndex = -1;
    if (element.ownerDocument.activeElement !== element) element.focus({ preventScroll: true });
    if (element.ownerDocument.activeElement === element) return;
  }
}

/** Foundry neither gives a new window the focus, nor restores it when the window closes. */
function takeFocus(app: AppWindow, opener: HTMLElement[]): void {
  const { element } = app;
  element.tabIndex = -1;
  if (!element.contains(element.ownerDocument.activeElement)) element.focus({ preventScroll: true });
  const restoreFocus = () => {
    const page = opener[0]?.ownerDocument;
    if (page?.activeElement === page?.body) focusNear(opener);
  };
  app.addEventListener("close", restoreFocus, { once: true });
}

const prepared = new WeakSet<HTMLElement>();

/** Places a window that has just opened, and gives it the keyboard. A second call does nothing. */
export function prepareWindow(app: AppWindow, opener: HTMLElement[]): void {
  if (!app.rendered || prepared.has(app.element)) return;
  prepared.add(app.element);
  keepClear(app);
  closeOnEscape(app);
  takeFocus(app, opener);
}

/** Opens an application in the browser window that the user is in, or brings it to the front. */
export async function openWindow(app: AppWindow): Promise<void> {
  const opener = focusedElements();
  const from = app.rendered ? undefined : focusedDetached();
  await app.render({ force: true, ...(from && { window: { detached: true, windowId: windowIdOf(from) } }) });
  prepareWindow(app, opener);
}
