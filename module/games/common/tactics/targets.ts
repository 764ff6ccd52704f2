import { maxBy, minBy } from "es-toolkit";
import { type Character, WorldCache } from "../../../engine";
import type { Situation } from "./types";

/** The places are counted once for a whole side, and kept under its first member. */
const placesBySide = new WorldCache<Map<string, number>>();

function placesAmongAble<C extends Character>({ world, character, allies, isUp }: Situation<C>): Map<string, number> {
  const count = () => new Map(allies.filter(isUp).map(({ uuid }, at) => [uuid, at]));
  return placesBySide.get(world, allies[0] ?? character, count);
}

/** Neighbours share a target, in blocks that are as even as can be. Each round, every block moves on by one target. */
function spread<C extends Character>(situation: Situation<C>, targets: C[]): C | undefined {
  const places = placesAmongAble(situation);
  const block = Math.floor(((places.get(situation.character.uuid) ?? 0) * targets.length) / (places.size || 1));
  return targets[(block + Math.max(0, situation.fight.round - 1)) % targets.length];
}

/** The target of the GM's order to attack, while they are up. They can be on either side. */
export function orderedTarget<C extends Character>(situation: Situation<C>): C | undefined {
  const { order, character, allies, enemies } = situation;
  if (order?.action !== "attack" || !order.target || order.target === character.uuid) return undefined;
  const isOrdered = ({ uuid }: C) => uuid === order.target;
  const target = enemies.find(isOrdered) ?? allies.find(isOrdered);
  return target && situation.isUp(target) ? target : undefined;
}

/**
 * Whom a character attacks, of those candidates who are up. The target of the GM's order comes first, if it is among
 * them. A game works out `best` for itself, and here it stands for the weakest.
 */
export function pickTarget<C extends Character>(situation: Situation<C>, candidates: readonly C[]): C | undefined {
  const targets = candidates.filter((each) => situation.isUp(each));
  const ordered = orderedTarget(situation);
  if (ordered && targets.some(({ uuid }) => uuid === ordered.uuid)) return ordered;
  const healthOf = (target: C) => situation.healthOf(target);
  switch (situation.temperament.target) {
    case "first":
      return targets[0];
    case "spread":
      return spread(situation, targets);
    case "strongest":
      return maxBy(targets, healthOf);
    case "weakest":
    case "best":
      return minBy(targets, healthOf);
  }
}
