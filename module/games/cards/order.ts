import { turns as turnFields, type Turns } from "./schema/fight";
import { initiative } from "./rules/initiative";
import { itemsOf, type Stage } from "../../engine/world-reader";
import type { CardCharacter, Fight, Fighter } from "../../engine/world";
import { byKey, type GamePlay } from "../common/game";
import { armorWorn, frameOf, isOut, weaponsInHand } from "./status";

/** C7: the count that a character's gear and abilities give. */
export function gearCount(character: CardCharacter, stage: Stage): number {
  const frame = frameOf(character, stage) ?? "physical";
  const weights = weaponsInHand(character, frame)
    .filter(({ system }) => system.kind !== "unarmed")
    .map(({ system }) => system.weight);
  const readiness = {
    lightWeapon: weights.includes("light"),
    heavyWeapon: weights.includes("heavy"),
    heavyArmor: armorWorn(character, frame).some(({ system }) => system.weight === "heavy"),
    speedAbilities: itemsOf(character, "ability").filter(({ system }) => system.speed).length,
  };
  return initiative(readiness, stage.rulings.cards);
}

export const usesCounts = ({ rulings }: Stage): boolean => rulings.cards.order !== "informal";

/** C6, C7: by count if there is one, then players before foes, then by seat. */
export const sortKey: GamePlay["sortKey"] = ({ initiative, isPlayer, system }, stage) => [
  usesCounts(stage) ? -(initiative ?? 0) : 0,
  isPlayer ? 0 : 1,
  system.seat,
];

export function inOrder(fight: Fight, stage: Stage): Fighter[] {
  const keyed = stage.fighters(fight).map((fighter) => ({ fighter, id: fighter.id, key: sortKey(fighter, stage) }));
  return keyed.sort(byKey).map(({ fighter }) => fighter);
}

export function canAct(fighter: Fighter, stage: Stage): boolean {
  const character = stage.find(fighter.actor, "cards");
  return character !== undefined && !isOut(character, stage);
}

export const freshTurns = (round: number): Turns => ({ ...turnFields.initial(), round });

/**
 * Gives the turn to whoever is due. That follows from who has had theirs, never from a place in the list, so no
 * change of order can lose a turn or repeat one.
 */
export function withNextUp(turns: Turns, fight: Fight, stage: Stage): Turns {
  const order = inOrder(fight, stage);
  const listed = (ids: string[]) => ids.flatMap((id) => order.find((each) => each.id === id) ?? []);
  const aside = new Set([...turns.done, ...turns.held, ...turns.next, ...turns.last]);
  const due = [...listed(turns.next), ...order.filter(({ id }) => !aside.has(id)), ...listed(turns.last)];
  const active = due.find((fighter) => canAct(fighter, stage))?.id ?? "";
  const others = (ids: string[]) => ids.filter((id) => id !== active);
  return { ...turns, active, acted: false, moved: false, next: others(turns.next), last: others(turns.last) };
}

/** This round's turns. If whoever was acting has left the fight, the turn has passed on. */
export function turnsOf(fight: Fight, stage: Stage): Turns {
  const stored = fight.system.cards.turns;
  if (!fight.round) return freshTurns(0);
  const turns = stored.round === fight.round ? stored : freshTurns(fight.round);
  const active = turns.active ? stage.read(`${fight.uuid}.Combatant.${turns.active}`) : undefined;
  return active?.kind === "fighter" && stage.find(active.actor, "cards") ? turns : withNextUp(turns, fight, stage);
}

/** C9: those who would lose an action if the round ended now. */
export function stillHolding(turns: Turns, fight: Fight, stage: Stage): Fighter[] {
  const holding = new Set([...turns.held, ...turns.next, ...turns.last]);
  return holding.size ? stage.fighters(fight).filter((each) => holding.has(each.id) && canAct(each, stage)) : [];
}
