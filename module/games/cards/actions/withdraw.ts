// G4: the part of Action Cards in leaving a fight.
import type { ActionContext, Objection, WorldReader } from "../../../engine";
import { dropCover, interruptedBy } from "../covers";
import { resume } from "../interruptions";
import { canAct, turnsOf } from "../order";
import { endTurn, passTurn } from "../rounds";
import type { CardCharacter } from "../schema/actor";
import { disengage } from "../status";
import { fightIfActive, outObjections } from "../take-turn";
import { afterTurn, saveTurns } from "../turns";
import { freeMoveObjections } from "./moves";

export const fleeObjections = (world: WorldReader, character: CardCharacter): Objection[] => [
  ...outObjections(world, character),
  ...freeMoveObjections(world, character),
];

/** Someone who leaves before they have acted still has their turn if they come back in the same round. */
function passTurnOn(context: ActionContext, character: CardCharacter): void {
  const fight = fightIfActive(context, character);
  if (!fight) return;
  const turns = turnsOf(fight, context);
  const isAnyoneLeft = context.fighters(fight).some((fighter) => canAct(fighter, context));
  if (!isAnyoneLeft)
    saveTurns(context, fight, { ...(turns.acted ? afterTurn(turns, fight, context) : turns), active: "" });
  else if (turns.acted) endTurn(context, fight);
  else passTurn(context, fight, turns);
}

export function leaveFight(context: ActionContext, character: CardCharacter): void {
  const { heldBy, withdrawn } = character.system;
  disengage(context, character);
  if (withdrawn === "surrendered") context.change(character, { system: { heldBy } });
  const inFight = context.fightOf(character);
  if (!inFight) return;
  const interrupted = interruptedBy(inFight);
  if (interrupted) resume(context, interrupted, inFight.fighter);
  dropCover(context, inFight.fight, inFight.fighter.id);
  passTurnOn(context, character);
}
