import { showingRefusals } from "../../documents/refusals";
import { checkedChoice, COLUMNS, type Game, Refusal, text, type TextArg, wholeNumber } from "../../engine";
import { actorAt } from "../../foundry";
import { gameOf, liveWorld } from "../../foundry/live/world";
import { ATTRIBUTES, MAX_DICE } from "../../games";
import { checkedDamage } from "../../games/common/hazards";
import { isShiftClick, type StartOptions } from "../base/click";
import { closestData } from "../base/controls";
import { selectedCharacters } from "../effects/selection";
import { pull, roll } from "../games";
import { requireKnownSkill } from "../known-skills";
import { storedTrait } from "../trait-names";
import { parseLink } from "./parse-link";
import { actingActors, checkOptionNames } from "./use";

type Link = ReturnType<typeof parseLink>;

/** The rules check a number's range. Anything that is no number is refused here, in the words that were typed. */
function numberFrom(written: string | undefined, name: TextArg): number | undefined {
  const typed = written?.replace("−", "-");
  if (typed === undefined) return undefined;
  return typed && Number.isFinite(Number(typed)) ? Number(typed) : wholeNumber(name, typed, -MAX_DICE, MAX_DICE);
}

const PULL_OPTIONS = ["bumps"];
const ROLL_OPTIONS = ["attribute", "difficulty", "bonus"];

function pullIn(column: string, { options }: Link) {
  return {
    column: checkedChoice(text("PNP.Term.Column"), column.toLowerCase(), COLUMNS),
    bumps: numberFrom(options.get("bumps"), text("PNP.Term.Bumps")),
  };
}

function rollIn(trait: string, { options }: Link) {
  const attribute = ATTRIBUTES.find((each) => each === trait.toLowerCase());
  const swapped = options.has("attribute")
    ? checkedChoice(text("PNP.Term.Attribute"), options.get("attribute"), ATTRIBUTES)
    : undefined;
  return {
    ...(attribute ? { attribute } : { skill: trait, attribute: swapped }),
    difficulty: numberFrom(options.get("difficulty"), text("PNP.Term.Difficulty")),
    bonus: numberFrom(options.get("bonus"), text("PNP.Term.Bonus")),
  };
}

/** G3: what the GM asks for is not an action, unless the link says so. */
const isAction = ({ options }: Link): boolean =>
  checkedChoice("action", options.get("action") ?? "false", ["true", "false"]) === "true";

function pullFor(link: Link) {
  checkOptionNames([...link.options.keys()], [...PULL_OPTIONS, "action"]);
  const args = { ...pullIn(link.name, link), action: isAction(link) };
  return (actor: Actor, click: StartOptions) => pull(actor, { ...args, ...click });
}

/** P1: anyone can roll what the GM asks for. */
function rollFor(link: Link) {
  checkOptionNames([...link.options.keys()], [...ROLL_OPTIONS, "action"]);
  const trait = rollIn(link.name, link);
  const args = { ...trait, untrained: "skill" in trait || undefined, action: isAction(link) };
  return (actor: Actor, click: StartOptions) => roll(actor, { ...args, ...click });
}

/** G3: a hazard for the selected tokens. Its name is the link's label, unless an option gives one. */
async function followHazard(game: Game, link: Link, label: string, click: StartOptions): Promise<unknown> {
  const [saveOptions, saveIn] = game === "pool" ? [ROLL_OPTIONS, rollIn] : [PULL_OPTIONS, pullIn];
  checkOptionNames([...link.options.keys()], ["name", "save", ...saveOptions]);
  const trait = link.typed.get("save");
  const stray = saveOptions.find((name) => link.options.has(name));
  if (stray && !trait) throw new Refusal("PNP.Hazard.Link.NoSave", { name: stray });
  const hazard = {
    name: link.typed.get("name") ?? label,
    // Dice may be written as 5D.
    damage: checkedDamage(game, numberFrom(link.name.replace(/(?<=\d)\s*D$/i, ""), text(`PNP.Hazard.Damage.${game}`))),
    save: trait ? saveIn(storedTrait(trait), link) : undefined,
  };
  if (hazard.save && "skill" in hazard.save) requireKnownSkill(hazard.save.skill);
  const world = liveWorld();
  const selected = selectedCharacters();
  const targets = selected.filter((uuid) => world.find(uuid, game));
  if (selected.length && !targets.length) throw new Refusal("PNP.Macro.SelectOf", { game: text(`PNP.Game.${game}`) });
  return (await import("../effects/commands")).startHazard(game, targets, hazard, click);
}

/** A link on a character's sheet, or on one of their items, is for them. */
function rollersAt(button: HTMLElement, game: Game): Actor[] {
  const actor = actorAt(closestData(button, "roller"));
  return actor && gameOf(actor) === game ? [actor] : actingActors(game);
}

/** A roll or a pull is made for each acting character in turn. A refusal for one of them does not stop the rest. */
export async function followLink(button: HTMLElement, event: Event): Promise<unknown> {
  const { kind, source = "", label = "" } = button.dataset;
  const [link, click] = [parseLink(source), { prompt: !isShiftClick(event), clicked: true }];
  if (kind === "damage" || kind === "harm") return followHazard(kind === "harm" ? "cards" : "pool", link, label, click);
  const act = (kind === "pull" ? pullFor : rollFor)(link);
  for (const actor of rollersAt(button, kind === "pull" ? "cards" : "pool"))
    await showingRefusals(() => act(actor, click));
  return undefined;
}
