// What actions need to know of a round's turns. It is apart from order.ts, which loads at start-up.
import { union, without } from "es-toolkit";
import type { ActionContext, Fight, Fighter, InFight, Objection, WorldReader } from "../../engine";
import { impossibleUnless, mention, refusalFor } from "../../engine";
import { canAct, inOrder, isOwedTurn, turnsOf } from "./order";
import type { CardCharacter } from "./schema/actor";
import type { Turns } from "./schema/fight";

export function fighterById(world: WorldReader, fight: Fight, id: string | undefined): Fighter | undefined {
  return world.fighters(fight).find((fighter) => fighter.id === id);
}

/** The turns once whoever is acting has had theirs. One that they were owed does not use up this round's. */
export function afterTurn(turns: Turns): Turns {
  const { active, owed, done } = turns;
  return isOwedTurn(turns) ? { ...turns, owed: without(owed, active) } : { ...turns, done: union(done, [active]) };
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
  const delaying = new Set([...turns.held, ...turns.next, ...turns.last]);
  return delaying.size ? world.fighters(fight).filter((each) => delaying.has(each.id) && canAct(each, world)) : [];
}

export const fightingObjections = (world: WorldReader, character: CardCharacter): Objection[] =>
  impossibleUnless(world.fightOf(character), "PNP.Cards.Refused.NotFighting", { who: mention(character) });

/** A character's fight, their fighter in it and its turns. Refuses if they are in none. */
export function requireFight(world: WorldReader, character: CardCharacter): InFight & { turns: Turns } {
  const inFight = world.fightOf(character);
  if (!inFight) throw refusalFor(fightingObjections(world, character));
  return { ...inFight, turns: turnsOf(inFight.fight, world) };
}
