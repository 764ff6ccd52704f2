import { MAX_RATING } from "../rules/dice";
import { complications } from "./map";
import { characterFields } from "../../common/character";
import { counter, flag, group, oneOf, type Stored, whole, words } from "../../../engine/fields";

export const STUN_CAUSES = ["physical", "social", "mental"] as const;
export type StunCause = (typeof STUN_CAUSES)[number];
export const MAX_WOUNDS = 20;

const rating = () => whole(0, MAX_RATING, 2);

export const poolActorFields = {
  ...characterFields,
  rank: oneOf(["major", "minor"]),
  attributes: group({ might: rating(), finesse: rating(), will: rating(), cunning: rating() }),
  wounds: group({
    value: whole(0, MAX_WOUNDS),
    /** P19: rest that has not yet healed a wound, as `afterRest` counts it. */
    rested: counter(),
  }),
  stun: group({
    cause: oneOf(["none", ...STUN_CAUSES]),
    /** P18: the round that cannot be their quiet one, as `roundStamp` gives it. */
    disturbed: words(),
  }),
  /** P20-P23: how someone stands once they are Mortally Wounded. See `Mortal` in the rules. */
  mortal: group({
    stable: flag(),
    going: flag(),
    spent: flag(),
    unconscious: flag(),
    lastChance: flag(),
    doomed: flag(),
    dead: flag(),
    /** The round in which they have no more survival rolls, as `roundStamp` gives it. */
    tried: words(),
  }),
  complications,
};

export type PoolActor = Stored<typeof poolActorFields>;
