import type { Entity, Fighter, ItemState, Rulings } from "./entities";
import type { MutableFields } from "./mutable-fields";

/** How the table likes to play, as opposed to what the rules are. */
export const PREFERENCES = { autoApply: true, autoEndTurn: true, showOdds: true };
export type Preferences = typeof PREFERENCES;

/** `held` is an action that waits to land in a clash. `proposed` has results that wait for the GM's Apply. */
export const EXCHANGE_STATES = ["waiting", "held", "proposed", "settled", "undone"] as const;
export type ExchangeState = (typeof EXCHANGE_STATES)[number];

/** Is told what an action reads. */
export interface Watcher {
  /** Gives a stand-in for an entity, which notes each field that is read. */
  watch<E extends Entity>(entity: E): E;
  /** The entity was asked for by its uuid, and not just met in a list. */
  lookedUp(uuid: string): void;
}

/** Foundry's documents as plain data. It is all that an action can see, so actions run in Node too. */
export interface World {
  readonly rulings: Rulings;
  readonly preferences: Preferences;
  readonly mutable: MutableFields;
  readonly watcher?: Watcher;
  /**
   * A world that keeps its entities, and does not make them afresh for each read, has a revision. It is another
   * object after every change.
   */
  readonly revision?: object;
  /** The complications in the world's item directory. */
  readonly library: readonly ItemState[];
  read(uuid: string): Entity | undefined;
  /** Those in a fight who still have an actor, and whose actor plays the fight's game. */
  fighters(fight: string): readonly Fighter[];
  /** A character's place in a fight, if they are in one. With several, it is the first that `fightsOf` gives. */
  fighterOf(character: string): Fighter | undefined;
  /** The uuids of every fight that a character is in, starting with the one that counts. */
  fightsOf(character: string): string[];
  /** Every character in the world, unlinked tokens included. */
  characters(): string[];
  /** Undefined if the exchange's card has been deleted. */
  stateOf(exchange: string): ExchangeState | undefined;
}
