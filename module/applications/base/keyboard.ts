import { closest } from "./controls";

const PRESSABLE = "button, summary";

/** The buttons that were last reached with the pointer, and not with the keyboard. */
const clicked = new WeakSet<EventTarget>();

/**
 * Shares the keyboard with Foundry. Outside a form it takes Tab, Space and Enter for the canvas and the pause, so those
 * stay with our controls. But a button keeps the focus after a click, and Space is then meant for the pause.
 */
export function shareKeys(root: HTMLElement): void {
  root.addEventListener("click", (event) => {
    const button = closest(event, PRESSABLE);
    // A click that was made with Enter or Space counts no presses.
    if (button && event.detail) clicked.add(button);
  });
  root.addEventListener("keyup", ({ key, target }) => {
    if (target && (key === "Tab" || key.startsWith("Arrow"))) clicked.delete(target);
  });
  root.addEventListener("keydown", (event) => {
    const control = closest(event, `${PRESSABLE}, input, select, textarea`);
    if (event.key === " " && !event.defaultPrevented && (!control || clicked.has(control))) {
      if (control) event.preventDefault();
      control?.blur();
    } else if (["Tab", " ", "Enter"].includes(event.key) || event.defaultPrevented) {
      event.stopPropagation();
    }
  });
}
