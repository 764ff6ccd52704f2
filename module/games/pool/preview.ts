import { differenceWith, isEqual, range, uniqWith } from "es-toolkit";
import { refusalFor, sumOf, type WorldReader } from "../../engine";
import { chancesAgainst } from "./actions/attack";
import { poolFor, rollObjections } from "./dice-pool";
import { fledTargetObjections, type RollAction, type RollArgs } from "./roll-action";
import { actionsSoFar } from "./round-actions";
import { opposedChance, successChance } from "./rules/odds";
import type { PoolCharacter } from "./schema/actor";
import { willBeHeld } from "./take-action";

export interface Odds {
  /** The chance of at least each outcome. Only an attack on one target whose ratings are known has the last three. */
  chances?: { succeed: number; stun?: number; wound?: number; putOut?: number };
  /** The chance of at least 1, 2, 3... successes. It replaces `chances` when the viewer knows no number to meet. */
  byDifficulty?: number[];
}

export type RollPreview = ReturnType<typeof previewRoll>;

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
  const counts = free || actionsSoFar(world, character).used ? [] : range(fewestActions, fewestActions + 3);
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
    byActions: counts.map((actions) => {
      const { dice } = poolFor(world, character, { ...attempt, choices: { ...args, actions } });
      return { actions, dice, ...oddsOf(dice) };
    }),
  };
}
