import { type Fight, type Fighter, text, type WorldReader } from "../../../engine";
import { stampOf } from "../../common/fights";
import type { Situation, Step } from "../../common/tactics/types";
import { dueAfter, turnIndex, turnsOf } from "../order";
import { activeFighter } from "../rounds";
import type { CardCharacter } from "../schema/actor";
import { afterTurn, stillDelaying } from "../turns";

/** Everyone who has a turn to come in this round, once each, from whoever is acting. */
export function upcoming(fight: Fight, world: WorldReader): Fighter[] {
  const active = activeFighter(world, fight);
  if (!active) return [];
  return [...new Set([active, ...dueAfter(afterTurn(turnsOf(fight, world), fight, world), fight, world)])];
}

/** C9: an action that is still held keeps the round from ending. */
export const goesOnToNextRound = (fight: Fight, world: WorldReader): boolean =>
  !stillDelaying({ ...turnsOf(fight, world), next: [], last: [] }, fight, world).length;

/** Ends the character's turn. Before it has come, the step is only for show. */
export function endTurnStep({ world, fight, fighter }: Situation<CardCharacter>): Step {
  const from = stampOf(fight.round, fighter.id, turnIndex(turnsOf(fight, world), fighter.id));
  const args = { fight: fight.uuid, from, to: "turn", actor: fighter.actor };
  return { kind: "fight.advance", args, label: text("PNP.Cards.Tactic.Step.Pass") };
}
