import type { FighterSystem } from "../schema";
import type { Play } from "../../engine/action-context";
import type { Stage } from "../../engine/world-reader";
import type { Fight, Fighter, PoolCharacter } from "../../engine/world";
import { isOut } from "./status";

export type Tally = FighterSystem["pool"];

export interface Place {
  fight: Fight;
  fighter: Fighter;
}

/** A character's place in a fight that has begun. */
export function inFight(stage: Stage, character: PoolCharacter): Place | undefined {
  const place = stage.placeOf(character);
  return place?.fight.round ? place : undefined;
}

/** P5: what a combatant has declared and done in this round. */
export function tallyOf({ fight: { round }, fighter }: Place): Tally {
  if (fighter.system.pool.round === round) return fighter.system.pool;
  return { round, declared: 1, used: 0, passed: false, seizure: "", seized: 0, held: [] };
}

/** Whether they have nothing more to roll in this round. */
export function isDone(fight: Fight, fighter: Fighter, stage: Stage): boolean {
  const { used, declared, passed } = tallyOf({ fight, fighter });
  const character = stage.find(fighter.actor, "pool");
  return passed || used >= declared || !character || isOut(character, stage);
}

export function changeTally(play: Play, place: Place, changes: Partial<Tally>): void {
  play.change(place.fighter, { system: { pool: { ...tallyOf(place), ...changes } } });
}

/** P8 */
export function isClash({ round, system }: Fight, stage: Stage): boolean {
  if (!round) return false;
  return system.pool.order.round === round ? system.pool.order.clash : stage.rulings.pool.roundsStartAsClash;
}
