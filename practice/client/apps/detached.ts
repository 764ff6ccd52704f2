import { h } from "../shell/dom";

/** Generation 14 can move applications to another browser window. Here that is a frame, with a document of its own. */
const frames = new Map<string, HTMLIFrameElement>();

export function detachedBody(windowId: string): HTMLElement {
  const open = frames.get(windowId)?.contentDocument?.body;
  if (open) return open;
  const frame = h("iframe.detached-window", {
    id: `detached-${windowId}`,
    title: "Detached window",
  }) as HTMLIFrameElement;
  frames.set(windowId, frame);
  document.body.append(frame);
  const page = frame.contentDocument as Document;
  page.head.append(...[...document.querySelectorAll("style, link[rel=stylesheet]")].map((css) => css.cloneNode(true)));
  page.body.className = document.body.className;
  return page.body;
}

export function closeIfEmpty(windowId: string): void {
  if (detachedBody(windowId).childElementCount) return;
  frames.get(windowId)?.remove();
  frames.delete(windowId);
}
