import * as v from "valibot";
import { COLUMNS, parse, type Text, text } from "../../engine";
import { localize, SYSTEM_ID } from "../../foundry";
import { ATTRIBUTES } from "../../games";
import { isShiftClick } from "../base/click";
import { bindActions } from "../base/windows";
import { pull, roll } from "../games";
import { actingActors, checkOptionNames } from "./use";

/** Parses `Sleight of Hand, difficulty=2`: a name, which may contain commas, and then options. */
function parseLink(source: string) {
  const [name = "", ...pairs] = source.split(/[,\s]+(?=\w+\s*=)/).map((part) => part.trim());
  const options = pairs
    .map((pair) => pair.toLowerCase().split(/\s*=\s*/))
    .map(([key = "", value = ""]) => [key, value] as const);
  const attribute = ATTRIBUTES.find((each) => each === name.toLowerCase());
  return { name, attribute, options: new Map(options) };
}

function labelFor(kind: "roll" | "pull", source: string): Text {
  const { name, attribute, options } = parseLink(source);
  const column = COLUMNS.find((each) => each === name.toLowerCase());
  const key = (attribute && `PNP.Choice.attribute.${attribute}`) ?? (column && `PNP.Choice.column.${column}`);
  const trait = key ? text(key) : name;
  if (kind === "pull") return text("PNP.Macro.Pull", { trait });
  const difficulty = options.get("difficulty");
  return difficulty ? text("PNP.Macro.RollAgainst", { trait, difficulty }) : text("PNP.Macro.Roll", { trait });
}

async function follow({ dataset: { kind, source = "" } }: HTMLElement, event: Event): Promise<void> {
  const { name, attribute, options } = parseLink(source);
  checkOptionNames([...options.keys()], kind === "pull" ? ["bumps"] : ["attribute", "difficulty", "bonus"]);
  const number = (key: string) => (options.has(key) ? Number(options.get(key)?.replace("−", "-")) : undefined);
  const click = { prompt: !isShiftClick(event), clicked: true };
  for (const actor of actingActors(kind === "pull" ? "cards" : "pool")) {
    if (kind === "pull") {
      await pull(actor, { column: parse(v.picklist(COLUMNS), name.toLowerCase()), bumps: number("bumps"), ...click });
    } else {
      const trait = attribute
        ? { attribute }
        : { skill: name, attribute: parse(v.optional(v.picklist(ATTRIBUTES)), options.get("attribute")) };
      await roll(actor, { ...trait, difficulty: number("difficulty"), bonus: number("bonus"), ...click });
    }
  }
}

// Foundry calls `onRender` only for an enricher with an id, which the types leave out.
const enricherId = { id: `${SYSTEM_ID}-link` };
const bound = new WeakSet<HTMLElement>();

/** Makes buttons of `@Roll[Athletics, difficulty=2]{label}` and `@Pull[physical, bumps=1]{label}` in journals and chat. */
export function registerLinks(): void {
  CONFIG.TextEditor.enrichers.push({
    ...enricherId,
    pattern: /@(Roll|Pull)\[([^\]]{1,300})\](?:\{([^}]{1,200})\})?/gi,
    enricher([, word = "", source = "", label]) {
      const kind = word.toLowerCase() === "pull" ? "pull" : "roll";
      const button = globalThis.document.createElement("button");
      Object.assign(button, { type: "button", className: "pnp-roll-link" });
      Object.assign(button.dataset, { click: "follow", kind, source });
      button.textContent = label ?? localize(labelFor(kind, source));
      return Promise.resolve(button);
    },
    onRender(element) {
      const button = element.querySelector("button");
      if (!button || bound.has(element)) return;
      bound.add(element);
      bindActions(element, () => ({ follow }));
      // A read-only sheet, such as a journal, disables every button in it.
      const enable = () => button.removeAttribute("disabled");
      new MutationObserver(enable).observe(button, { attributeFilter: ["disabled"] });
      enable();
    },
  });
}
