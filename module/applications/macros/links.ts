import * as v from "valibot";
import { COLUMNS, parse, Refusal, text } from "../../engine";
import { localize } from "../../foundry/notices";
import { SYSTEM_ID } from "../../foundry/system";
import { ATTRIBUTES } from "../../games";
import { isShifted } from "../base/act";
import { bindActions } from "../base/windows";
import { pull, roll } from "../games";
import { actingActors } from "./acting";

const OPTIONS = { roll: ["attribute", "difficulty", "bonus"], pull: ["bumps"] };

/** `Sleight of Hand, difficulty=2`: a name, which may hold commas of its own, and then options. */
function read(source: string): { name: string; options: Map<string, string> } {
  const [name = "", ...pairs] = source.split(/[,\s]+(?=\w+\s*=)/).map((part) => part.trim());
  const options = pairs
    .map((pair) => pair.toLowerCase().split(/\s*=\s*/))
    .map(([key = "", value = ""]) => [key, value] as const);
  return { name, options: new Map(options) };
}

function labelFor(kind: "roll" | "pull", source: string): string {
  const { name, options } = read(source);
  const difficulty = options.get("difficulty");
  const known = [...ATTRIBUTES.map((each) => ["attribute", each]), ...COLUMNS.map((each) => ["column", each])];
  const [group] = known.find(([, each]) => each === name.toLowerCase()) ?? [];
  const trait = group ? text(`PNP.Choice.${group}.${name.toLowerCase()}`) : name;
  if (kind === "pull") return localize(text("PNP.Macro.Pull", { trait }));
  return localize(
    difficulty ? text("PNP.Macro.RollAgainst", { trait, difficulty }) : text("PNP.Macro.Roll", { trait }),
  );
}

async function follow({ dataset: { kind, source = "" } }: HTMLElement, event: Event): Promise<void> {
  const { name, options } = read(source);
  const offered = OPTIONS[kind === "pull" ? "pull" : "roll"];
  const unknown = [...options.keys()].find((key) => !offered.includes(key));
  if (unknown) throw new Refusal("PNP.Macro.UnknownOption", { name: unknown, offered });
  const number = (key: string) => (options.has(key) ? Number(options.get(key)?.replace("−", "-")) : undefined);
  const how = { prompt: !isShifted(event), clicked: true };
  const attribute = ATTRIBUTES.find((each) => each === name.toLowerCase());
  for (const actor of actingActors(kind === "pull" ? "cards" : "pool")) {
    if (kind === "pull") {
      await pull(actor, { column: parse(v.picklist(COLUMNS), name.toLowerCase()), bumps: number("bumps"), ...how });
    } else {
      const trait = attribute
        ? { attribute }
        : { skill: name, attribute: parse(v.optional(v.picklist(ATTRIBUTES)), options.get("attribute")) };
      await roll(actor, { ...trait, difficulty: number("difficulty"), bonus: number("bonus"), ...how });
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
      const button = Object.assign(globalThis.document.createElement("button"), {
        type: "button",
        className: "pnp-roll-link",
      });
      Object.assign(button.dataset, { click: "follow", kind, source });
      button.textContent = label ?? labelFor(kind, source);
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
