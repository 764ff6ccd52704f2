// These types are published, so this file imports no library.
import type { ActorSystems, Game, ItemSystems, ItemType } from "../../engine/entities";

export type ItemData = { [T in ItemType]: { name: string; type: T; img?: string; system: ItemSystems[T] } }[ItemType];

/** All that Foundry needs to create an actor. */
export type ActorData = { [G in Game]: { name: string; type: G; system: ActorSystems[G]; items: ItemData[] } }[Game];

/** An actor as Foundry exports it. Any field may be left out. */
export interface ActorSource {
  name: string;
  type: Game;
  system?: object;
  items?: readonly { _id?: string; name: string; type: ItemType; system?: object }[];
}

export interface ParsedCharacter {
  actor: ActorData;
  /** The words that were not understood, and that the actor therefore lacks. */
  unread: string[];
  /** For each of those, a message with its line and the reason. */
  problems: string[];
  /** How many of them the text asks for, if it says, as in "Dock rat ×3". */
  copies?: number;
}

export interface ParseOptions {
  /** Left out, each character is of the game that their text fits. */
  game?: Game | undefined;
}
