import type { Character, WorldReader } from "../../engine";

/** Whether a character is on the heroes' side. In an encounter, their fighter's side counts. */
export const isHero = (character: Character, world: WorldReader): boolean =>
  world.fightOf(character)?.fighter.friendly ?? character.friendly;
