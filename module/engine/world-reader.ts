import type { Character, Entity, Fight, Fighter, Game, InFight, ItemState, ItemType, Rulings } from "./entities";
import { Refusal } from "./refusal";
import { text } from "./text";
import type { ExchangeState, Preferences, World } from "./world";

/** Looks things up in a world. Dialogs and buttons take one too, so they can call the functions that actions do. */
export class WorldReader {
  /** It is replaced whenever an action changes anything. */
  revision = {};
  readonly rulings: Rulings;
  readonly preferences: Preferences;
  /** One object per document, so that everyone who holds it sees an action's changes. */
  readonly #seen = new Map<string, Entity>();
  /** The copies behind `#seen`, if the world watches what is read of them. */
  readonly #copies = new Map<string, Entity>();
  /** No action changes who is in a fight, so the world is asked once. */
  readonly #rosters = new Map<string, Fighter[]>();
  readonly #casts: { [G in Game]: Map<Fight, Character<G>[]> } = { pool: new Map(), cards: new Map() };
  readonly #fighterOf = new Map<string, Fighter | undefined>();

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

  stateOf(exchange: string): ExchangeState | undefined {
    return this.world.stateOf(exchange);
  }

  read(uuid: string): Entity | undefined {
    this.world.watcher?.lookedUp(uuid);
    return this.#entity(uuid);
  }

  /** Finds a character as one of many, which a watcher does not count as looking them up. */
  #member<G extends Game>(uuid: string, game: G): Character<G> | never[] {
    const entity = this.#entity(uuid);
    return entity && plays(entity, game) ? entity : [];
  }

  #entity(uuid: string): Entity | undefined {
    const seen = this.#seen.get(uuid);
    if (seen || !uuid) return seen;
    const entity = this.world.read(uuid);
    return entity && this.#own(entity);
  }

  /** The character, whichever game they play, if they still exist. */
  findCharacter(uuid: string): Character | undefined {
    const entity = this.read(uuid);
    return entity?.kind === "character" ? entity : undefined;
  }

  findFight(uuid: string): Fight | undefined {
    const entity = this.read(uuid);
    return entity?.kind === "fight" ? entity : undefined;
  }

  /** The character, if they still exist and play this game. */
  find<G extends Game>(uuid: string, game: G): Character<G> | undefined {
    const entity = this.read(uuid);
    return entity && plays(entity, game) ? entity : undefined;
  }

  /** The character, or a refusal that says that they are gone or play the other game. */
  character<G extends Game>(uuid: string, game: G): Character<G> {
    const found = this.find(uuid, game);
    if (found) return found;
    if (!this.findCharacter(uuid)) throw new Refusal("PNP.Refused.CharacterGone");
    throw new Refusal("PNP.Refused.OtherGame", { who: { who: uuid }, game: text(`PNP.Game.${game}`) });
  }

  fight(uuid: string): Fight {
    const fight = this.findFight(uuid);
    if (!fight) throw new Refusal("PNP.Refused.FightGone");
    return fight;
  }

  fighters(fight: Fight): Fighter[] {
    const roster = this.#rosters.get(fight.uuid) ?? this.world.fighters(fight.uuid).map((each) => this.#own(each));
    this.#rosters.set(fight.uuid, roster);
    return [...roster];
  }

  /** A character's fight and their fighter in it, whether or not it has begun. */
  fightOf({ uuid }: { uuid: string }): InFight | undefined {
    if (!this.#fighterOf.has(uuid)) this.#fighterOf.set(uuid, this.world.fighterOf(uuid));
    const fighter = this.#fighterOf.get(uuid);
    return fighter && { fight: this.fight(fighter.fight), fighter: this.#own(fighter) };
  }

  /** Everyone in the world who plays this game. */
  everyone<G extends Game>(game: G): Character<G>[] {
    return this.world.characters().flatMap((uuid) => this.#member(uuid, game));
  }

  /** Everyone in a character's encounter, themselves included. Outside one, everyone who plays this game. */
  charactersWith<G extends Game>(character: { uuid: string }, game: G): readonly Character<G>[] {
    const fight = this.fightOf(character)?.fight;
    if (!fight) return this.everyone(game);
    const casts = this.#casts[game];
    const cast = casts.get(fight) ?? this.fighters(fight).flatMap(({ actor }) => this.#member(actor, game));
    casts.set(fight, cast);
    return cast;
  }

  /** Those whom a character could pick as a target. A hidden character is left out, unless the GM picks. */
  targetsOf<G extends Game>(character: { uuid: string }, game: G, byGM: boolean): Character<G>[] {
    return this.charactersWith(character, game).filter(
      ({ uuid, hidden }) => uuid !== character.uuid && (byGM || !hidden),
    );
  }

  #own<E extends Entity>(entity: E): E {
    const seen = this.#seen.get(entity.uuid);
    if (seen && isSameKind(seen, entity)) return seen;
    const copy = { ...entity };
    const watched = this.world.watcher?.watch(copy) ?? copy;
    if (watched !== copy) this.#copies.set(entity.uuid, copy);
    this.#seen.set(entity.uuid, watched);
    return watched;
  }

  /** The object behind a watched entity. It can be changed without counting as read. */
  protected copyOf(uuid: string): Entity | undefined {
    return this.#copies.get(uuid);
  }
}

function isSameKind<E extends Entity>(entity: Entity, like: E): entity is E {
  return entity.kind === like.kind;
}

function plays<G extends Game>(entity: Entity, game: G): entity is Entity & Character<G> {
  return entity.kind === "character" && entity.game === game;
}

export function itemsOf<T extends ItemType>(character: Character, type: T): Extract<ItemState, { type: T }>[] {
  return character.items.filter((item): item is Extract<ItemState, { type: T }> => item.type === type);
}

/** Remembers a value for each fight until the world changes, so that every row of a large fight can ask for it. */
export class WorldCache<T> {
  readonly #values = new WeakMap<object, Map<string, T>>();

  get({ revision }: WorldReader, { uuid }: Fight, compute: () => T): T {
    const values = this.#values.get(revision) ?? new Map<string, T>();
    const value = values.get(uuid) ?? compute();
    this.#values.set(revision, values.set(uuid, value));
    return value;
  }
}
