import { FRAMES } from "../rules/frames";
import { FAIL, WIN } from "../rules/ladder";
import { counter, flag, group, list, oneOf, wholeOrNull, words } from "../../../engine/fields";

export const MAX_COUNT = 999;

const ids = () => list(words());

/** Whose turn it is and who has had theirs, by combatant id. It holds for `round` only. */
export const turns = group({
  round: counter(),
  active: words(),
  /** C11: what the active character has used. */
  acted: flag(),
  moved: flag(),
  done: ids(),
  /** C9: those who hold their action, those who have asked to go next, and those who wait for the foes. */
  held: ids(),
  next: ids(),
  last: ids(),
});

/** C10: a combatant, the uuid of the character whom they cover, and the exchange that they are interrupting, if any. */
const cover = group({ id: words(), subject: words(), exchange: words() });

/** An Action Cards encounter's share of `combat.system`. */
export const cardFightFields = { frame: oneOf(FRAMES), turns, covers: list(cover) };

/** An Action Cards combatant's share of `combatant.system`. */
export const cardFighterFields = {
  surprising: flag(),
  /** C7: how much of their count came from gear and abilities. Null while that is all of it. */
  gear: wholeOrNull(-MAX_COUNT, MAX_COUNT),
  /** C8: the result of their initiative pull. */
  pull: wholeOrNull(FAIL, WIN),
};

export type Turns = ReturnType<typeof turns.initial>;
