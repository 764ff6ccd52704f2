import type { Handler } from "./controls";

/** How long a button stays unavailable after a press. The two clicks of a double click are closer than this. */
const PAUSE_MS = 400;

/** The buttons that have only just been pressed, and whether that was with the pointer. */
const paused = new WeakMap<Element, boolean>();

/** A redraw must not make a paused button available early. */
export const isPaused = (button: Element): boolean => paused.has(button);

/**
 * For a button that acts in the game. By the second click of a double click the first may be done, and the same button
 * may be the next character's, or another may have slid under the pointer.
 */
export function singleClick(action: Handler | undefined): Handler {
  return (button, event) => {
    if (event.type !== "click") return action?.(button, event);
    // `detail` counts the clicks in a row, and is 0 for a key. A key after a click is no slip of the finger.
    const clicks = "detail" in event ? Number(event.detail) : 0;
    if (clicks === 2 || paused.get(button) === clicks > 0) return undefined;
    paused.set(button, clicks > 0);
    // Unlike `disabled`, this keeps the focus.
    button.setAttribute("aria-disabled", "true");
    setTimeout(() => {
      paused.delete(button);
      button.removeAttribute("aria-disabled");
    }, PAUSE_MS);
    return action?.(button, event);
  };
}
