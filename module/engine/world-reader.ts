import { CachedWorld } from "./cached-world";
import type { Character, Entity, Fight, Fighter, Game, InFight, ItemState, Rulings } from "./entities";
import { Refusal } from "./refusal";
import { text } from "./text";
import type { ExchangeState, Preferences, World } from "./world";

export interface Member extends InFight {
  character: Character;
}

/** Looks things up in a world. Dialogs and buttons take one too, so they can call the functions that actions do. */
export class WorldReader {
  readonly rulings: Rulings;
  readonly preferences: Preferences;
  protected readonly world: World;

  constructor(world: World, rulings = world.rulings) {
    this.world = world.revision ? world : new CachedWorld(world);
    this.rulings = rulings;
    this.preferences = world.preferences;
  }

  /** It is another object after anything has changed. */
  get revision(): object {
    return this.world.revision ?? this;
  }

  get library(): readonly ItemState[] {
    return this.world.library;
  }

  stateOf(exchange: string): ExchangeState | undefined {
    return this.world.stateOf(exchange);
  }

  read(uuid: string): Entity | undefined {
    this.world.watcher?.lookedUp(uuid);
    return this.world.read(uuid);
  }

  /** Finds characters as some of many, which a watcher does not count as looking them up. */
  #ofGame<G extends Game>(uuids: readonly string[], game: G): Character<G>[] {
    const members: Character<G>[] = [];
    for (const uuid of uuids) {
      const entity = this.world.read(uuid);
      if (entity && plays(entity, game)) members.push(entity);
    }
    return members;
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

  fighters(fight: Fight): readonly Fighter[] {
    return this.world.fighters(fight.uuid);
  }

  /** A fight's fighters, each with their character. */
  members(fight: Fight): readonly Member[] {
    return MEMBERS.get(this, fight, () => {
      const members: Member[] = [];
      for (const fighter of this.fighters(fight)) {
        const character = this.findCharacter(fighter.actor);
        if (character) members.push({ fight, fighter, character });
      }
      return members;
    });
  }

  /** A character's fight and their fighter in it, whether or not it has begun. */
  fightOf({ uuid }: { uuid: string }): InFight | undefined {
    const fighter = this.world.fighterOf(uuid);
    return fighter && { fight: this.fight(fighter.fight), fighter };
  }

  /** Everyone in the world who plays this game. */
  everyone<G extends Game>(game: G): Character<G>[] {
    return this.#ofGame(this.world.characters(), game);
  }

  /** Everyone in a character's encounter, themselves included. Outside one, everyone who plays this game. */
  charactersWith<G extends Game>(character: { uuid: string }, game: G): readonly Character<G>[] {
    const fight = this.fightOf(character)?.fight;
    if (!fight) return this.everyone(game);
    const actors = () => this.fighters(fight).map(({ actor }) => actor);
    return CASTS[game].get(this, fight, () => this.#ofGame(actors(), game));
  }

  /** Those whom a character could pick as a target. A hidden character is left out, unless the GM picks. */
  targetsOf<G extends Game>(character: { uuid: string }, game: G, byGM: boolean): Character<G>[] {
    return this.charactersWith(character, game).filter(
      ({ uuid, hidden }) => uuid !== character.uuid && (byGM || !hidden),
    );
  }
}

function plays<G extends Game>(entity: Entity, game: G): entity is Entity & Character<G> {
  return entity.kind === "character" && entity.game === game;
}

/**
 * Remembers a value for each entity until the world changes, so that every row of a large fight can ask for it. It
 * holds the values of the world that asked last.
 */
export class WorldCache<T> {
  #revision: object | undefined;
  /** Nearly every question is about the same entity as the last, so the others' values are kept apart. */
  #entity: Entity | undefined;
  #value: T | undefined;
  #others: Map<Entity, T> | undefined;

  get({ revision }: WorldReader, entity: Entity, compute: () => T): T {
    if (revision !== this.#revision) {
      this.#revision = revision;
      this.#entity = this.#value = this.#others = undefined;
    }
    const known = entity === this.#entity ? this.#value : this.#others?.get(entity);
    if (known !== undefined) return known;
    const value = compute();
    if (revision !== this.#revision) return value;
    if (this.#entity) (this.#others ??= new Map()).set(entity, value);
    else [this.#entity, this.#value] = [entity, value];
    return value;
  }
}

const MEMBERS = new WorldCache<Member[]>();
const CASTS: { [G in Game]: WorldCache<Character<G>[]> } = { pool: new WorldCache(), cards: new WorldCache() };
