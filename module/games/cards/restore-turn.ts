// G1: a correction can give someone back a turn that later cards have passed over. Those cards still stand, so in a
// replay each takes the turn that it had, and whoever it passes over goes next.
import { intersection, union, without } from "es-toolkit";
import { type ActionContext, type Fight, type Fighter, Refusal } from "../../engine";
import { endExpiredEffects } from "../common/effects";
import { dropCover } from "./covers";
import { canAct, freshTurns, isOwedTurn, turnsOf } from "./order";
import { afterTurn, fighterById, inLine, saveTurns, stillDue } from "./turns";
import { changeRound, shiftCounts } from "./rounds";
import type { CardCharacter } from "./schema/actor";
import type { Turns } from "./schema/fight";

/** The turns with nobody acting. Whoever was acting goes next, unless they have used their action. */
function setAside(turns: Turns): Turns {
  const { active, acted, next } = turns;
  if (active && acted) return { ...afterTurn(turns), active: "" };
  return { ...turns, active: "", next: active && !isOwedTurn(turns) ? union([active], next) : next };
}

/** Brings a fight up to a round in which someone has acted. Those who were in line are owed their turn. */
function catchUp(context: ActionContext, fight: Fight, round: number): void {
  if (!fight.round || fight.round > round) throw new Refusal("PNP.Refused.FightMovedOn");
  if (fight.round === round) return;
  const { turns: stored } = fight.system.cards;
  const turns = setAside(stored.round === fight.round ? stored : freshTurns(fight.round));
  const owed = intersection(stillDue(turns, fight, context), inLine(turns));
  changeRound(context, fight, round);
  endExpiredEffects(context, fight);
  shiftCounts(context, fight);
  saveTurns(context, fight, { ...freshTurns(round), owed });
}

/** Gives the turn to a fighter who had it in `round`, unless they can no longer take it. */
function giveTurn(context: ActionContext, fight: Fight, fighter: Fighter, round: number): void {
  const { id } = fighter;
  catchUp(context, fight, round);
  const stored = fight.system.cards.turns;
  if (turnsOf(fight, context).active === id || !canAct(fighter, context)) return;
  const { held, next, last, ...turns } = setAside(stored.round === round ? stored : freshTurns(round));
  if (turns.done.includes(id) && !turns.owed.includes(id)) return;
  const waiting = { held: without(held, id), next: without(next, id), last: without(last, id) };
  saveTurns(context, fight, { ...turns, ...waiting, active: id, acted: false, moved: false });
  dropCover(context, fight, id);
}

/** Call it first in any action that may use the character's own turn. */
export function takeOwnTurn(context: ActionContext, character: CardCharacter): void {
  const inFight = context.fightOf(character);
  if (!inFight) return;
  const { fight, fighter } = inFight;
  const round = context.record("turn", () => (turnsOf(fight, context).active === fighter.id ? fight.round : 0));
  if (round && context.run.isReplay) context.once("own turn", () => giveTurn(context, fight, fighter, round));
}

/** Puts a fight where it stood when a turn or a round was ended. */
export function restoreTurn(context: ActionContext, fight: Fight, round: number, active: string): void {
  const fighter = fighterById(context, fight, active);
  if (fighter) giveTurn(context, fight, fighter, round);
  else if (round) catchUp(context, fight, round);
}
