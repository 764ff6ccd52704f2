import { difference, union, without } from "es-toolkit";
import type { ActionContext, Fight, Fighter, InFight, Objection, WorldReader } from "../../engine";
import { impossibleUnless, itemsOf, mention, refusalFor, WorldCache } from "../../engine";
import { byKey, type GameDefinition } from "../common/game";
import { initiative } from "./rules/initiative";
import type { CardCharacter } from "./schema/actor";
import { type Turns, turns as turnFields } from "./schema/fight";
import { armorWorn, frameOf, isOut, wieldedWeapons } from "./status";

/** C7: the count that a character's gear and abilities give. */
export function gearCount(character: CardCharacter, world: WorldReader): number {
  const frame = frameOf(character, world) ?? "physical";
  const weights = wieldedWeapons(character, frame).map(({ system }) => system.weight);
  const readiness = {
    lightWeapon: weights.includes("light"),
    heavyWeapon: weights.includes("heavy"),
    heavyArmor: armorWorn(character, frame).some(({ system }) => system.weight === "heavy"),
    speedAbilities: itemsOf(character, "ability").filter(({ system }) => system.speed).length,
  };
  return initiative(readiness, world.rulings.cards);
}

export const usesCounts = ({ rulings }: WorldReader): boolean => rulings.cards.order !== "informal";

/** C6, C7: by count if there is one, then players before foes, then by seat. */
export const sortKey: GameDefinition["sortKey"] = ({ initiative, isPlayer, system }, world) => [
  usesCounts(world) ? -(initiative ?? 0) : 0,
  isPlayer ? 0 : 1,
  system.seat,
];

const orders = new WorldCache<readonly Fighter[]>();

export function inOrder(fight: Fight, world: WorldReader): readonly Fighter[] {
  return orders.get(world, fight, () => {
    const keyed = world.fighters(fight).map((fighter) => ({ fighter, id: fighter.id, key: sortKey(fighter, world) }));
    return keyed.sort(byKey).map(({ fighter }) => fighter);
  });
}

export function fighterById(world: WorldReader, fight: Fight, id: string | undefined): Fighter | undefined {
  return world.fighters(fight).find((fighter) => fighter.id === id);
}

export function canAct(fighter: Fighter, world: WorldReader): boolean {
  const character = world.find(fighter.actor, "cards");
  return character !== undefined && !isOut(character, world);
}

export const freshTurns = (round: number): Turns => ({ ...turnFields.initial(), round });

/**
 * Gives the turn to whoever is due. It goes by who has had a turn, and not by an index into the order, so that a change
 * of order cannot lose a turn or repeat one.
 */
export function withNextActive(turns: Turns, fight: Fight, world: WorldReader): Turns {
  const order = inOrder(fight, world);
  const listed = (ids: string[]) => ids.flatMap((id) => order.find((each) => each.id === id) ?? []);
  const outOfOrder = new Set([...turns.done, ...turns.held, ...turns.next, ...turns.last]);
  const owed = difference(turns.owed, [...turns.held, ...turns.last]);
  const due = [
    ...listed(owed),
    ...listed(turns.next),
    ...order.filter(({ id }) => !outOfOrder.has(id)),
    ...listed(turns.last),
  ];
  const active = due.find((fighter) => canAct(fighter, world))?.id ?? "";
  const [next, last] = [without(turns.next, active), without(turns.last, active)];
  return { ...turns, active, acted: false, moved: false, next, last };
}

/** G1: whether the turn under way is one that a correction gave back. */
export const isOwedTurn = ({ active, owed }: Turns): boolean => owed.includes(active);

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

/** This round's turns. If whoever was acting has left the fight, the turn has passed on. */
export function turnsOf(fight: Fight, world: WorldReader): Turns {
  const stored = fight.system.cards.turns;
  if (!fight.round) return freshTurns(0);
  const turns = stored.round === fight.round ? stored : freshTurns(fight.round);
  const active = turns.active ? world.read(`${fight.uuid}.Combatant.${turns.active}`) : undefined;
  return active?.kind === "fighter" && world.find(active.actor, "cards") ? turns : withNextActive(turns, fight, world);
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
