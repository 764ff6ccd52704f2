import morphdom from "morphdom";

type TextBox = HTMLInputElement | HTMLTextAreaElement;

/** Goes by tag name, since a detached window has element classes of its own. */
function isTextBox(element: Element): element is TextBox {
  return element.matches("textarea, input:not([type=checkbox], [type=radio], [type=file])");
}

/** Whether the user is in this box and has typed what is not saved yet. */
function isBeingTyped(element: Element): boolean {
  return (
    element.ownerDocument.activeElement === element && isTextBox(element) && element.value !== element.defaultValue
  );
}

/** Makes `shown` look like `next` in place, so that focus, scrolling, open folds and half-typed text all survive. */
export function morph(shown: HTMLElement, next: HTMLElement): void {
  morphdom(shown, next, {
    onBeforeElUpdated(from, to) {
      // A template can stand an empty element in for one that it knows to be on show already.
      if (to.hasAttribute("data-unchanged")) return false;
      if (from.tagName === "DETAILS") to.toggleAttribute("open", from.hasAttribute("open"));
      return !isBeingTyped(from) && !from.hasAttribute("data-keep");
    },
  });
}
