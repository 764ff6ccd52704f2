import { MAX_COUNT, type Turns } from "./schema/fight";
import { Refusal } from "../../engine/refusal";
import { text } from "../../engine/text";
import type { Play } from "../../engine/action-context";
import type { Fight, Fighter } from "../../engine/world";
import type { Advance } from "../common/game";
import { needPulls, pullInitiative } from "./actions/initiative";
import { freshTurns, gearCount, stillHolding, turnsOf, withNextUp } from "./order";

export function saveTurns(play: Play, fight: Fight, turns: Turns): void {
  play.change(fight, { system: { cards: { turns } } });
}

export function dropCover(play: Play, fight: Fight, id: string): void {
  play.change(fight, { system: { cards: { covers: fight.system.cards.covers.filter((each) => each.id !== id) } } });
}

/** C7: shifts each count whose gear has changed. Nobody else is written to. */
export function shiftCounts(play: Play, fight: Fight): void {
  for (const fighter of play.fighters(fight)) {
    const gear = gearCount(play.character(fighter.actor, "cards"), play);
    const before = fighter.system.cards.gear ?? fighter.initiative;
    if (fighter.initiative !== null && gear === before) continue;
    const initiative = fighter.initiative === null ? gear : fighter.initiative + gear - (before ?? gear);
    play.change(fighter, { initiative, system: { cards: { gear } } });
  }
}

export function setCount(play: Play, fighter: Fighter, initiative: number): void {
  const gear = fighter.system.cards.gear ?? Math.max(-MAX_COUNT, Math.min(MAX_COUNT, fighter.initiative ?? 0));
  play.change(fighter, { initiative, system: { cards: { gear } } });
}

const holders = (fighters: Fighter[]) => ({ who: fighters.map(({ actor }) => ({ who: actor })) });

function beginTurn(play: Play, fight: Fight, turns: Turns): void {
  saveTurns(play, fight, turns);
  dropCover(play, fight, turns.active);
  if (needPulls(fight, play).length) play.follow("initiative", pullInitiative, { fight: fight.uuid });
}

function beginRound(play: Play, fight: Fight): void {
  const opening = !fight.round;
  play.change(fight, { round: fight.round + 1 });
  shiftCounts(play, fight);
  const turns = freshTurns(fight.round);
  // C8: the pulls that follow decide who is first.
  beginTurn(play, fight, opening && needPulls(fight, play).length ? turns : withNextUp(turns, fight, play));
}

/** Passes the turn on from `turns`, and the round too, unless an action is still held (C9). */
export function passTurn(play: Play, fight: Fight, turns: Turns): void {
  const next = withNextUp(turns, fight, play);
  const holding = next.active ? [] : stillHolding(next, fight, play);
  if (!next.active && !holding.length) return beginRound(play, fight);
  beginTurn(play, fight, next);
  if (holding.length) play.note(text("PNP.Cards.Order.LastCall", holders(holding)), { warning: true });
}

export function endTurn(play: Play, fight: Fight): void {
  const turns = turnsOf(fight, play);
  passTurn(play, fight, { ...turns, done: [...turns.done, turns.active] });
}

export function advance(play: Play, fight: Fight, { to, actor }: Advance): void {
  const { round } = fight;
  const turns = turnsOf(fight, play);
  const active = play.fighters(fight).find(({ id }) => id === turns.active);
  if (!play.byGM && (!active || active.actor !== actor)) throw new Refusal("PNP.Cards.Refused.NotYourTurnToEnd");

  if (to === "turn" && active) {
    play.title = text("PNP.Cards.Order.EndsTurn", { who: { who: active.actor } });
    endTurn(play, fight);
  } else {
    const holding = stillHolding(turns, fight, play);
    play.require(!holding.length, "PNP.Cards.Refused.StillHeld", holders(holding));
    beginRound(play, fight);
  }
  if (fight.round === round) return;
  play.title = text("PNP.Cards.Order.Round", { round: fight.round });
  play.announced = true;
}
