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

export const focusedElement = (): Element | null =>
  (focusedDetached()?.element.ownerDocument ?? globalThis.document).activeElement;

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

/** Foundry neither gives a new window the focus, nor restores it when the window closes. */
function takeFocus(app: AppWindow, opener: Element | null): void {
  const { element } = app;
  element.tabIndex = -1;
  if (!element.contains(element.ownerDocument.activeElement)) element.focus({ preventScroll: true });
  const restoreFocus = () => {
    const page = opener?.ownerDocument;
    // Only an element that can be focused is ever the active one. In a detached window `instanceof` could not tell.
    if (page?.activeElement === page?.body) (opener as HTMLElement | null)?.focus({ preventScroll: true });
  };
  app.addEventListener("close", restoreFocus, { once: true });
}

const prepared = new WeakSet<HTMLElement>();

/** Places a window that has just opened, and gives it the keyboard. A second call does nothing. */
export function prepareWindow(app: AppWindow, opener: Element | null): void {
  if (!app.rendered || prepared.has(app.element)) return;
  prepared.add(app.element);
  keepClear(app);
  closeOnEscape(app);
  takeFocus(app, opener);
}

/** Opens an application in the browser window that the user is in, or brings it to the front. */
export async function openWindow(app: AppWindow): Promise<void> {
  const opener = focusedElement();
  const from = app.rendered ? undefined : focusedDetached();
  await app.render({ force: true, ...(from && { window: { detached: true, windowId: windowIdOf(from) } }) });
  prepareWindow(app, opener);
}
