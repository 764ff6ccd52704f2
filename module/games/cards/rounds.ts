import { clamp, difference } from "es-toolkit";
import type { ActionContext, Fight, Fighter, WorldReader } from "../../engine";
import { impossibleUnless, objectUnless, text } from "../../engine";
import type { Advance } from "../common/game";
import { awaitingPull, pullInitiative } from "./actions/initiative";
import { dropCover } from "./covers";
import {
  afterTurn,
  fighterById,
  freshTurns,
  gearCount,
  inLine,
  saveTurns,
  stillDelaying,
  stillDue,
  turnsOf,
  withNextActive,
} from "./order";
import { MAX_COUNT, type Turns } from "./schema/fight";

/** C7: shifts the count of each fighter whose gear has changed, and writes to nobody else. */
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
  const gear = fighter.system.cards.gear ?? clamp(fighter.initiative ?? 0, -MAX_COUNT, MAX_COUNT);
  context.change(fighter, { initiative, system: { cards: { gear } } });
}

const mentionAll = (fighters: Fighter[]) => ({ who: fighters.map(({ actor }) => ({ who: actor })) });

function beginTurn(context: ActionContext, fight: Fight, turns: Turns): void {
  saveTurns(context, fight, turns);
  dropCover(context, fight, turns.active);
  if (awaitingPull(fight, context).length) context.follow("initiative", pullInitiative, { fight: fight.uuid });
}

function beginRound(context: ActionContext, fight: Fight, owed: string[] = []): void {
  const isFirst = !fight.round;
  context.change(fight, { round: fight.round + 1 });
  shiftCounts(context, fight);
  const turns = { ...freshTurns(fight.round), owed };
  // C8: the pulls that follow decide who is first.
  beginTurn(
    context,
    fight,
    isFirst && awaitingPull(fight, context).length ? turns : withNextActive(turns, fight, context),
  );
}

/** Passes the turn on from `turns`, and the round too, unless an action is still held (C9). */
export function passTurn(context: ActionContext, fight: Fight, turns: Turns): void {
  const next = withNextActive(turns, fight, context);
  const delaying = next.active ? [] : stillDelaying(next, fight, context);
  const endsRound = !next.active && !delaying.length;
  const endedRound = context.record("ends round", () => endsRound);
  if (endsRound) return beginRound(context, fight);
  // G1: those who are due only because of a correction are lined up, so that they can be told from latecomers.
  const restored = endedRound ? difference(stillDue(next, fight, context), inLine(next)) : [];
  beginTurn(context, fight, { ...next, next: [...next.next, ...restored] });
  if (delaying.length) context.note(text("PNP.Cards.Order.LastCall", mentionAll(delaying)), { warning: true });
}

export function endTurn(context: ActionContext, fight: Fight): void {
  passTurn(context, fight, afterTurn(turnsOf(fight, context)));
}

export const activeFighter = (world: WorldReader, fight: Fight) =>
  fighterById(world, fight, turnsOf(fight, world).active);

export function advanceObjections(world: WorldReader, fight: Fight, { to, actor }: Advance, byGM: boolean) {
  const active = activeFighter(world, fight);
  const delaying = to === "turn" && active ? [] : stillDelaying(turnsOf(fight, world), fight, world);
  return [
    ...impossibleUnless(byGM || (active && active.actor === actor), "PNP.Cards.Refused.NotYourTurnToEnd"),
    ...objectUnless(!delaying.length, "PNP.Cards.Refused.StillHeld", mentionAll(delaying)),
  ];
}

export function advance(context: ActionContext, fight: Fight, { to }: Advance): void {
  const { round } = fight;
  const active = activeFighter(context, fight);
  if (to === "turn" && active) {
    context.title = text("PNP.Cards.Order.EndsTurn", { who: { who: active.actor } });
    endTurn(context, fight);
  } else {
    // G1: the GM has skipped whoever was still due, but nobody whose turn a correction has given back since.
    const due = round ? stillDue(turnsOf(fight, context), fight, context) : [];
    beginRound(
      context,
      fight,
      difference(
        due,
        context.record("skipped", () => due),
      ),
    );
  }
  if (fight.round === round) return;
  context.title = text("PNP.Cards.Order.Round", { round: fight.round });
  context.announced = true;
}
