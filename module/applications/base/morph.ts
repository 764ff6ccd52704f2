import morphdom from "morphdom";
import { focusNear, withAncestors } from "../../foundry";
import { isTextBox } from "./controls";
import { isPaused } from "./single-click";

/** What a control does. A redraw can reuse its element for another control, which must not inherit the focus. */
const purposeOf = (control: Element): string | null => control.getAttribute("data-click");

/**
 * Foundry's editor and its links build themselves, so rich text is never patched. It is replaced whole when it has
 * changed, but not while its editor is open.
 */
function replaceRichText(from: HTMLElement, to: HTMLElement): false {
  const editor = from.querySelector("prose-mirror");
  const isEditing = editor && "open" in editor && editor.open && to.querySelector("prose-mirror");
  if (!isEditing && from.dataset.version !== to.dataset.version) {
    for (const { name } of [...from.attributes]) from.removeAttribute(name);
    for (const { name, value } of to.attributes) from.setAttribute(name, value);
    from.replaceChildren(...to.childNodes);
  }
  return false;
}

/** Makes `shown` look like `next` in place, so that focus, scrolling, open details and half-typed text all survive. */
export function morph(shown: HTMLElement, next: HTMLElement): void {
  const { activeElement } = shown.ownerDocument;
  const [focused, ...around] = shown.contains(activeElement) ? withAncestors(activeElement) : [];
  const purpose = focused && purposeOf(focused);
  morphdom(shown, next, {
    // The ids inside rich text are the user's, and need not be unique.
    getNodeKey: (node) => ("id" in node && node.id && !node.parentElement?.closest(".pnp-rich") ? node.id : undefined),
    onBeforeElUpdated(from, to) {
      if ([from, to].some(({ classList }) => classList.contains("pnp-rich"))) return replaceRichText(from, to);
      // A template can render an empty placeholder for an element that has not changed.
      if (to.hasAttribute("data-unchanged")) return false;
      if (from.tagName === "DETAILS") to.toggleAttribute("open", from.hasAttribute("open"));
      if (isPaused(from)) to.setAttribute("aria-disabled", "true");
      if (from === focused && from.tabIndex < 0 && !to.hasAttribute("tabindex")) to.tabIndex = -1;
      if (from !== focused || !isTextBox(from) || from.value === from.defaultValue)
        return !from.hasAttribute("data-keep");
      // The typing stays. The box still learns what is stored, so that it follows again once the two agree.
      if (isTextBox(to)) from.defaultValue = to.defaultValue;
      return false;
    },
  });
  if (focused && focused !== shown) focusNear(purposeOf(focused) === purpose ? [focused, ...around] : around);
}
