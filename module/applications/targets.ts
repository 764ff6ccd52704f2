import { partition, union } from "es-toolkit";
import type { Game, WorldReader } from "../engine";
import { targetOnCanvas } from "../foundry/canvas/tokens";
import { currentUser, hooks, SYSTEM_ID } from "../foundry";
import { liveWorld } from "../foundry/live/world";
import { isHero } from "../games/common/sides";

/** Called on this client alone, when its targets change. */
export const TARGETS_CHANGED = `${SYSTEM_ID}.targetsChanged`;

/** Targets picked in the tracker, which need no token. They count until the canvas's targets change. */
let picked: string[] = [];

/** The uuids of this user's targets, in the order chosen. Deleted and hidden characters are left out. */
export function chosenTargets(): string[] {
  const { isGM, targets } = currentUser();
  if (!picked.length && !targets.size) return [];
  const world = liveWorld();
  const isVisible = (uuid: string) => {
    const character = world.findCharacter(uuid);
    return character && (isGM || !character.hidden);
  };
  const remaining = picked.filter(isVisible);
  return remaining.length ? remaining : [...targets].flatMap((token) => token.actor?.uuid ?? []).filter(isVisible);
}

/** Targets a character, on the canvas too, or stops targeting them. With `adding`, the others stay. */
export function pickTarget(uuid: string, adding: boolean): void {
  const before = chosenTargets();
  const others = adding ? before.filter((each) => each !== uuid) : [];
  const next = before.includes(uuid) ? others : [...others, uuid];
  targetOnCanvas(next);
  picked = next;
  hooks.callAll(TARGETS_CHANGED);
}

export function watchTargets(): void {
  hooks.on("targetToken", (user: User) => {
    if (!user.isSelf) return;
    picked = [];
    hooks.callAll(TARGETS_CHANGED);
  });
}

/** Whether two characters are on different sides. */
export function areOpposed(world: WorldReader, one: string, other: string): boolean {
  return isHero(one, world) !== isHero(other, world);
}

/** Orders the choices for an action that helps: a character's allies, and then their foes. */
export function alliesFirst<T extends { uuid: string }>(world: WorldReader, actor: string, choices: T[]): T[] {
  return partition(choices, ({ uuid }) => !areOpposed(world, actor, uuid)).flat();
}

/** Whom this user can pick against a character, foes first: those in their fight or else on the scene, and those in `also`. */
export function targetChoices(world: WorldReader, actor: string, gameId: Game, also = chosenTargets()) {
  const { isGM } = currentUser();
  const fight = world.fightOf({ uuid: actor })?.fight;
  const onScene = () =>
    ((game.scenes?.viewed ?? game.scenes?.active)?.tokens.contents ?? [])
      .filter((token) => isGM || !token.hidden)
      .flatMap((token) => token.actor?.uuid ?? []);
  const inWorld = () => (isGM ? (game.actors?.contents.flatMap((each) => each.uuid ?? []) ?? []) : []);
  const near = fight ? world.fighters(fight).map((fighter) => fighter.actor) : [...onScene(), ...inWorld()];
  const [foes, allies] = partition(union(near, also), (uuid) => areOpposed(world, actor, uuid));
  return [...foes, ...allies].flatMap((uuid) => {
    const character = uuid === actor ? undefined : world.find(uuid, gameId);
    return character && (isGM || !character.hidden) ? { uuid, name: character.name } : [];
  });
}

/** Those of this user's targets that are valid choices for a character. */
export function validChosenTargets(world: WorldReader, actor: string, gameId: Game): string[] {
  const chosen = chosenTargets();
  const choices = targetChoices(world, actor, gameId, chosen);
  return chosen.filter((target) => choices.some(({ uuid }) => uuid === target));
}
