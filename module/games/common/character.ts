import { boolean, integer, mutable, oneOf, richText, string } from "../../engine/fields";
import { effects } from "./effect-fields";

export const GAME_IDS = ["pool", "cards"] as const;

export const MAX_DRAMA = 99;

/** G4: the ways to leave a fight. */
export const WITHDRAWALS = ["fled", "surrendered"] as const;

/** When a character gives up, by how much of their side's health is lost. `usual` is as their temperament has it. */
export const MORALES = ["usual", "quarter", "half", "most", "never"] as const;

export const isMajorOrNamed = (rank: unknown): boolean => rank === "major" || rank === "named";

/** What the characters of both games store. */
export const characterFields = {
  drama: mutable(integer(0, MAX_DRAMA, 3), { addsUpTo: MAX_DRAMA }),
  /** P16, C16: the uuid of whoever holds them. */
  heldBy: mutable(string()),
  effects,
  withdrawn: mutable(oneOf(["none", ...WITHDRAWALS])),
  /** The id of the tactic that plays them. Blank for the usual one of their side. */
  tactic: string(),
  morale: oneOf(MORALES),
  /** The GM lets players see this foe's ratings. */
  shared: boolean(),
  /** What anyone can see of them. It is all that a limited view shows. */
  look: richText(),
  notes: richText(),
};

/** P1, C5: the Drama after a change of rank. Someone who is promoted keeps any that they have beyond the `starting` amount. */
export const dramaForRank = (drama: number, starting: number, isPromoted: boolean): number =>
  isPromoted ? Math.max(drama, starting) : starting;
