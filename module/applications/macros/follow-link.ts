import { showingRefusals } from "../../documents/refusals";
import { checkedChoice, COLUMNS, text, type TextArg, wholeNumber } from "../../engine";
import { ATTRIBUTES, MAX_DICE } from "../../games";
import { isShiftClick, type StartOptions } from "../base/click";
import { pull, roll } from "../games";
import { parseLink } from "./parse-link";
import { actingActors, checkOptionNames } from "./use";

type Link = ReturnType<typeof parseLink>;

/** The rules check a number's range. Anything that is no number is refused here, in the words that were typed. */
function numberIn({ options }: Link, key: string, name: TextArg): number | undefined {
  const typed = options.get(key)?.replace("−", "-");
  if (typed === undefined) return undefined;
  return typed && Number.isFinite(Number(typed)) ? Number(typed) : wholeNumber(name, typed, -MAX_DICE, MAX_DICE);
}

function pullFor(link: Link) {
  checkOptionNames([...link.options.keys()], ["bumps"]);
  const column = checkedChoice(text("PNP.Term.Column"), link.name.toLowerCase(), COLUMNS);
  const bumps = numberIn(link, "bumps", text("PNP.Term.Bumps"));
  return (actor: Actor, click: StartOptions) => pull(actor, { column, bumps, ...click });
}

/** P1, G3: anyone can roll what the GM asks for, and it is not an action unless the link says so. */
function rollFor(link: Link) {
  const { name, attribute, options } = link;
  checkOptionNames([...options.keys()], ["attribute", "difficulty", "bonus", "action"]);
  const swapped = options.has("attribute")
    ? checkedChoice(text("PNP.Term.Attribute"), options.get("attribute"), ATTRIBUTES)
    : undefined;
  const args = {
    ...(attribute ? { attribute } : { skill: name, attribute: swapped, untrained: true }),
    difficulty: numberIn(link, "difficulty", text("PNP.Term.Difficulty")),
    bonus: numberIn(link, "bonus", text("PNP.Term.Bonus")),
    action: checkedChoice("action", options.get("action") ?? "false", ["true", "false"]) === "true",
  };
  return (actor: Actor, click: StartOptions) => roll(actor, { ...args, ...click });
}

/** Rolls or pulls for each acting character in turn. A refusal for one of them does not stop the rest. */
export async function followLink({ dataset: { kind, source = "" } }: HTMLElement, event: Event): Promise<void> {
  const act = (kind === "pull" ? pullFor : rollFor)(parseLink(source));
  const click = { prompt: !isShiftClick(event), clicked: true };
  for (const actor of actingActors(kind === "pull" ? "cards" : "pool")) await showingRefusals(() => act(actor, click));
}
