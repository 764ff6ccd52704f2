// Which tactics there are, and who is played by which. Sheets and the tracker need this, so it loads at start-up.
import type { Character, Fighter } from "../../../engine/entities";
import { checkArguments, checkedNonBlank, checkedString } from "../../../engine/input";
import { Refusal, wrongKind } from "../../../engine/refusal";
import { text, type TextArg } from "../../../engine/text";
import { TEMPERAMENTS } from "./temperaments";

/** An intent that a character could submit now. */
export interface TacticOption {
  kind: string;
  args: unknown;
}

/** What a module's tactic is told. It is a copy, so changing it changes nothing. */
export interface TacticInput {
  character: Character;
  /** Each side in the order of joining, without those who are hidden. `allies` has the character too. */
  allies: Character[];
  enemies: Character[];
  round: number;
  options: TacticOption[];
  /** What the tactic `fair` would do next. It is undefined if that would pass. */
  suggested: TacticOption | undefined;
}

export interface CustomTactic {
  name: string;
  hint?: string | undefined;
  /** Gives one of the options or the suggestion, or undefined to pass. It is asked again after each. */
  choose(input: TacticInput): TacticOption | undefined;
}

const registered = new Map<string, CustomTactic>();

export const isOwnTactic = (id: string): id is keyof typeof TEMPERAMENTS => Object.hasOwn(TEMPERAMENTS, id);

export const customTactic = (id: string): CustomTactic | undefined => registered.get(id);

/** Adds a module's tactic to those that the GM can pick. It replaces any that was registered under the same id. */
export function registerTactic(id: string, tactic: CustomTactic): void {
  if (isOwnTactic(checkedNonBlank("id", id))) throw new Refusal("PNP.Tactic.Bad.OwnId", { id });
  checkArguments("tactic", tactic);
  const [name, hint] = [checkedNonBlank("name", tactic.name), checkedString("hint", tactic.hint ?? "")];
  const choose: unknown = Reflect.get(tactic, "choose");
  if (typeof choose !== "function") throw wrongKind("PNP.Tactic.Bad.NotFunction", "choose", choose);
  registered.set(id, { name, hint, choose: (input) => tactic.choose(input) });
}

/** Every tactic that the GM can pick. */
export function tacticChoices(): { id: string; name: TextArg; hint: TextArg }[] {
  const own = Object.keys(TEMPERAMENTS).map((id) => ({
    id,
    name: text(`PNP.Tactic.${id}.Name`),
    hint: text(`PNP.Tactic.${id}.Hint`),
  }));
  return [...own, ...Array.from(registered, ([id, { name, hint = "" }]) => ({ id, name, hint }))];
}

export const usualTactic = ({ friendly }: Pick<Fighter, "friendly">) => (friendly ? "smart" : "fair");

/** The id of the tactic that plays a combatant: this fight's, or else their own, or else their side's. */
export const tacticOf = (character: Character, fighter: Fighter): string =>
  fighter.system.tactic || character.system.tactic || usualTactic(fighter);

/** Whether playing the foes plays this combatant too. A hero is played only once the GM has handed them to a tactic. */
export const isPlayedByTactic = ({ friendly, system }: Fighter): boolean => !friendly || system.tactic !== "";
