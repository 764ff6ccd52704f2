import type { Character, WorldReader } from "../../engine";

/** Whether a character is on the heroes' side. Outside an encounter, only players' characters are. */
export const isHero = (character: Character, world: WorldReader): boolean =>
  world.fightOf(character)?.fighter.friendly ?? character.isPlayer;

export const areAllies = (one: Character, other: Character, world: WorldReader): boolean =>
  isHero(one, world) === isHero(other, world);
