import type { Character } from "../../../engine/entities";
import type { Stored } from "../../../engine/fields";
import { boolean, group, integer, integerOrNull, list, longList, mutable, oneOf, string } from "../../../engine/fields";
import { characterFields } from "../../common/character";
import { DEFENSES } from "../rules/frames";
import { cardList } from "./deck";

export const MAX_HARM = 99;

const track = () => group({ value: integer(0, MAX_HARM) });

export const MAX_AID = 20;

/** Everything here ends with the scene, except `out`. */
const conditions = group({
  /** Put out by something other than harm, or still out when a scene ended. */
  out: boolean(),
  knockedOut: boolean(),
  knockedDown: boolean(),
  pinned: boolean(),
  disabled: boolean(),
  surprised: boolean(),
  unaware: boolean(),
  /** The uuid of whoever distracted them. */
  distractedBy: string(),
  /** The ids of the weapons that they have dropped. */
  dropped: list(string()),
  /** C11: bumps for their next pull. */
  aided: integer(0, MAX_AID),
  /** C17: the uuids of those whom they have attacked in melee. */
  engaging: list(string()),
});

export const cardActorFields = {
  ...characterFields,
  rank: oneOf(["named", "mook"]),
  size: oneOf(["small", "normal", "large"], "normal"),
  /** C22: these two count only for a named character. A null limit stands for the world's ruling. */
  harmLimit: integerOrNull(1, MAX_HARM),
  turns: integer(1, 3),
  /** C12 */
  standingDefense: oneOf(["ask", ...DEFENSES, "likelier"]),
  /** C21: a track for each frame. */
  harm: mutable(group({ physical: track(), social: track(), magical: track(), psychic: track(), mass: track() })),
  conditions: mutable(conditions),
  deck: group({ cards: cardList, out: mutable(longList(list(string()))) }),
};

export type CardActor = Stored<typeof cardActorFields>;
export type Conditions = CardActor["conditions"];

export type CardCharacter = Character<"cards">;
