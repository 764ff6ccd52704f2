// The engine knows no game. games/schema.ts fills in these five interfaces from the games' fields.
export interface ActorSystems {}
export interface ItemSystems {}
export interface FightSystem {}
export interface FighterSystem {}
export interface Rulings {}

export type Game = keyof ActorSystems;
export type ItemType = keyof ItemSystems;

/** An item as plain data. */
export type ItemState<T extends ItemType = ItemType> = {
  [K in T]: { id: string; name: string; img: string; type: K; system: ItemSystems[K] };
}[T];

/** What one of Foundry's own Active Effects adds to a character's ratings and rolls. */
export interface ActiveEffectState {
  readonly name: string;
  readonly modifiers: readonly { target: string; skill: string; value: number }[];
}

export interface CharacterOf<G extends Game> {
  readonly kind: "character";
  readonly game: G;
  readonly uuid: string;
  /** The token's name. Players never learn the actor's. */
  readonly name: string;
  readonly img: string;
  readonly hidden: boolean;
  /** A player owns them. */
  readonly isPlayer: boolean;
  /** On the players' side: a player's own, or an ally with a friendly token. */
  readonly friendly: boolean;
  readonly system: ActorSystems[G];
  readonly items: readonly ItemState[];
  readonly activeEffects: readonly ActiveEffectState[];
}

/** An Actor. */
export type Character<G extends Game = Game> = { [K in G]: CharacterOf<K> }[G];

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

/** Names one round of one fight, for data that outlives the fight. Blank outside one. */
export function roundStamp(fight: Fight | undefined): string {
  return fight?.round ? `${fight.uuid}#${fight.round}` : "";
}

export interface InFight {
  fight: Fight;
  fighter: Fighter;
}

/**
 * A shallow copy. The fields are spelt out because a copy made by spreading gets a hidden class of its own in V8, and
 * code that meets many of those is several times slower.
 */
export function copyEntity<E extends Entity>(entity: E): E;
export function copyEntity(entity: Entity): CharacterOf<Game> | Fight | Fighter {
  if (entity.kind === "character") {
    const { kind, game, uuid, name, img, hidden, isPlayer, friendly, system, items, activeEffects } = entity;
    return { kind, game, uuid, name, img, hidden, isPlayer, friendly, system, items, activeEffects };
  }
  if (entity.kind === "fight") {
    const { kind, uuid, game, scene, round, system } = entity;
    return { kind, uuid, game, scene, round, system };
  }
  const { kind, uuid, id, fight, actor, isPlayer, friendly, hidden, regions, initiative, system } = entity;
  return { kind, uuid, id, fight, actor, isPlayer, friendly, hidden, regions, initiative, system };
}
