import { boolean, counter, group, integerOrNull, list, longList, mutable, oneOf, string } from "../../../engine/fields";
import { FRAMES } from "../rules/frames";
import { FAIL, WIN } from "../rules/ladder";

export const MAX_COUNT = 999;

const ids = () => list(string());

/** Whose turn it is and who has had theirs, by combatant id. It is valid only in `round`. */
export const turns = group({
  round: counter(),
  active: string(),
  /** C11: what the active character has used. */
  acted: boolean(),
  moved: boolean(),
  /** Those who have had all their turns. */
  done: longList(ids()),
  /** C22: a combatant is listed once for each turn that they have ended with another still to come. */
  again: ids(),
  /** C9: those who hold their action, those who have asked to go next, and those who wait for the foes. */
  held: ids(),
  next: ids(),
  last: ids(),
  /** G1: those to whom a correction has given back a turn of an earlier round, once for each turn. */
  owed: ids(),
});

/** C10: a combatant, the uuid of the character whom they cover, and the exchange that they are interrupting, if any. */
const cover = group({ id: string(), subject: string(), exchange: string() });

/** An Action Cards encounter's part of `combat.system`. */
export const cardFight = mutable(
  group({ frame: oneOf(FRAMES), turns: mutable(turns, { undoGroup: "turns" }), covers: list(cover) }),
);

/** An Action Cards combatant's part of `combatant.system`. */
export const cardFighter = mutable(
  group({
    surprising: boolean(),
    /** C7: how much of their count came from gear and abilities. Null while that is all of it. */
    gear: integerOrNull(-MAX_COUNT, MAX_COUNT),
    /** C8: the result of their initiative pull. */
    pull: integerOrNull(FAIL, WIN),
  }),
);

export type Turns = ReturnType<typeof turns.initial>;
