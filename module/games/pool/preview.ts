import { clamp, differenceWith, isEqual, range, uniqWith } from "es-toolkit";
import { refusalFor, sumOf, type WorldReader } from "../../engine";
import { chancesAgainst } from "./actions/attack";
import { type Advice, adviceFor } from "./advice";
import { diceAmong, type Pool, poolFor, rollObjections } from "./dice-pool";
import { fledTargetObjections, type RollAction, type RollArgs } from "./roll-action";
import { actionsSoFar } from "./round-actions";
import { opposedChance, successChance } from "./rules/odds";
import type { PoolCharacter } from "./schema/actor";
import { MAX_ACTIONS } from "./schema/fight";
import { willBeHeld } from "./take-action";

export interface Odds {
  /** The chance of at least each outcome. Only an attack on one target whose ratings are known has the last three. */
  chances?: { succeed: number; stun?: number; wound?: number; putOut?: number };
  /** The chance of at least 1, 2, 3... successes. It replaces `chances` when the viewer knows no number to meet. */
  byDifficulty?: number[];
}

export type RollPreview = ReturnType<typeof previewRoll>;

/** The table of counts has no more rows than this. */
const MOST_ROWS = 6;

/**
 * P5: the counts to compare, and the one that is expected to do most. P4's one die for an empty pool would make the
 * highest count best, so the search ends where the pool runs out.
 */
function countsToCompare(single: Pool, fewest: number, advice: Advice | undefined) {
  const usual = range(fewest, fewest + 3);
  if (!advice) return { counts: usual, best: undefined };
  const expected = (actions: number) => advice.expected(diceAmong(single, actions), actions);
  const figures = range(fewest, clamp(sumOf(single.parts), fewest, MAX_ACTIONS) + 1).map(expected);
  const most = Math.max(...figures);
  // Sums that differ only by rounding are equal, and then fewer rolls are better.
  const best = fewest + figures.findIndex((each) => each > most - 1e-9);
  const further = range(fewest, Math.min(best + 1, MAX_ACTIONS) + 1).slice(usual.length);
  return { counts: [...usual, ...further.slice(usual.length - MOST_ROWS)], best: most > 0 ? best : undefined };
}

/** All that the dialog shows of a roll. It is worked out by the same code that the referee then rolls with. */
export function previewRoll(
  world: WorldReader,
  action: RollAction,
  args: RollArgs,
  mayKnow: (uuid: string) => boolean,
) {
  const character = world.character(args.actor, "pool");
  const impossible = action.impossibilities(world, args.actor);
  if (impossible.length) throw refusalFor(impossible);
  const attempt = { ...action.attempt(world, character, args), choices: args };
  const pool = poolFor(world, character, attempt);
  const opposition = action.opposition(world, character, args);
  const { difficulty: rating, opposed, damage, notes = [], objections = [], targetObjections = [] } = opposition;
  const difficulty =
    rating && (!rating.secret || mayKnow(rating.secret)) ? Math.max(1, sumOf(rating.parts)) : undefined;
  const against = opposed && mayKnow(opposed.secret) ? opposed.dice : undefined;

  const { targets = [], parts = [] } = damage ?? {};
  const chancesOn = (target: PoolCharacter | undefined, dice: number) =>
    target && difficulty !== undefined && mayKnow(target.uuid) && world.preferences.showOdds
      ? chancesAgainst(world, target, { dice, difficulty, damage: parts })
      : undefined;

  function oddsOf(dice: number): Odds | undefined {
    if (!world.preferences.showOdds) return undefined;
    const die = world.rulings.pool;
    const chanceOf = (difficulty: number) => successChance({ dice, difficulty }, die);
    if (against !== undefined) return { chances: { succeed: opposedChance({ dice, against }, die) } };
    if (difficulty === undefined) return { byDifficulty: [1, 2, 3, 4, 5, 6].map(chanceOf) };
    const onTarget = targets.length === 1 && chancesOn(targets[0], dice);
    if (!onTarget) return { chances: { succeed: chanceOf(difficulty) } };
    const { hit, ...results } = onTarget;
    return { chances: { succeed: hit, ...results } };
  }

  const held = willBeHeld(world, character, attempt);
  const refusals = [
    ...rollObjections(world, character, attempt),
    ...fledTargetObjections(world, args),
    ...targetObjections,
  ];
  const { fewestActions = 1, free } = attempt;
  const isCountOpen = !free && !actionsSoFar(world, character).used;
  const advice =
    isCountOpen && world.preferences.showOdds
      ? adviceFor({ world, action, character, args, attempt, opposition, held, mayKnow })
      : undefined;
  const single = poolFor(world, character, attempt, 1);
  const { counts, best } = countsToCompare(single, fewestActions, advice);
  return {
    attempt,
    pool,
    opposition,
    /** The roll will be held in a clash. */
    held,
    /** The number to meet, if the viewer may know it. */
    difficulty,
    /** The dice that roll against it, if the viewer may know them. */
    against,
    /** In a clash, a faster move may yet bring the target within reach, so reach is only a warning. */
    objections: uniqWith([...refusals, ...(held ? [] : objections)], isEqual),
    warnings: [...notes, ...(held ? differenceWith(objections, refusals, isEqual) : [])],
    odds: oddsOf(pool.dice),
    /** P24: the chances against each of several targets, for those whose ratings the viewer knows. */
    byTarget: (targets.length > 1 ? targets : []).flatMap((target) => {
      const chances = chancesOn(target, pool.dice);
      return chances ? { target: target.uuid, ...chances } : [];
    }),
    /** P5: the same roll among more or fewer actions, until the round's first roll has fixed their number. */
    byActions: (isCountOpen ? counts : []).map((actions) => {
      const dice = diceAmong(single, actions);
      return { actions, dice, ...oddsOf(dice), expected: advice?.expected(dice, actions) };
    }),
    /** What `expected` counts, what it takes for granted, and the number of actions for which it is highest. */
    advice: advice && { measure: advice.measure, assumptions: advice.assumptions, best },
  };
}
