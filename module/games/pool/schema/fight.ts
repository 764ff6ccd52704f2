import { boolean, counter, group, groupOrNull, integer, list, mutable, string } from "../../../engine/fields";
import { MAX_DICE } from "../rules/dice";
import { complications } from "./map";

export const MAX_ACTIONS = 20;

const successes = () => integer(0, 2 * MAX_DICE);

/** A dice-pool encounter's share of `combat.system`. */
const fight = group({
  complications,
  /** P8: whether `round` is a clash. Any other round is as the world's ruling starts it. */
  order: group({ round: counter(), clash: boolean() }),
});
export const poolFight = mutable(fight);

const heldAction = group({
  exchange: string(),
  successes: successes(),
  moves: boolean(),
  /** The id of the combatant whose late clash it is held for, if it is a blow on them. */
  against: string(),
  /** P24: the ids of any other targets who have called a late clash. */
  alsoAgainst: list(string()),
  /** How its character stood when that clash began to land. Nothing that befell them earlier hinders it. */
  status: groupOrNull({
    out: boolean(),
    stunned: boolean(),
    held: boolean(),
    wounds: counter(),
    effects: list(string()),
  }),
});

/** A dice-pool combatant's share of `combatant.system`. It counts only in `round`, so a new round needs no reset. */
const roundActions = group({
  round: counter(),
  declared: integer(0, MAX_ACTIONS, 1),
  used: counter(),
  /** They have given up the rest of their actions. */
  passed: boolean(),
  /** P9: the id of the exchange in which they Seized the Initiative, and what it rolled. */
  seizure: string(),
  seized: successes(),
  /** P8: their actions in a clash, in the order rolled. Each one's card says whether it has landed. */
  held: list(heldAction),
  /** P8: the ids of the exchanges that were aimed at them before they rolled, and whether any has hit. */
  blows: list(string()),
  wasHit: boolean(),
  /** P8: they have called the clash late. */
  late: boolean(),
});
export const poolFighter = mutable(roundActions, {
  undoGroup: "actions",
  repair: ({ declared, used }) => ({ declared: Math.max(declared, used) }),
});
