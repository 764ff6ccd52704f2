import morphdom from "morphdom";

/** Goes by tag name, since a detached window has element classes of its own. */
function isTextBox(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  return element.matches("textarea, input:not([type=checkbox], [type=radio], [type=file])");
}

function hasUnsavedTyping(element: Element): boolean {
  const isFocused = element.ownerDocument.activeElement === element;
  return isFocused && isTextBox(element) && element.value !== element.defaultValue;
}

/** Makes `shown` look like `next` in place, so that focus, scrolling, open details and half-typed text all survive. */
export function morph(shown: HTMLElement, next: HTMLElement): void {
  morphdom(shown, next, {
    onBeforeElUpdated(from, to) {
      // A template can render an empty placeholder for an element that has not changed.
      if (to.hasAttribute("data-unchanged")) return false;
      if (from.tagName === "DETAILS") to.toggleAttribute("open", from.hasAttribute("open"));
      return !hasUnsavedTyping(from) && !from.hasAttribute("data-keep");
    },
  });
}
