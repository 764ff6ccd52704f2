import type { ActionContext } from "../../engine/action-context";
import { Refusal } from "../../engine/refusal";
import { text } from "../../engine/text";
import type { Fight, Fighter } from "../../engine/world";
import type { Advance } from "../common/game";
import { needPulls, pullInitiative } from "./actions/initiative";
import { freshTurns, gearCount, stillDelaying, turnsOf, withNextUp } from "./order";
import { MAX_COUNT, type Turns } from "./schema/fight";

export function saveTurns(context: ActionContext, fight: Fight, turns: Turns): void {
  context.change(fight, { system: { cards: { turns } } });
}

export function dropCover(context: ActionContext, fight: Fight, id: string): void {
  context.change(fight, { system: { cards: { covers: fight.system.cards.covers.filter((each) => each.id !== id) } } });
}

/** C7: shifts each count whose gear has changed. Nobody else is written to. */
export function shiftCounts(context: ActionContext, fight: Fight): void {
  for (const fighter of context.fighters(fight)) {
    const gear = gearCount(context.character(fighter.actor, "cards"), context);
    const before = fighter.system.cards.gear ?? fighter.initiative;
    if (fighter.initiative !== null && gear === before) continue;
    const initiative = fighter.initiative === null ? gear : fighter.initiative + gear - (before ?? gear);
    context.change(fighter, { initiative, system: { cards: { gear } } });
  }
}

export function setCount(context: ActionContext, fighter: Fighter, initiative: number): void {
  const gear = fighter.system.cards.gear ?? Math.max(-MAX_COUNT, Math.min(MAX_COUNT, fighter.initiative ?? 0));
  context.change(fighter, { initiative, system: { cards: { gear } } });
}

const holders = (fighters: Fighter[]) => ({ who: fighters.map(({ actor }) => ({ who: actor })) });

function beginTurn(context: ActionContext, fight: Fight, turns: Turns): void {
  saveTurns(context, fight, turns);
  dropCover(context, fight, turns.active);
  if (needPulls(fight, context).length) context.follow("initiative", pullInitiative, { fight: fight.uuid });
}

function beginRound(context: ActionContext, fight: Fight): void {
  const opening = !fight.round;
  context.change(fight, { round: fight.round + 1 });
  shiftCounts(context, fight);
  const turns = freshTurns(fight.round);
  // C8: the pulls that follow decide who is first.
  beginTurn(context, fight, opening && needPulls(fight, context).length ? turns : withNextUp(turns, fight, context));
}

/** Passes the turn on from `turns`, and the round too, unless an action is still held (C9). */
export function passTurn(context: ActionContext, fight: Fight, turns: Turns): void {
  const next = withNextUp(turns, fight, context);
  const holding = next.active ? [] : stillDelaying(next, fight, context);
  if (!next.active && !holding.length) return beginRound(context, fight);
  beginTurn(context, fight, next);
  if (holding.length) context.note(text("PNP.Cards.Order.LastCall", holders(holding)), { warning: true });
}

export function endTurn(context: ActionContext, fight: Fight): void {
  const turns = turnsOf(fight, context);
  passTurn(context, fight, { ...turns, done: [...turns.done, turns.active] });
}

export function advance(context: ActionContext, fight: Fight, { to, actor }: Advance): void {
  const { round } = fight;
  const turns = turnsOf(fight, context);
  const active = context.fighters(fight).find(({ id }) => id === turns.active);
  if (!context.byGM && (!active || active.actor !== actor)) throw new Refusal("PNP.Cards.Refused.NotYourTurnToEnd");

  if (to === "turn" && active) {
    context.title = text("PNP.Cards.Order.EndsTurn", { who: { who: active.actor } });
    endTurn(context, fight);
  } else {
    const holding = stillDelaying(turns, fight, context);
    context.require(!holding.length, "PNP.Cards.Refused.StillHeld", holders(holding));
    beginRound(context, fight);
  }
  if (fight.round === round) return;
  context.title = text("PNP.Cards.Order.Round", { round: fight.round });
  context.announced = true;
}
