import { localize, SYSTEM_ID } from "../../foundry";
import type { Handler } from "../base/controls";
import { singleClick } from "../base/single-click";
import { bindActions } from "../base/windows";
import { labelFor, ROLL_LINK } from "./link-label";

const follow: Handler = async (button, event) => (await import("./follow-link")).followLink(button, event);

// Foundry calls `onRender` only for an enricher with an id, which the types leave out.
const enricherId = { id: `${SYSTEM_ID}-link` };
const bound = new WeakSet<HTMLElement>();

/** Makes buttons of `@Roll[Athletics, difficulty=2]{label}`, `@Pull[physical]`, `@Damage[5]` and `@Harm[2]` in rich text. */
export function registerLinks(): void {
  CONFIG.TextEditor.enrichers.push({
    ...enricherId,
    pattern: ROLL_LINK,
    enricher([, word = "", source = "", label]) {
      const kind = word.toLowerCase();
      const button = globalThis.document.createElement("button");
      Object.assign(button, { type: "button", className: "pnp-roll-link" });
      Object.assign(button.dataset, { click: "follow", kind, source, label: label ?? "" });
      button.textContent = label ?? localize(labelFor(kind, source));
      return Promise.resolve(button);
    },
    onRender(element) {
      const button = element.querySelector("button");
      if (!button || bound.has(element)) return;
      bound.add(element);
      bindActions(element, () => ({ follow: singleClick(follow) }));
      // A read-only sheet, such as a journal, disables every button in it.
      const enable = () => button.removeAttribute("disabled");
      new MutationObserver(enable).observe(button, { attributeFilter: ["disabled"] });
      enable();
    },
  });
}
