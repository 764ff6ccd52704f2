import type { Point } from "./geometry";

/** How far the pointer must travel before a press is a drag and not a click. */
const DRAG_THRESHOLD = 5;

/** `offset` is how far the pointer is from where it was pressed. */
export interface Drag {
  move(event: PointerEvent, offset: Point): void;
  drop?(event: PointerEvent, offset: Point): void;
  /** After a drop, and also when the drag is cancelled. */
  end?(dropped: boolean): void;
}

/** Follows one press until it is released. `begin` is called only if it turns into a drag. Escape cancels the drag. */
export function followPress(press: PointerEvent, within: HTMLElement, begin: () => Drag): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const page = within.ownerDocument;
  const offsetOf = (event: PointerEvent) => ({ x: event.clientX - press.clientX, y: event.clientY - press.clientY });
  let drag: Drag | undefined;

  const finish = (dropped: boolean) => {
    listening.abort();
    if (within.hasPointerCapture(press.pointerId)) within.releasePointerCapture(press.pointerId);
    drag?.end?.(dropped);
  };
  const onMove = (event: PointerEvent) => {
    if (event.pointerId !== press.pointerId) return;
    const offset = offsetOf(event);
    if (!drag && Math.hypot(offset.x, offset.y) < DRAG_THRESHOLD) return;
    // Capturing also sends the click that ends a drag to `within`, so that it presses nothing.
    if (!drag) within.setPointerCapture(press.pointerId);
    (drag ??= begin()).move(event, offset);
  };
  const onUp = (event: PointerEvent) => {
    if (event.pointerId !== press.pointerId) return;
    drag?.drop?.(event, offsetOf(event));
    finish(true);
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || !drag) return;
    event.stopPropagation();
    finish(false);
  };
  page.addEventListener("pointermove", onMove, options);
  page.addEventListener("pointerup", onUp, options);
  page.addEventListener("pointercancel", () => finish(false), options);
  page.addEventListener("keydown", onKey, options);
}
