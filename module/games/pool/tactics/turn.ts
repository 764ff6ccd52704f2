// What a character has left of their round, and what they cannot know yet.
import { sumBy } from "es-toolkit";
import { copyEntity, copyWith, type Fight, type Fighter, WorldCache, type WorldReader } from "../../../engine";
import { orderedTarget } from "../../common/tactics/targets";
import type { Situation } from "../../common/tactics/types";
import { locationOf } from "../areas/location";
import type { Area } from "../areas/rules/map";
import { isInLateClash } from "../late-clash";
import { isClash, roundActionsOf } from "../round-actions";
import { poolActorFields, type PoolCharacter } from "../schema/actor";
import { isOutOfFight, openSurvivalRoll } from "../status";
import { hasWithdrawn } from "../../common/withdrawal";

export type PoolSituation = Situation<PoolCharacter>;

export interface Enemy {
  character: PoolCharacter;
  area: Area | undefined;
  isUp: boolean;
  /** P8: they have rolled a move that has yet to land. */
  isMoving: boolean;
}

export interface Turn extends PoolSituation {
  area: Area | undefined;
  /** Those who are worth an attack, in the order of joining. */
  opponents: Enemy[];
  /** P5: the number of actions, once their first roll has fixed it. */
  declared: number | undefined;
  /** Their actions that have landed, and those that are still held. */
  landed: number;
  held: number;
  /** P8: their next roll will be held. */
  inClash: boolean;
  /** The actions of their side whose results are not known, or undefined if results are known at once. */
  unresolved: number | undefined;
}

const heldBy = (world: WorldReader, fight: Fight, fighter: Fighter) =>
  roundActionsOf({ fight, fighter }).held.filter(({ exchange }) => world.stateOf(exchange) === "held");

export const hasHeldMove = (world: WorldReader, fight: Fight, fighter: Fighter): boolean =>
  fighter.system.pool.held.length > 0 && heldBy(world, fight, fighter).some(({ moves }) => moves);

const unresolvedBySide = new WorldCache<number[]>();

/** When results wait for the GM's Apply, any action of this round may be waiting. */
function unresolvedOfSide({ world, fight, fighter: own }: PoolSituation): number {
  const count = (fighter: Fighter) =>
    world.preferences.autoApply ? heldBy(world, fight, fighter).length : roundActionsOf({ fight, fighter }).used;
  const totals = unresolvedBySide.get(world, fight, () =>
    [false, true].map((side) => sumBy(world.fighters(fight), (each) => (each.friendly === side ? count(each) : 0))),
  );
  return totals[Number(own.friendly)] ?? 0;
}

/** P21: someone who is down, and may yet keep going. */
const couldGetUp = (character: PoolCharacter, world: WorldReader): boolean =>
  !hasWithdrawn(character) && openSurvivalRoll(character, world)?.goal === "keepGoing";

function opponentsOf(situation: PoolSituation): Enemy[] {
  const { world, fight, enemies, temperament } = situation;
  const ordered = orderedTarget(situation);
  const opponents: Enemy[] = [];
  for (const character of ordered && !enemies.includes(ordered) ? [ordered] : enemies) {
    const isUp = !isOutOfFight(character, world);
    const isWorthIt = isUp || (temperament.target === "best" && couldGetUp(character, world));
    const fighter = isWorthIt ? world.fightOf(character)?.fighter : undefined;
    if (!fighter) continue;
    const { area } = locationOf(fight.system.map, fighter);
    opponents.push({ character, area, isUp, isMoving: hasHeldMove(world, fight, fighter) });
  }
  return opponents;
}

export function turnOf(situation: PoolSituation): Turn {
  const { world, fight, fighter, character, allies, enemies, healthOf, isUp, temperament, order } = situation;
  const { declared, used } = roundActionsOf(situation);
  const held = heldBy(world, fight, fighter).length;
  const inClash = isClash(fight, world) || isInLateClash(world, situation);
  const isBlind = inClash || !world.preferences.autoApply;
  return {
    world,
    fight,
    fighter,
    character,
    allies,
    enemies,
    healthOf,
    isUp,
    temperament,
    order,
    area: locationOf(fight.system.map, fighter).area,
    opponents: opponentsOf(situation),
    declared: used ? declared : undefined,
    landed: used - held,
    held,
    inClash,
    unresolved: isBlind ? unresolvedOfSide(situation) - held : undefined,
  };
}

/** The turn as it would be if the character's own state were different. */
export function withSystem<S extends PoolSituation>(turn: S, changes: Partial<PoolCharacter["system"]>): S {
  const character = copyEntity(turn.character);
  return { ...turn, character: Object.assign(character, { system: copyWith(character.system, changes) }) };
}

export const NOT_STUNNED = { stun: poolActorFields.stun.initial() };

export const playsToWin = ({ temperament }: PoolSituation): boolean => temperament.skill === "all";
