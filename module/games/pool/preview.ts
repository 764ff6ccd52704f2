import { refusalFor, sumOf, type Text, type WorldReader } from "../../engine";
import { chancesAgainst } from "./actions/attack";
import { type Attempt, type Pool, poolFor, rollObjections } from "./dice-pool";
import type { Opposition, RollAction, RollArgs } from "./roll-action";
import { actionsSoFar } from "./round-actions";
import { opposedChance, successChance } from "./rules/odds";
import { willBeHeld } from "./take-action";

/** The chance of at least each outcome. Only an attack on a known target has the last three. */
export interface Chances {
  succeed: number;
  stun?: number;
  wound?: number;
  putOut?: number;
}

export interface Odds {
  /** Left out when it would give away a rating that the viewer may not know, or when there is nothing to meet. */
  chances?: Chances;
  /** In its place: the chance of at least 1, 2, 3... successes. */
  ladder?: number[];
}

export interface RollPreview {
  attempt: Attempt;
  pool: Pool;
  aim: Opposition;
  /** The number to meet, if the viewer may know it. */
  difficulty?: number;
  /** The dice that roll against it, if the viewer may know them. */
  against?: number;
  /** What the referee would refuse it for. */
  objections: Text[];
  warnings: Text[];
  /** The roll will be held in a clash. */
  held: boolean;
  odds?: Odds;
  /** P5: the same roll under other counts, until the first roll has fixed it. */
  byActions: (Odds & { actions: number; dice: number })[];
}

export const SHOWN_DIFFICULTIES = [1, 2, 3, 4, 5, 6];

function oddsOf(world: WorldReader, dice: number, aim: Opposition, knows: (secret?: string) => boolean): Odds {
  const die = world.rulings.pool;
  if (aim.opposed && knows(aim.opposed.secret)) {
    return { chances: { succeed: opposedChance({ dice, against: aim.opposed.dice }, die) } };
  }
  if (!aim.difficulty || !knows(aim.difficulty.secret)) {
    return { ladder: SHOWN_DIFFICULTIES.map((difficulty) => successChance({ dice, difficulty }, die)) };
  }
  const difficulty = Math.max(1, sumOf(aim.difficulty.parts));
  const target = aim.damage?.target;
  if (!aim.damage || !target || !knows(target.uuid)) {
    return { chances: { succeed: successChance({ dice, difficulty }, die) } };
  }
  const { hit, ...harm } = chancesAgainst(world, target, { dice, difficulty, damage: aim.damage.parts });
  return { chances: { succeed: hit, ...harm } };
}

/** All that the dialog shows of a roll. It is worked out by the same code that the referee then rolls with. */
export function previewRoll(
  world: WorldReader,
  action: RollAction,
  args: RollArgs,
  mayKnow: (uuid: string) => boolean,
): RollPreview {
  const character = world.character(args.actor, "pool");
  const impossible = action.impossibilities(world, args.actor);
  if (impossible.length) throw refusalFor(impossible);
  const knows = (secret?: string) => !secret || mayKnow(secret);
  const attempt = action.attempt(world, character, args);
  const pool = poolFor(world, character, { ...attempt, choices: args });
  const aim = action.aim(world, character, args);
  const held = willBeHeld(world, character, attempt);
  const { difficulty, notes = [], obstacles = [] } = aim;
  const { showOdds } = world.preferences;
  const fewest = attempt.fewestActions ?? 1;
  const counts = actionsSoFar(world, character).used || attempt.free ? [] : [fewest, fewest + 1, fewest + 2];
  return {
    attempt,
    pool,
    aim,
    held,
    difficulty: difficulty && knows(difficulty.secret) ? Math.max(1, sumOf(difficulty.parts)) : undefined,
    against: aim.opposed && knows(aim.opposed.secret) ? aim.opposed.dice : undefined,
    // In a clash, a faster move may yet bring the target within reach.
    objections: [...rollObjections(world, character, { ...attempt, choices: args }), ...(held ? [] : obstacles)],
    warnings: [...notes, ...(held ? obstacles : [])],
    odds: showOdds ? oddsOf(world, pool.dice, aim, knows) : undefined,
    byActions: counts.map((actions) => {
      const { dice } = poolFor(world, character, { ...attempt, choices: { ...args, actions } });
      return { actions, dice, ...(showOdds ? oddsOf(world, dice, aim, knows) : {}) };
    }),
  };
}
