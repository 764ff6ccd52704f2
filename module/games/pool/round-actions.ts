import type { ActionContext, Fight, Fighter, FighterSystem, InFight, Objection, WorldReader } from "../../engine";
import { impossibleUnless, mention } from "../../engine";
import type { PoolCharacter } from "./schema/actor";
import { isOut } from "./status";

export type RoundActions = FighterSystem["pool"];

/** A character's place in a fight that has begun. */
export function runningFightOf(world: WorldReader, character: PoolCharacter): InFight | undefined {
  const inFight = world.fightOf(character);
  return inFight?.fight.round ? inFight : undefined;
}

/** P5: what a combatant has declared and done in this round. */
export function roundActionsOf({ fight: { round }, fighter }: InFight): RoundActions {
  if (fighter.system.pool.round === round) return fighter.system.pool;
  return { round, declared: 1, used: 0, passed: false, seizure: "", seized: 0, held: [] };
}

/** Whether they have nothing more to roll in this round. */
export function isDone(fight: Fight, fighter: Fighter, world: WorldReader): boolean {
  const { used, declared, passed } = roundActionsOf({ fight, fighter });
  const character = world.find(fighter.actor, "pool");
  return passed || used >= declared || !character || isOut(character, world);
}

export function changeRoundActions(context: ActionContext, inFight: InFight, changes: Partial<RoundActions>): void {
  context.change(inFight.fighter, { system: { pool: { ...roundActionsOf(inFight), ...changes } } });
}

/** P8 */
export function isClash({ round, system }: Fight, world: WorldReader): boolean {
  if (!round) return false;
  return system.pool.order.round === round ? system.pool.order.clash : world.rulings.pool.roundsStartAsClash;
}

export const fightingObjections = (world: WorldReader, character: PoolCharacter): Objection[] =>
  impossibleUnless(runningFightOf(world, character), "PNP.Pool.Refused.NotFighting", { who: mention(character) });

/** P5: the actions of a character in this round. Outside a fight they have taken none. */
export function actionsSoFar(world: WorldReader, character: PoolCharacter): Pick<RoundActions, "declared" | "used"> {
  const inFight = runningFightOf(world, character);
  return inFight ? roundActionsOf(inFight) : { declared: 1, used: 0 };
}
