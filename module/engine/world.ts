import type { CardActor } from "../games/cards/schema/actor";
import type { Game } from "../games/common/character";
import type { ItemState } from "../games/items";
import type { PoolActor } from "../games/pool/schema/actor";
import type { Preferences, Rulings } from "../games/rulings";
import type { FighterSystem, FightSystem } from "../games/schema";

interface CharacterOf<G extends Game, System> {
  readonly kind: "character";
  readonly game: G;
  readonly uuid: string;
  /** The token's name. Players never learn the actor's. */
  readonly name: string;
  readonly img: string;
  readonly hidden: boolean;
  /** A player owns them. */
  readonly isPlayer: boolean;
  readonly system: System;
  readonly items: readonly ItemState[];
}

export type PoolCharacter = CharacterOf<"pool", PoolActor>;
export type CardCharacter = CharacterOf<"cards", CardActor>;
export type Character = PoolCharacter | CardCharacter;

/** A Combat. Round 0 means that it has not begun. */
export interface Fight {
  readonly kind: "fight";
  readonly uuid: string;
  readonly game: Game | null;
  /** What players know its scene as. Blank if it is tied to none. */
  readonly scene: string;
  readonly round: number;
  readonly system: FightSystem;
}

/** A Combatant. */
export interface Fighter {
  readonly kind: "fighter";
  readonly uuid: string;
  readonly id: string;
  /** The uuids of their fight and their character. */
  readonly fight: string;
  readonly actor: string;
  readonly isPlayer: boolean;
  /** On the players' side: a player's own, or an ally with a friendly token. */
  readonly friendly: boolean;
  readonly hidden: boolean;
  readonly initiative: number | null;
  /** The uuids of the Scene Regions that their token is in, or null if they have no token. */
  readonly regions: readonly string[] | null;
  readonly system: FighterSystem;
}

export type Entity = Character | Fight | Fighter;

/** Foundry's documents as plain data. It is all that a procedure can see, so procedures run in Node too. */
export interface World {
  readonly rulings: Rulings;
  readonly preferences: Preferences;
  /** The complications in the world's item directory. */
  readonly library: readonly ItemState[];
  read(uuid: string): Entity | undefined;
  /** Those in a fight who still have an actor, and whose actor plays the fight's game. */
  fighters(fight: string): Fighter[];
  /** A character's place in a fight, if they are in one. With several, it is the first that `fightsOf` gives. */
  fighterOf(character: string): Fighter | undefined;
  /** The uuids of every fight that a character is in, starting with the one that counts. */
  fightsOf(character: string): string[];
  /** Every character in the world, unlinked tokens included. */
  characters(): string[];
}

/** Names one round of one fight, for data that outlives the fight. Blank outside one. */
export function roundStamp(fight: Fight | undefined): string {
  return fight?.round ? `${fight.uuid}#${fight.round}` : "";
}
