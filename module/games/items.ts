import { boolean, integer, oneOf, type Stored } from "../engine/fields";
import { ARMOR_WEIGHTS, WEIGHTS } from "./cards/rules/attack";
import { FRAMES } from "./cards/rules/frames";
import { cardItemFields } from "./cards/schema/items";
import type { Game } from "./common/character";
import { describedFields, modifiers } from "./common/items";
import { WEAPON_KINDS } from "./common/weapons";
import { ATTRIBUTES, MAX_RATING } from "./pool/rules/dice";

const equipment = { ...describedFields, equipped: boolean(true), modifiers };

/** Weapons, armor and gear carry the numbers of both games, so one item serves in either. */
export const ITEM_FIELDS = {
  skill: {
    ...describedFields,
    rating: integer(0, MAX_RATING, 1),
    attribute: oneOf(ATTRIBUTES, "finesse"),
    /** Lets a skill of any name or language stand for one that the rules call for. */
    countsAs: oneOf(["own", "fighting", "shooting", "athletics", "healing"]),
  },
  talent: {
    ...describedFields,
    modifiers,
    /** Switches on the Defense and Toughness modifiers that wait for a tick: no roll of the owner's can ask. */
    ticked: boolean(),
  },
  weapon: {
    ...equipment,
    ticked: boolean(),
    kind: oneOf(WEAPON_KINDS, "melee"),
    /** P13: a powered weapon's own damage dice. */
    dice: integer(0, MAX_RATING, 4),
    weight: oneOf(WEIGHTS, "medium"),
    size: oneOf(["tiny", "normal", "gigantic"], "normal"),
    area: boolean(),
    frame: oneOf(FRAMES),
  },
  armor: { ...equipment, ticked: boolean(), weight: oneOf(ARMOR_WEIGHTS, "light"), frame: oneOf(FRAMES) },
  gear: { ...equipment, ticked: boolean(), quantity: integer(0, 9999, 1) },
  ...cardItemFields,
};

export type ItemType = keyof typeof ITEM_FIELDS;

/** An item as plain data. */
export type ItemState<T extends ItemType = ItemType> = {
  [K in T]: { id: string; name: string; img: string; type: K; system: Stored<(typeof ITEM_FIELDS)[K]> };
}[T];

/** The item types that each game's characters can own. */
export const ITEM_TYPES: Record<Game, readonly ItemType[]> = {
  pool: ["skill", "talent", "weapon", "armor", "gear"],
  cards: ["ability", "style", "complication", "weapon", "armor", "gear"],
};
