import type { ActionContext, Fight, Fighter, FighterSystem, InFight, Objection, WorldReader } from "../../engine";
import { copyWith, impossibleUnless, mention, Refusal, refusalFor } from "../../engine";
import type { PoolCharacter } from "./schema/actor";
import { poolFighter } from "./schema/fight";
import { isOutOfFight } from "./status";

export type RoundActions = FighterSystem["pool"];

/** What everyone starts a round with. It is kept for the round that was asked about last. */
let noActions = poolFighter.initial();

/** A character's fight and their fighter in it, if it has begun. */
export function runningFightOf(world: WorldReader, character: PoolCharacter): InFight | undefined {
  const inFight = world.fightOf(character);
  return inFight?.fight.round ? inFight : undefined;
}

/** P5: what a combatant has declared and done in this round. */
export function roundActionsOf({ fight: { round }, fighter }: InFight): RoundActions {
  if (fighter.system.pool.round === round) return fighter.system.pool;
  if (noActions.round !== round) noActions = copyWith(noActions, { round });
  return noActions;
}

/** Whether they have nothing more to roll in this round. */
export function isDone(inFight: InFight, world: WorldReader): boolean {
  const { used, declared, passed } = roundActionsOf(inFight);
  const character = world.find(inFight.fighter.actor, "pool");
  return passed || used >= declared || !character || isOutOfFight(character, world);
}

export const stillToRoll = (world: WorldReader, fight: Fight): Fighter[] =>
  world.fighters(fight).filter((fighter) => !isDone({ fight, fighter }, world));

/** P8: those who have had an action held in this round. */
export const withHeldActions = (world: WorldReader, fight: Fight): Fighter[] =>
  world.fighters(fight).filter((fighter) => roundActionsOf({ fight, fighter }).held.length);

export function changeRoundActions(context: ActionContext, inFight: InFight, changes: Partial<RoundActions>): void {
  const actions = roundActionsOf(inFight);
  const pool = actions === inFight.fighter.system.pool ? changes : copyWith(actions, changes);
  context.change(inFight.fighter, { system: { pool } });
}

/** P8 */
export function isClash({ round, system }: Fight, world: WorldReader): boolean {
  if (!round) return false;
  return system.pool.order.round === round ? system.pool.order.clash : world.rulings.pool.roundsStartAsClash;
}

export const fightingObjections = (world: WorldReader, character: PoolCharacter): Objection[] =>
  impossibleUnless(runningFightOf(world, character), "PNP.Pool.Refused.NotFighting", { who: mention(character) });

/** Refuses a click that was meant for an earlier round. */
export function requireRound(fight: Fight, round = fight.round): void {
  if (fight.round !== round) throw new Refusal("PNP.Refused.FightMovedOn");
}

export function requireRunningFight(world: WorldReader, character: PoolCharacter, round?: number): InFight {
  const inFight = runningFightOf(world, character);
  if (!inFight) throw refusalFor(fightingObjections(world, character));
  requireRound(inFight.fight, round);
  return inFight;
}

/** P5: the actions of a character in this round. Outside a fight they have taken none. */
export function actionsSoFar(world: WorldReader, character: PoolCharacter): Pick<RoundActions, "declared" | "used"> {
  const inFight = runningFightOf(world, character);
  return inFight ? roundActionsOf(inFight) : { declared: 1, used: 0 };
}
