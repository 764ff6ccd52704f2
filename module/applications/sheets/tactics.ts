// The lists from which the GM picks a tactic, on a sheet and in the tracker.
import { uniq } from "es-toolkit";
import { type Character, text, type TextArg, valueAt } from "../../engine";
import { localize, translate } from "../../foundry";
import { MORALES } from "../../games/common/character";
import { tacticChoices, usualTactic } from "../../games/common/tactics/registry";
import { selectOptions } from "../base/field-view";
import type { Row } from "../game-ui";

export const tacticName = (id: string): TextArg => tacticChoices().find((each) => each.id === id)?.name ?? id;

/** The options of the `pnp-tactic-options` partial. A stored id stays listed while its module is off. */
function tacticOptions(stored: string[], blank: TextArg) {
  const known = tacticChoices();
  const missing = stored.filter((id) => id && !known.some((each) => each.id === id));
  const choices = [...known, ...missing.map((id) => ({ id, name: id, hint: text("PNP.Tracker.Tactic.Unknown") }))];
  const labels = choices.map(({ id, name, hint }) => ({
    value: id,
    label: hint ? text("PNP.Tracker.Tactic.Option", { name, hint }) : name,
  }));
  const options = [{ value: "", label: blank }, ...labels].map(({ value, label }) => ({
    value,
    label: localize(label),
    selected: stored.length === 1 && stored[0] === value,
  }));
  return { options, isMixed: stored.length > 1, chosen: options.find(({ selected }) => selected)?.label };
}

/** What a blank tactic means: heroes are played by hand, and foes by their `own` tactics. */
const blankFor = (areHeroes: boolean, own: string[]) =>
  areHeroes ? text("PNP.Tracker.Tactic.ByHand") : text("PNP.Tracker.Tactic.Own", { name: uniq(own).map(tacticName) });

/** For this fight alone, for one combatant or for the members of a group. */
export function fightTactics(rows: Row[]) {
  const stored = uniq(rows.map(({ fighter }) => fighter.system.tactic));
  const own = rows.map(({ character, fighter }) => character.system.tactic || usualTactic(fighter));
  const areHeroes = rows.every(({ fighter }) => fighter.friendly);
  return tacticOptions(stored, blankFor(areHeroes, own));
}

/** For an actor who is not in the fight yet. */
export function joiningTactics(actor: Actor, friendly: boolean, chosen: string) {
  const own = valueAt(actor._source, "system.tactic");
  return tacticOptions([chosen], blankFor(friendly, [(typeof own === "string" && own) || usualTactic({ friendly })]));
}

/** A character's own tactic and morale, for their sheet. */
export function ownTactics({ system }: Character) {
  return {
    ...tacticOptions([system.tactic], text("PNP.Sheet.UsualTactic")),
    morales: selectOptions(MORALES, system.morale, (morale) => translate(`PNP.Choice.morale.${morale}`)),
  };
}
