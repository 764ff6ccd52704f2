import { flatMap } from "es-toolkit";

interface HeldAction {
  successes: number;
  /** It takes its character out of their Area. */
  moves: boolean;
}

/** P8, P9: gives a speed to each of one character's actions, which must be in the order rolled. */
export function withSpeeds<Action extends HeldAction>(actions: readonly Action[], seizeSuccesses: number) {
  let limit = Infinity;
  return actions.map((action, index) => {
    const seized = index ? 0 : seizeSuccesses;
    const rolled = action.successes + seized;
    limit = Math.min(limit, rolled);
    // An action is `slowed` if it rolled faster than its character's earlier action, and so has to wait for it.
    return Object.assign({}, action, { speed: limit, seized, slowed: limit < rolled });
  });
}

/**
 * P8: everyone's actions, fastest first. Equal speeds must not hinder each other, so among them a move, and whatever
 * its character does after it, comes last: nobody steps out of reach of an attack that is just as fast.
 */
export function landingOrder<Action extends HeldAction & { speed: number }>(byCharacter: Action[][]): Action[] {
  const entries = flatMap(byCharacter, (actions) =>
    actions.map((action, index) => ({
      action,
      hasMoved: actions.some(({ moves, speed }, at) => at <= index && moves && speed === action.speed),
    })),
  );
  return entries
    .sort((a, b) => b.action.speed - a.action.speed || Number(a.hasMoved) - Number(b.hasMoved))
    .map(({ action }) => action);
}
