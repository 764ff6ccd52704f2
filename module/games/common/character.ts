import { flag, whole, words } from "../../engine/fields";
import { versioned } from "../../data/format";

export const GAMES = ["pool", "cards"] as const;
export type Game = (typeof GAMES)[number];

export const MAX_DRAMA = 99;

/** What the characters of both games store. */
export const characterFields = {
  ...versioned,
  drama: whole(0, MAX_DRAMA, 3),
  /** P16, C16: the uuid of whoever holds them. */
  heldBy: words(),
  /** The GM lets players see this foe's ratings. */
  shared: flag(),
  /** What anyone can see of them. It is all that a limited view shows. */
  look: words(),
  notes: words(),
};
