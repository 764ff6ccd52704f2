import { maxBy, minBy } from "es-toolkit";
import type { Character } from "../../../engine";
import type { Situation } from "./types";

/** The situations of one side share its list, so the places are counted once for all of them. */
const placesBySide = new WeakMap<readonly Character[], Map<string, number>>();

function placesAmongAble<C extends Character>(situation: Situation<C>): Map<string, number> {
  const { allies } = situation;
  const places =
    placesBySide.get(allies) ??
    new Map(allies.filter((each) => situation.isUp(each)).map(({ uuid }, at) => [uuid, at]));
  placesBySide.set(allies, places);
  return places;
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
