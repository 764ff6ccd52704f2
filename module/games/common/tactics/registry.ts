// Which tactics there are, and who is played by which. Sheets and the tracker need this, so it loads at start-up.
import { type Character, type Fighter, text, type TextArg } from "../../../engine";
import { TEMPERAMENTS } from "./temperaments";

/** Every tactic that the GM can pick. */
export function tacticChoices(): { id: string; name: TextArg; hint: TextArg }[] {
  return Object.keys(TEMPERAMENTS).map((id) => ({
    id,
    name: text(`PNP.Tactic.${id}.Name`),
    hint: text(`PNP.Tactic.${id}.Hint`),
  }));
}

/** The id of the tactic that plays a combatant: this fight's, or else their own, or else their side's. */
export const tacticOf = (character: Character, fighter: Fighter): string =>
  fighter.system.tactic || character.system.tactic || (fighter.friendly ? "smart" : "fair");

/** Whether playing the foes plays this combatant too. A hero is played only once the GM has handed them to a tactic. */
export const isPlayedByTactic = ({ friendly, system }: Fighter): boolean => !friendly || system.tactic !== "";
