// G1: a correction can give someone back a turn that later cards have passed over. Those cards still stand, so in a
// replay each takes the turn that it had, and whoever it passes over goes next.
import { intersection, union, without } from "es-toolkit";
import { type ActionContext, type Fight, type Fighter, mention, Refusal } from "../../engine";
import { endExpiredEffects } from "../common/effects";
import { dropCover } from "./covers";
import { canAct, freshTurns, turnIndex, turnsOf } from "./order";
import {
  afterTurn,
  fighterById,
  inLine,
  isOwedTurn,
  repeated,
  saveTurns,
  stillDue,
  turnsOwed,
  turnsPerRound,
} from "./turns";
import { changeRound, shiftCounts } from "./rounds";
import type { CardCharacter } from "./schema/actor";
import type { Turns } from "./schema/fight";

/** This round's turns with nobody acting. Whoever was acting goes next, unless they have used their action. */
function setAside(context: ActionContext, fight: Fight): Turns {
  const { turns: stored } = fight.system.cards;
  const turns = stored.round === fight.round ? stored : freshTurns(fight.round);
  const { active, acted, next } = turns;
  if (active && acted) return { ...afterTurn(turns, fight, context), active: "" };
  return { ...turns, active: "", next: active && !isOwedTurn(turns) ? union([active], next) : next };
}

/** Brings a fight up to a round in which someone has acted. Those who were in line are owed their turn. */
function catchUp(context: ActionContext, fight: Fight, round: number): void {
  if (!fight.round || fight.round > round) throw new Refusal("PNP.Refused.FightMovedOn");
  if (fight.round === round) return;
  const turns = setAside(context, fight);
  const waiting = intersection(stillDue(turns, fight, context), inLine(turns));
  const owed = waiting.flatMap((id) => repeated(id, turnsOwed(turns, id, fight, context)));
  changeRound(context, fight, round);
  endExpiredEffects(context, fight);
  shiftCounts(context, fight);
  saveTurns(context, fight, { ...freshTurns(round), owed });
}

/** Gives a fighter their next turn, unless they can no longer take one. */
function giveTurn(context: ActionContext, fight: Fight, fighter: Fighter): void {
  const { id } = fighter;
  if (!canAct(fighter, context)) return;
  const { held, next, last, ...turns } = setAside(context, fight);
  if (turns.done.includes(id) && !turns.owed.includes(id)) return;
  const waiting = { held: without(held, id), next: without(next, id), last: without(last, id) };
  saveTurns(context, fight, { ...turns, ...waiting, active: id, acted: false, moved: false });
  dropCover(context, fight, id);
}

/** Which of a fighter's turns a card was played in, and whether the action of that turn was still unused. */
interface PlayedIn {
  index: number;
  isUnused: boolean;
}

/** Gives a fighter the turn that they had in `round`. It gives false if they have since gone on to a later one (C22). */
function returnToTurn(
  context: ActionContext,
  fight: Fight,
  fighter: Fighter,
  round: number,
  played?: PlayedIn,
): boolean {
  catchUp(context, fight, round);
  const turns = turnsOf(fight, context);
  const index = turnIndex(turns, fighter.id);
  if (played && index > Math.max(0, played.index)) return false;
  // The card that ended the earlier of two turns in a row may have been undone.
  const needsNext = played?.isUnused && turns.acted && played.index > index;
  if (turns.active !== fighter.id || needsNext) giveTurn(context, fight, fighter);
  return true;
}

/** Call it first in any action that may use the character's own turn. */
export function takeOwnTurn(context: ActionContext, character: CardCharacter): void {
  const inFight = context.fightOf(character);
  if (!inFight) return;
  const { fight, fighter } = inFight;
  const round = context.record("turn", () => (turnsOf(fight, context).active === fighter.id ? fight.round : 0));
  if (!round) return;
  const playedIn = (): PlayedIn => {
    const turns = turnsOf(fight, context);
    return { index: turnIndex(turns, fighter.id), isUnused: !turns.acted };
  };
  const played = turnsPerRound(character) > 1 ? context.record("which turn", playedIn) : undefined;
  if (!context.run.isReplay) return;
  context.once("own turn", () => {
    const isOpen = returnToTurn(context, fight, fighter, round, played);
    context.require(isOpen, "PNP.Cards.Refused.Acted", { who: mention(character) });
  });
}

/** Puts a fight where it stood when a turn or a round was ended. */
export function restoreTurn(context: ActionContext, fight: Fight, round: number, active: string, index: number): void {
  const fighter = fighterById(context, fight, active);
  if (!fighter && round) catchUp(context, fight, round);
  if (fighter && !returnToTurn(context, fight, fighter, round, { index, isUnused: false }))
    throw new Refusal("PNP.Refused.FightMovedOn");
}
