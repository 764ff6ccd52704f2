import { boolean, integer, list, oneOf, string } from "../../../engine/fields";
import { describedFields, modifiers } from "../../common/items";
import { ATTRIBUTES, MAX_RATING } from "../rules/dice";

export const poolWeaponFields = {
  /** P13: a powered weapon's own damage dice. */
  dice: integer(0, MAX_RATING, 4),
};

/** The item types that only the dice pool uses. */
export const poolItemFields = {
  skill: {
    ...describedFields,
    rating: integer(0, MAX_RATING, 1),
    attribute: oneOf(ATTRIBUTES, "finesse"),
    /** Lets a skill of any name or language stand for one that the rules call for. */
    countsAs: oneOf(["own", "fighting", "shooting", "athletics", "healing"]),
    /** What it was called before. Modifiers, macros and tests that use one of these names still mean it. */
    formerNames: list(string()),
  },
  talent: {
    ...describedFields,
    modifiers,
    /** Switches on its optional Defense and Toughness modifiers, which have no roll dialog to be ticked in. */
    ticked: boolean(),
  },
};
