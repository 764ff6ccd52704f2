import { without } from "es-toolkit";
import type { Fight, Fighter, Rulings, WorldReader } from "../../engine";
import { BoundedMemo, itemsOf, WorldCache } from "../../engine";
import { byKey, type GameDefinition } from "../common/game";
import type { Frame } from "./rules/frames";
import { initiative } from "./rules/initiative";
import type { CardCharacter } from "./schema/actor";
import { type Turns, turns as turnFields } from "./schema/fight";
import { armorWorn, frameOf, isOutOfFight, wieldedWeapons } from "./status";

/** C7: the count that a character's gear and abilities give. */
export function countFromGear(character: CardCharacter, rulings: Rulings, frame: Frame): number {
  const weights = wieldedWeapons(character, frame).map(({ system }) => system.weight);
  const readiness = {
    lightWeapon: weights.includes("light"),
    heavyWeapon: weights.includes("heavy"),
    heavyArmor: armorWorn(character, frame).some(({ system }) => system.weight === "heavy"),
    speedAbilities: itemsOf(character, "ability").filter(({ system }) => system.speed).length,
  };
  return initiative(readiness, rulings.cards);
}

/** That count, by default in the frame of their fight. */
export function gearCount(character: CardCharacter, world: WorldReader, frame = frameOf(character, world)): number {
  return countFromGear(character, world.rulings, frame ?? "physical");
}

export const usesCounts = ({ rulings }: WorldReader): boolean => rulings.cards.order !== "informal";

/** C6, C7: by count if there is one, then the heroes' side before the foes, then by seat. */
export const sortKey: GameDefinition["sortKey"] = ({ initiative, friendly, system }, world) => [
  usesCounts(world) ? -(initiative ?? 0) : 0,
  friendly ? 0 : 1,
  system.seat,
];

const orders = new WorldCache<readonly Fighter[]>();

export function inOrder(fight: Fight, world: WorldReader): readonly Fighter[] {
  return orders.get(world, fight, () => {
    const keyed = world.fighters(fight).map((fighter) => ({ fighter, id: fighter.id, key: sortKey(fighter, world) }));
    return keyed.sort(byKey).map(({ fighter }) => fighter);
  });
}

export function canAct(fighter: Fighter, world: WorldReader): boolean {
  const character = world.find(fighter.actor, "cards");
  return character !== undefined && !isOutOfFight(character, world);
}

/** It is called several times for each turn, and spelling the fields out is ten times quicker than a spread. */
export function changedTurns(turns: Turns, changes: Partial<Turns>): Turns {
  const { round, active, acted, moved, done, again, held, next, last, owed } = turns;
  return Object.assign({ round, active, acted, moved, done, again, held, next, last, owed }, changes);
}

const NO_TURNS = turnFields.initial();

export const freshTurns = (round: number): Turns => changedTurns(NO_TURNS, { round });

export const timesIn = (ids: string[], id: string): number => ids.filter((each) => each === id).length;

/** Those who are due after `turns`, in order, whether or not they can act. One can be listed twice. */
function lineUp(turns: Turns, fight: Fight, world: WorldReader): Fighter[] {
  const { done, held, next, last, owed, again } = turns;
  const order = inOrder(fight, world);
  const listed = (ids: string[]) => (ids.length ? ids.flatMap((id) => order.find((each) => each.id === id) ?? []) : []);
  const outOfOrder = [...done, ...held, ...next, ...last];
  const rest = [...order.filter(({ id }) => !outOfOrder.includes(id)), ...listed(last)];
  // C22: further turns come after everyone's first, in the same order.
  if (again.length) rest.sort((a, b) => timesIn(again, a.id) - timesIn(again, b.id));
  return [...listed(owed.filter((id) => !held.includes(id) && !last.includes(id))), ...listed(next), ...rest];
}

export const dueAfter = (turns: Turns, fight: Fight, world: WorldReader): Fighter[] =>
  lineUp(turns, fight, world).filter((fighter) => canAct(fighter, world));

/**
 * Gives the turn to whoever is due. It goes by who has had a turn, and not by an index into the order, so that a change
 * of order cannot lose a turn or repeat one.
 */
export function withNextActive(turns: Turns, fight: Fight, world: WorldReader): Turns {
  const active = lineUp(turns, fight, world).find((fighter) => canAct(fighter, world))?.id ?? "";
  const less = (ids: string[]) => (ids.includes(active) ? without(ids, active) : ids);
  return changedTurns(turns, { active, acted: false, moved: false, next: less(turns.next), last: less(turns.last) });
}

/** Tells a fighter's turns in one round apart. Their own count up from 0, and those that they are owed (G1) are below 0. */
export const turnIndex = ({ owed, again, active }: Turns, id = active): number =>
  -timesIn(owed, id) || timesIn(again, id);

/** By the fight's uuid and the fighter's id. A lookup by text that has just been put together is slow. */
const fighterUuids = new BoundedMemo<BoundedMemo<string>>(100);

/** The character of the fighter with this id. Unlike a search of the fight, it reads nobody else. */
export function characterWithId(world: WorldReader, { uuid }: Fight, id: string): CardCharacter | undefined {
  const fighter = world.read(fighterUuids.get(uuid, () => new BoundedMemo()).get(id, () => `${uuid}.Combatant.${id}`));
  return fighter?.kind === "fighter" ? world.find(fighter.actor, "cards") : undefined;
}

/** This round's turns. If whoever was acting has left the fight, the turn has passed on. */
export function turnsOf(fight: Fight, world: WorldReader): Turns {
  const stored = fight.system.cards.turns;
  if (!fight.round) return freshTurns(0);
  const turns = stored.round === fight.round ? stored : freshTurns(fight.round);
  return turns.active && characterWithId(world, fight, turns.active) ? turns : withNextActive(turns, fight, world);
}
