import type { ActionContext } from "../../engine/action-context";
import type { Fight, Fighter, PoolCharacter } from "../../engine/world";
import type { WorldReader } from "../../engine/world-reader";
import type { FighterSystem } from "../schema";
import { isOut } from "./status";

export type RoundActions = FighterSystem["pool"];

export interface InFight {
  fight: Fight;
  fighter: Fighter;
}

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
