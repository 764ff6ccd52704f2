import type { Handler } from "./windows";

/** How long a button stays unavailable after a press. The two clicks of a double click are closer than this. */
const PAUSE_MS = 400;

const paused = new WeakSet<Element>();

/** Whether a button has only just been pressed. A redraw must not make it available early. */
export const isPaused = (button: Element): boolean => paused.has(button);

/**
 * For a button that acts in the game. By the second click of a double click the first may be done, and the same button
 * may be the next character's, or another may have slid under the pointer.
 */
export function singleClick(action: Handler | undefined): Handler {
  return (button, event) => {
    if (event.type !== "click") return action?.(button, event);
    if (isPaused(button) || ("detail" in event && Number(event.detail) > 1)) return undefined;
    paused.add(button);
    // Unlike `disabled`, this keeps the focus.
    button.setAttribute("aria-disabled", "true");
    setTimeout(() => {
      paused.delete(button);
      button.removeAttribute("aria-disabled");
    }, PAUSE_MS);
    return action?.(button, event);
  };
}
