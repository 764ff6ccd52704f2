import { DEFENSES } from "../rules/frames";
import { characterFields } from "../../common/character";
import { flag, group, list, oneOf, type Stored, whole, words } from "../../../engine/fields";
import { cardList } from "./deck";

export const MAX_HARM = 99;

const track = () => group({ value: whole(0, MAX_HARM) });

export const MAX_AID = 20;

/** Everything here ends with the scene, except `out`. */
const conditions = group({
  /** Put out by something other than harm, or still out when a scene ended. */
  out: flag(),
  knockedOut: flag(),
  knockedDown: flag(),
  pinned: flag(),
  disabled: flag(),
  surprised: flag(),
  unaware: flag(),
  /** The uuid of whoever distracted them. */
  distractedBy: words(),
  /** The ids of the weapons that they have dropped. */
  dropped: list(words()),
  /** C11: bumps for their next pull. */
  aided: whole(0, MAX_AID),
  /** C17: the uuids of those whom they have attacked in melee. */
  engaging: list(words()),
});

export const cardActorFields = {
  ...characterFields,
  rank: oneOf(["named", "mook"]),
  size: oneOf(["small", "normal", "large"], "normal"),
  /** C12 */
  standingDefense: oneOf(["ask", ...DEFENSES, "likelier"]),
  /** C21: a track for each frame. */
  harm: group({ physical: track(), social: track(), magical: track(), psychic: track(), mass: track() }),
  conditions,
  deck: group({ cards: cardList, out: list(words()) }),
};

export type CardActor = Stored<typeof cardActorFields>;
export type Conditions = CardActor["conditions"];
