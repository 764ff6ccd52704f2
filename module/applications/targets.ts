import type { Game, WorldReader } from "../engine";
import { targetOnCanvas } from "../foundry/canvas/tokens";
import { currentUser } from "../foundry/documents";
import { hooks } from "../foundry/hooks";
import { viewerOf } from "../foundry/live/viewer";
import { liveWorld } from "../foundry/live/world";
import { SYSTEM_ID } from "../foundry/system";

/** Called on this client alone, when its targets change. */
export const TARGETS_CHANGED = `${SYSTEM_ID}.targetsChanged`;

/** Targets picked in the tracker, which need no token. They count until the canvas's targets change. */
let picked: string[] = [];

/** The uuids of this user's targets, in the order chosen. One who has since been deleted, or hidden from them, is none. */
export function chosenTargets(): string[] {
  const { isGM, targets } = currentUser();
  if (!picked.length && !targets.size) return [];
  const world = liveWorld();
  const isThere = (uuid: string) => {
    const character = world.read(uuid);
    return character?.kind === "character" && (isGM || !character.hidden);
  };
  const standing = picked.filter(isThere);
  return standing.length ? standing : [...targets].flatMap((token) => token.actor?.uuid ?? []).filter(isThere);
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

/** Whom this user can pick against a character: those in their fight or else on the scene, and any that are `also` given. */
export function targetChoices(
  world: WorldReader,
  actor: string,
  played: Game,
  also = chosenTargets(),
): { uuid: string; name: string }[] {
  const viewer = viewerOf(currentUser(), world);
  const fight = world.fightOf({ uuid: actor })?.fight;
  const onScene = () =>
    ((game.scenes?.viewed ?? game.scenes?.active)?.tokens.contents ?? [])
      .filter((token) => viewer.isGM || !token.hidden)
      .flatMap((token) => token.actor?.uuid ?? []);
  const inWorld = () => (viewer.isGM ? (game.actors?.contents.flatMap((each) => each.uuid ?? []) ?? []) : []);
  const near = fight ? world.fighters(fight).map((fighter) => fighter.actor) : [...onScene(), ...inWorld()];
  return [...new Set([...near, ...also])].flatMap((uuid) => {
    const character = uuid === actor ? undefined : world.find(uuid, played);
    return character && (viewer.isGM || !character.hidden) ? { uuid, name: character.name } : [];
  });
}

/** Those of this user's targets whom a character's form can aim at. */
export function chosenAgainst(world: WorldReader, actor: string, played: Game): string[] {
  const chosen = chosenTargets();
  const choices = targetChoices(world, actor, played, chosen);
  return chosen.filter((target) => choices.some(({ uuid }) => uuid === target));
}
