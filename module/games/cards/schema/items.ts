import { COLUMNS } from "../../../engine/dice-and-cards";
import { boolean, group, integer, list, oneOf, string } from "../../../engine/fields";
import { effectsLeft } from "../../common/effect-fields";
import { describedFields, modifiers } from "../../common/items";
import { ARMOR_WEIGHTS, WEIGHTS } from "../rules/attack";
import { EFFECTS, MAX_DIFFICULTIES, SIZES } from "../rules/complications";
import { FRAMES } from "../rules/frames";
import { cardList } from "./deck";

const count = (initial = 0) => integer(0, MAX_DIFFICULTIES, initial);

export const grade = group({
  size: oneOf(SIZES, "modest"),
  effect: oneOf(EFFECTS),
  bumps: count(1),
  tests: count(),
  resists: count(),
  reductions: count(),
  fades: boolean(),
});

/** C19. `fits` holds complications, by their keys or names. */
const element = group({ name: string(), fits: list(string(), { max: 100 }) });

export const MAX_ELEMENTS = 20;

export const cardWeaponFields = {
  weight: oneOf(WEIGHTS, "medium"),
  size: oneOf(["tiny", "normal", "gigantic"], "normal"),
  frame: oneOf(FRAMES),
  /** C21: the column that it attacks with, if that is not its frame's. */
  column: oneOf(["frame", ...COLUMNS]),
};

export const cardArmorFields = { weight: oneOf(ARMOR_WEIGHTS, "light"), frame: oneOf(FRAMES) };

/** The item types that only Action Cards uses. */
export const cardItemFields = {
  ability: {
    ...describedFields,
    speed: boolean(),
    parriesRanged: boolean(),
    precise: boolean(),
    modifiers,
    /** Switches on the optional modifiers, in defenses and other pulls that have no dialog. */
    ticked: boolean(),
  },
  complication: {
    ...describedFields,
    /**
     * What styles and the barred list call it. While it is blank they use its name. With the key of a built-in
     * complication, it replaces that one while it is among the world's items.
     */
    key: string(),
    /** C18: the column of its extra tests and its tests to resist. */
    column: oneOf(COLUMNS, "physical"),
    grades: list(grade, { max: SIZES.length, initial: () => [grade.initial()] }),
    effects: effectsLeft,
  },
  style: { ...describedFields, elements: list(element, { max: MAX_ELEMENTS }) },
  deck: { ...describedFields, cards: cardList },
};
