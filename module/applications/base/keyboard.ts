import { closest } from "./controls";

const PRESSABLE = "button, summary";

/** The buttons that were last reached with the pointer, and not with the keyboard. */
const clicked = new WeakSet<EventTarget>();

/**
 * Outside a form, Foundry uses Tab, Space and Enter for the canvas and for pausing, so we stop them at our controls.
 * The exception is Space on a button that only has the focus because it was clicked: that should pause the game.
 */
export function shareKeys(root: HTMLElement): void {
  root.addEventListener("click", (event) => {
    const button = closest(event, PRESSABLE);
    // `detail` is 0 for a click that was made with Enter or Space.
    if (button && event.detail) clicked.add(button);
  });
  root.addEventListener("keyup", ({ key, target }) => {
    if (target && (key === "Tab" || key.startsWith("Arrow"))) clicked.delete(target);
  });
  root.addEventListener("keydown", (event) => {
    const control = closest(event, `${PRESSABLE}, input, select, textarea, [contenteditable]`);
    // A key that is held down presses a button once.
    if (event.key === "Enter" && event.repeat && control?.matches(PRESSABLE)) event.preventDefault();
    if (event.key === " " && !event.defaultPrevented && (!control || clicked.has(control))) {
      if (control) event.preventDefault();
      control?.blur();
    } else if (["Tab", " ", "Enter"].includes(event.key) || event.defaultPrevented) {
      event.stopPropagation();
    }
  });
}
