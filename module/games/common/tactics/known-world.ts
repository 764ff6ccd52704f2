import type { Entity, Fighter, World } from "../../../engine";
import type { GameTactics } from "./types";

/** A world that reads as another does, except in the given ways. */
function altered(world: World, ways: Partial<World>): World {
  return {
    rulings: world.rulings,
    preferences: world.preferences,
    mutable: world.mutable,
    get library() {
      return world.library;
    },
    read: (uuid) => world.read(uuid),
    fighters: (fight) => world.fighters(fight),
    fighterOf: (character) => world.fighterOf(character),
    fightsOf: (character) => world.fightsOf(character),
    characters: () => world.characters(),
    stateOf: (exchange) => world.stateOf(exchange),
    ...ways,
  };
}

/** A world in which one entity has been replaced. */
export const withEntity = (world: World, entity: Entity): World =>
  altered(world, { read: (uuid) => (uuid === entity.uuid ? entity : world.read(uuid)) });

/** A world without some characters and their fighters, and without what `conceal` takes from the other fighters. */
export function knownWorld(world: World, isUnseen: (actor: string) => boolean, tactics: GameTactics): World {
  const conceal = (fighter: Fighter) => tactics.conceal?.(fighter) ?? fighter;
  const known = (entity: Entity | undefined): Entity | undefined => {
    if (entity?.kind === "fighter") return isUnseen(entity.actor) ? undefined : conceal(entity);
    return entity?.kind === "character" && isUnseen(entity.uuid) ? undefined : entity;
  };
  return altered(world, {
    read: (uuid) => known(world.read(uuid)),
    fighters: (fight) =>
      world
        .fighters(fight)
        .filter(({ actor }) => !isUnseen(actor))
        .map(conceal),
    fighterOf(character) {
      const fighter = isUnseen(character) ? undefined : world.fighterOf(character);
      return fighter && conceal(fighter);
    },
    fightsOf: (character) => (isUnseen(character) ? [] : world.fightsOf(character)),
    characters: () => world.characters().filter((uuid) => !isUnseen(uuid)),
  });
}
