import type { Character } from "../../../engine/entities";
import { boolean, counter, group, integer, mutable, oneOf, type Stored, string } from "../../../engine/fields";
import { characterFields } from "../../common/character";
import { MAX_RATING } from "../rules/dice";
import { complications } from "./map";

export const STUN_CAUSES = ["physical", "social", "mental"] as const;
export type StunCause = (typeof STUN_CAUSES)[number];
export const MAX_WOUNDS = 20;
export const MAX_HELP = 2;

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

/** P20-P23: what has happened since the Mortal Wound. With fewer wounds than that, only death and doom count. */
const mortalFlags = {
  stable: boolean(),
  /** Cinematic: they have forced themselves to keep going. */
  going: boolean(),
  /** Cinematic: after a further wound, they can no longer try to keep going. */
  spent: boolean(),
  /** They have passed out (P20), or have been knocked out (P26). */
  unconscious: boolean(),
  /** They must make one last roll. Failing it kills, or knocks out someone who is stable (P26). */
  lastChance: boolean(),
  /** The rules have killed a major character, and the GM has yet to confirm it. */
  doomed: boolean(),
  dead: boolean(),
};

export const NO_MORTAL_STATE = group(mortalFlags).initial();

const mortal = group({
  ...mortalFlags,
  /** The round in which they have no more survival rolls, as `roundStamp` gives it, or `AFTER_SCENE`. */
  tried: string(),
});

/** P25: the dice that their next action gains, and how many of those were given in this round. */
const help = group({ dice: integer(0, MAX_HELP), thisRound: integer(0, MAX_HELP) });

export const NO_HELP = help.initial();

export const poolActorFields = {
  ...characterFields,
  rank: oneOf(["major", "minor"]),
  attributes: group({ might: rating(), finesse: rating(), will: rating(), cunning: rating() }),
  wounds: mutable(wounds),
  stun: mutable(stun),
  mortal: mutable(mortal),
  complications: mutable(complications),
  help: mutable(help, { undoGroup: "help" }),
};

export type PoolActor = Stored<typeof poolActorFields>;

export type PoolCharacter = Character<"pool">;
