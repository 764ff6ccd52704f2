// What actions need to know of a round's turns. It is apart from order.ts, which loads at start-up.
import type { ActionContext, Fight, Fighter, InFight, Objection, WorldReader } from "../../engine";
import { impossibleUnless, mention, refusalFor } from "../../engine";
import { canAct, changedTurns, characterWithId, inOrder, timesIn, turnsOf } from "./order";
import type { CardCharacter } from "./schema/actor";
import type { Turns } from "./schema/fight";

export function fighterById(world: WorldReader, fight: Fight, id: string | undefined): Fighter | undefined {
  return world.fighters(fight).find((fighter) => fighter.id === id);
}

/** C22 */
export const turnsPerRound = ({ system }: CardCharacter): number => (system.rank === "named" ? system.turns : 1);

function turnsPerRoundOf(id: string, fight: Fight, world: WorldReader): number {
  const character = characterWithId(world, fight, id);
  return character ? turnsPerRound(character) : 1;
}

/** G1: whether the turn under way is one that a correction gave back. */
export const isOwedTurn = ({ active, owed }: Turns): boolean => owed.includes(active);

/** C22: how many of this round's turns a fighter has yet to end. One that is already due to them stays so. */
export function ownTurnsLeft({ done, again }: Turns, id: string, fight: Fight, world: WorldReader): number {
  return done.includes(id) ? 0 : Math.max(1, turnsPerRoundOf(id, fight, world) - timesIn(again, id));
}

/** G1: how many turns a fighter is owed if the round ends without them. It is never more than they have in a round. */
export function turnsOwed(turns: Turns, id: string, fight: Fight, world: WorldReader): number {
  return Math.min(turnsPerRoundOf(id, fight, world), timesIn(turns.owed, id) + ownTurnsLeft(turns, id, fight, world));
}

/** An id once for each of some turns, as `owed` lists it. */
export const repeated = (id: string, times: number): string[] => Array.from({ length: times }, () => id);

/** The turns once whoever is acting has had theirs. One that they were owed does not use up any of this round's. */
export function afterTurn(turns: Turns, fight: Fight, world: WorldReader): Turns {
  const { active, owed, done, again } = turns;
  if (isOwedTurn(turns)) return { ...turns, owed: owed.toSpliced(owed.indexOf(active), 1) };
  const hasMore = ownTurnsLeft(turns, active, fight, world) > 1;
  return hasMore
    ? changedTurns(turns, { again: [...again, active] })
    : changedTurns(turns, { done: done.includes(active) ? done : [...done, active] });
}

/** The ids of those who are acting, or are waiting to act outside the usual order. */
export const inLine = ({ active, owed, held, next, last }: Turns): string[] => [
  active,
  ...owed,
  ...held,
  ...next,
  ...last,
];

/** The ids of those who can act, and have a turn to come in this round. */
export function stillDue({ done, owed }: Turns, fight: Fight, world: WorldReader): string[] {
  return inOrder(fight, world)
    .filter((fighter) => (owed.includes(fighter.id) || !done.includes(fighter.id)) && canAct(fighter, world))
    .map(({ id }) => id);
}

export function saveTurns(context: ActionContext, fight: Fight, turns: Turns): void {
  context.change(fight, { system: { cards: { turns } } });
}

/** C9: those who would lose an action if the round ended now. */
export function stillDelaying(turns: Turns, fight: Fight, world: WorldReader): Fighter[] {
  const delaying = [...turns.held, ...turns.next, ...turns.last];
  return delaying.length
    ? world.fighters(fight).filter((each) => delaying.includes(each.id) && canAct(each, world))
    : [];
}

export const fightingObjections = (world: WorldReader, character: CardCharacter): Objection[] =>
  impossibleUnless(world.fightOf(character), "PNP.Cards.Refused.NotFighting", { who: mention(character) });

/** A character's fight, their fighter in it and its turns. Refuses if they are in none. */
export function requireFight(world: WorldReader, character: CardCharacter): InFight & { turns: Turns } {
  const inFight = world.fightOf(character);
  if (!inFight) throw refusalFor(fightingObjections(world, character));
  return { ...inFight, turns: turnsOf(inFight.fight, world) };
}
