import type { Game } from "../games/common/character";
import type { ItemState, ItemType } from "../games/items";
import type { Preferences, Rulings } from "../games/rulings";
import { Refusal } from "./refusal";
import { text } from "./text";
import type { Character, Entity, Fight, Fighter, World } from "./world";

/** Looks things up in a world. Dialogs preview with the same functions that procedures use, by taking a Stage. */
export class WorldReader {
  readonly rulings: Rulings;
  readonly preferences: Preferences;
  /** One object per document, so that everyone who holds it sees a procedure's changes. */
  readonly #seen = new Map<string, Entity>();
  /** No procedure changes who is in a fight, so the world is asked once. */
  readonly #rosters = new Map<string, Fighter[]>();
  readonly #places = new Map<string, Fighter | undefined>();

  constructor(
    protected readonly world: World,
    rulings = world.rulings,
  ) {
    this.rulings = rulings;
    this.preferences = world.preferences;
  }

  get library(): readonly ItemState[] {
    return this.world.library;
  }

  read(uuid: string): Entity | undefined {
    const seen = this.#seen.get(uuid);
    if (seen || !uuid) return seen;
    const entity = this.world.read(uuid);
    return entity && this.#own(entity);
  }

  /** The character, if they still exist and play this game. */
  find<G extends Game>(uuid: string, game: G): Extract<Character, { game: G }> | undefined {
    const entity = this.read(uuid);
    return entity && plays(entity, game) ? entity : undefined;
  }

  /** The character, or a refusal that says that they are gone or play the other game. */
  character<G extends Game>(uuid: string, game: G): Extract<Character, { game: G }> {
    const found = this.find(uuid, game);
    if (found) return found;
    if (this.read(uuid)?.kind !== "character") throw new Refusal("PNP.Refused.CharacterGone");
    throw new Refusal("PNP.Refused.OtherGame", { who: { who: uuid }, game: text(`PNP.Game.${game}`) });
  }

  fight(uuid: string): Fight {
    const entity = this.read(uuid);
    if (entity?.kind !== "fight") throw new Refusal("PNP.Refused.FightGone");
    return entity;
  }

  fighters(fight: Fight): Fighter[] {
    const roster = this.#rosters.get(fight.uuid) ?? this.world.fighters(fight.uuid).map((each) => this.#own(each));
    this.#rosters.set(fight.uuid, roster);
    return [...roster];
  }

  /** A character's fight and their place in it, whether or not it has begun. */
  fightOf({ uuid }: { uuid: string }): { fight: Fight; fighter: Fighter } | undefined {
    if (!this.#places.has(uuid)) this.#places.set(uuid, this.world.fighterOf(uuid));
    const fighter = this.#places.get(uuid);
    return fighter && { fight: this.fight(fighter.fight), fighter: this.#own(fighter) };
  }

  /** Everyone in the world who plays this game. */
  everyone<G extends Game>(game: G): Extract<Character, { game: G }>[] {
    return this.world.characters().flatMap((uuid) => this.find(uuid, game) ?? []);
  }

  /** Everyone in a character's encounter, themselves included. Outside one, everyone who plays this game. */
  charactersWith<G extends Game>(character: { uuid: string }, game: G): Extract<Character, { game: G }>[] {
    const fight = this.fightOf(character)?.fight;
    return fight ? this.fighters(fight).flatMap(({ actor }) => this.find(actor, game) ?? []) : this.everyone(game);
  }

  #own<E extends Entity>(entity: E): E {
    const seen = this.#seen.get(entity.uuid);
    if (seen && isSameKind(seen, entity)) return seen;
    const copy = { ...entity };
    this.#seen.set(entity.uuid, copy);
    return copy;
  }
}

function isSameKind<E extends Entity>(entity: Entity, like: E): entity is E {
  return entity.kind === like.kind;
}

function plays<G extends Game>(entity: Entity, game: G): entity is Extract<Character, { game: G }> {
  return entity.kind === "character" && entity.game === game;
}

export function itemsOf<T extends ItemType>(character: Character, type: T): Extract<ItemState, { type: T }>[] {
  return character.items.filter((item): item is Extract<ItemState, { type: T }> => item.type === type);
}
