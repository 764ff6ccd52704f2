import type { Character } from "../../../engine/entities";
import { boolean, counter, group, integer, mutable, oneOf, type Stored, string } from "../../../engine/fields";
import { characterFields } from "../../common/character";
import { MAX_RATING } from "../rules/dice";
import { complications } from "./map";

export const STUN_CAUSES = ["physical", "social", "mental"] as const;
export type StunCause = (typeof STUN_CAUSES)[number];
export const MAX_WOUNDS = 20;

const rating = () => integer(0, MAX_RATING, 2);

const wounds = group({
  value: integer(0, MAX_WOUNDS),
  /** P19: rest that has not yet healed a wound, as `afterRest` counts it. */
  rested: counter(),
});

const stun = group({
  cause: oneOf(["none", ...STUN_CAUSES]),
  /** P18: the round that cannot be their quiet one, as `roundStamp` gives it. */
  disturbed: string(),
});

/** P20-P23: how someone stands once they are Mortally Wounded. See `Mortal` in the rules. */
const mortal = group({
  stable: boolean(),
  going: boolean(),
  spent: boolean(),
  unconscious: boolean(),
  lastChance: boolean(),
  doomed: boolean(),
  dead: boolean(),
  /** The round in which they have no more survival rolls, as `roundStamp` gives it. */
  tried: string(),
});

export const poolActorFields = {
  ...characterFields,
  rank: oneOf(["major", "minor"]),
  attributes: group({ might: rating(), finesse: rating(), will: rating(), cunning: rating() }),
  wounds: mutable(wounds, { undoGroup: "wounds" }),
  stun: mutable(stun, { undoGroup: "stun" }),
  mortal: mutable(mortal, { undoGroup: "wounds" }),
  complications: mutable(complications),
};

export type PoolActor = Stored<typeof poolActorFields>;

export type PoolCharacter = Character<"pool">;
