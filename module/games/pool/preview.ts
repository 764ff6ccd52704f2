import { opposedChance, successChance } from "./rules/odds";
import type { Text } from "../../engine/text";
import { sumOf } from "../../engine/lines";
import type { Stage } from "../../engine/world-reader";
import { chancesAgainst } from "./actions/attack";
import type { Aim, DeedArgs } from "./roll-action";
import { DEEDS, type DeedName } from "./actions/deeds";
import { type Attempt, type Pool, poolFor } from "./dice-pool";
import { inFight, isClash, tallyOf } from "./round-actions";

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

export interface Forecast {
  attempt: Attempt;
  pool: Pool;
  aim: Aim;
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

export const LADDER = [1, 2, 3, 4, 5, 6];

function oddsOf(stage: Stage, dice: number, aim: Aim, knows: (secret?: string) => boolean): Odds {
  const die = stage.rulings.pool;
  if (aim.opposed && knows(aim.opposed.secret)) {
    return { chances: { succeed: opposedChance({ dice, against: aim.opposed.dice }, die) } };
  }
  if (!aim.difficulty || !knows(aim.difficulty.secret)) {
    return { ladder: LADDER.map((difficulty) => successChance({ dice, difficulty }, die)) };
  }
  const difficulty = Math.max(1, sumOf(aim.difficulty.parts));
  const target = aim.damage?.target;
  if (!aim.damage || !target || !knows(target.uuid)) {
    return { chances: { succeed: successChance({ dice, difficulty }, die) } };
  }
  const { hit, ...harm } = chancesAgainst(stage, target, { dice, difficulty, damage: aim.damage.parts });
  return { chances: { succeed: hit, ...harm } };
}

/** All that the dialog shows of a roll. It is worked out by the same code that the referee then rolls with. */
export function forecast(stage: Stage, name: DeedName, args: DeedArgs, mayKnow: (uuid: string) => boolean): Forecast {
  const deed = DEEDS[name];
  const character = stage.character(args.actor, "pool");
  const knows = (secret?: string) => !secret || mayKnow(secret);
  const attempt = deed.attempt(stage, character, args);
  const pool = poolFor(stage, character, { ...attempt, choices: args });
  const aim = deed.aim(stage, character, args);
  const place = attempt.free ? undefined : inFight(stage, character);
  const held = Boolean(place && name !== "seize" && isClash(place.fight, stage));
  const fixed = Boolean(place && tallyOf(place).used);
  const { difficulty, notes = [], obstacles = [] } = aim;
  const { showOdds } = stage.preferences;
  const fewest = attempt.fewestActions ?? 1;
  const counts = fixed || attempt.free ? [] : [fewest, fewest + 1, fewest + 2];
  return {
    ...{ attempt, pool, aim, held },
    difficulty: difficulty && knows(difficulty.secret) ? Math.max(1, sumOf(difficulty.parts)) : undefined,
    against: aim.opposed && knows(aim.opposed.secret) ? aim.opposed.dice : undefined,
    // In a clash, a faster move may yet bring the target within reach.
    objections: [...pool.objections, ...(held ? [] : obstacles)],
    warnings: [...notes, ...(held ? obstacles : [])],
    odds: showOdds ? oddsOf(stage, pool.dice, aim, knows) : undefined,
    byActions: counts.map((actions) => {
      const { dice } = poolFor(stage, character, { ...attempt, choices: { ...args, actions } });
      return { actions, dice, ...(showOdds ? oddsOf(stage, dice, aim, knows) : {}) };
    }),
  };
}
