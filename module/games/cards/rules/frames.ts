import type { Column } from "../../../engine/dice-and-cards";

export const FRAMES = ["physical", "social", "magical", "psychic", "mass"] as const;
export type Frame = (typeof FRAMES)[number];

/** C21: only the physical frame has melee, range, size, grabs and footing. */
export const isPhysical = (frame: Frame): boolean => frame === "physical";

export const DEFENSES = ["parry", "dodge"] as const;
export type Defense = (typeof DEFENSES)[number];

/** C21: the column that each frame attacks with, and the ones that take the places of Parry and Dodge. */
export const FRAME_COLUMNS: Readonly<Record<Frame, Record<"attack" | Defense, Column>>> = {
  physical: { attack: "combat", parry: "combat", dodge: "physical" },
  social: { attack: "social", parry: "social", dodge: "mental" },
  magical: { attack: "mental", parry: "mental", dodge: "physical" },
  psychic: { attack: "mental", parry: "mental", dodge: "social" },
  mass: { attack: "combat", parry: "combat", dodge: "mental" },
};
