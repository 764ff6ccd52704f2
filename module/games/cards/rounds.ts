import { clamp, difference } from "es-toolkit";
import type { ActionContext, Fight, Fighter, WorldReader } from "../../engine";
import { impossibleUnless, objectUnless, roundStamp, text } from "../../engine";
import type { Advance } from "../common/game";
import { awaitingPull, pullInitiative } from "./actions/initiative";
import { announceRound, roundNote } from "./actions/round-note";
import { giveNextTurn } from "./covers";
import { followAtEnd } from "../common/follow";
import { followWithEffectDamage } from "../common/hazards";
import { HAZARD } from "./hazard-args";
import { canAct, changedTurns, freshTurns, gearCount, timesIn, turnsOf, withNextActive } from "./order";
import { afterTurn, fighterById, inLine, repeated, saveTurns, stillDelaying, stillDue, turnsOwed } from "./turns";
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

/** Gives the turn to whoever is due. If anyone has yet to pull for their count, the pulls come first and decide (C8). */
function beginTurn(context: ActionContext, fight: Fight, turns: Turns, next?: Turns): void {
  if (!awaitingPull(fight, context).length) return giveNextTurn(context, fight, turns, next);
  saveTurns(context, fight, { ...turns, active: "", acted: false, moved: false });
  followAtEnd(context, "initiative", pullInitiative, { fight: fight.uuid });
}

type Announce = (context: ActionContext, fight: Fight) => void;

const followWithNote: Announce = (context, fight) => followAtEnd(context, "round", roundNote, { fight: fight.uuid });

/** Moves a fight on to a later round. G2: the damage of effects follows. */
export function changeRound(context: ActionContext, fight: Fight, round: number): void {
  const fighters = fight.round ? context.fighters(fight).filter((fighter) => canAct(fighter, context)) : [];
  const characters = fighters.map(({ actor }) => context.character(actor, "cards"));
  // G1: a card that is replayed can end the round before its own as well.
  followWithEffectDamage(context, HAZARD, characters, roundStamp(fight), `round${fight.round}effect`);
  context.change(fight, { round });
}

function beginRound(context: ActionContext, fight: Fight, announce: Announce, owed: string[] = []): void {
  changeRound(context, fight, fight.round + 1);
  announce(context, fight);
  shiftCounts(context, fight);
  beginTurn(context, fight, changedTurns(freshTurns(fight.round), { owed }));
}

/** Passes the turn on from `turns`, and the round too, unless an action is still held (C9). */
export function passTurn(context: ActionContext, fight: Fight, turns: Turns, announce = followWithNote): void {
  const next = withNextActive(turns, fight, context);
  const { active } = next;
  const delaying = active ? [] : stillDelaying(turns, fight, context);
  const endsRound = !active && !delaying.length;
  const endedRound = context.record("ends round", () => endsRound);
  if (endsRound) return beginRound(context, fight, announce);
  // G1: those who are due only because of a correction are lined up, so that they can be told from latecomers.
  const restored = endedRound ? difference(stillDue(turns, fight, context), inLine({ ...turns, active: "" })) : [];
  if (restored.length) beginTurn(context, fight, changedTurns(turns, { next: [...turns.next, ...restored] }));
  else beginTurn(context, fight, turns, next);
  if (delaying.length) context.note(text("PNP.Cards.Order.LastCall", mentionAll(delaying)), { warning: true });
}

export function endTurn(context: ActionContext, fight: Fight, announce?: Announce): void {
  passTurn(context, fight, afterTurn(turnsOf(fight, context), fight, context), announce);
}

/** Whoever acts after this turn, if anyone does in this round. Those in `unseen` are left out. */
export function nextToAct(fight: Fight, world: WorldReader, unseen: string[] = []): Fighter | undefined {
  const turns = turnsOf(fight, world);
  if (!turns.active) return undefined;
  const after = afterTurn(turns, fight, world);
  const seen = { owed: difference(after.owed, unseen), next: difference(after.next, unseen) };
  const skipping = { ...after, ...seen, last: difference(after.last, unseen), done: [...after.done, ...unseen] };
  return fighterById(world, fight, withNextActive(skipping, fight, world).active);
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

/** G1: a GM who ends the round skips the turns that are still due, but none that a correction has given back since. */
function owedAfterSkip(context: ActionContext, fight: Fight): string[] {
  const turns = turnsOf(fight, context);
  const due = fight.round ? stillDue(turns, fight, context) : [];
  const skipped = context.record("skipped", () => due);
  const taken = context.record("again", () => turns.again);
  const givenBack = (id: string) =>
    skipped.includes(id) ? timesIn(taken, id) - timesIn(turns.again, id) : turnsOwed(turns, id, fight, context);
  return due.flatMap((id) => repeated(id, givenBack(id)));
}

export function advance(context: ActionContext, fight: Fight, { to }: Advance): void {
  const active = activeFighter(context, fight);
  if (to === "turn" && active) {
    context.title = text("PNP.Cards.Order.EndsTurn", { who: { who: active.actor } });
    return endTurn(context, fight, announceRound);
  }
  beginRound(context, fight, announceRound, owedAfterSkip(context, fight));
}
