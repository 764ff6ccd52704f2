import { COLUMNS, type Text, text } from "../../engine";
import { localize, SYSTEM_ID } from "../../foundry";
import type { Handler } from "../base/controls";
import { singleClick } from "../base/single-click";
import { bindActions } from "../base/windows";
import { shownTrait } from "../trait-names";
import { parseLink } from "./parse-link";

export const ROLL_LINK = /@(Roll|Pull|Damage|Harm)\[([^\]]{1,300})\](?:\{([^}]{1,200})\})?/gi;

/** What a link reads as, if it has no label of its own. */
export function labelFor(kind: string, source: string): Text {
  const { name, attribute, options } = parseLink(source);
  if (kind === "damage" || kind === "harm") {
    const what = text(`PNP.Hazard.Link.${kind}`, { damage: name.replace(/\s*D$/i, "") });
    return options.has("save") ? text("PNP.Hazard.Link.WithSave", { what }) : what;
  }
  const column = COLUMNS.find((each) => each === name.toLowerCase());
  const key = (attribute && `PNP.Choice.attribute.${attribute}`) ?? (column && `PNP.Choice.column.${column}`);
  const trait = key ? text(key) : shownTrait(name);
  if (kind === "pull") return text("PNP.Macro.Pull", { trait });
  const difficulty = options.get("difficulty");
  return difficulty ? text("PNP.Macro.RollAgainst", { trait, difficulty }) : text("PNP.Macro.Roll", { trait });
}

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
