import type { Entity, Fighter, ItemState } from "./entities";
import type { ExchangeState, World } from "./world";

/** Asks a world for each thing only once, and keeps one object for each entity. */
export class CachedWorld implements World {
  revision = {};
  readonly rulings: World["rulings"];
  readonly preferences: World["preferences"];
  readonly mutable: World["mutable"];
  readonly watcher: World["watcher"];
  readonly #entities = new Map<string, Entity>();
  /** No action changes who is in a fight. */
  #rosters: Map<string, Fighter[]> | undefined;
  readonly #fighterOf = new Map<string, Fighter | null>();

  /** @param adopt Gives the object to keep for an entity. */
  constructor(
    private readonly source: World,
    private readonly adopt = <E extends Entity>(entity: E): E => entity,
  ) {
    this.rulings = source.rulings;
    this.preferences = source.preferences;
    this.mutable = source.mutable;
    this.watcher = source.watcher;
  }

  get library(): readonly ItemState[] {
    return this.source.library;
  }

  read(uuid: string): Entity | undefined {
    const known = this.#entities.get(uuid);
    if (known || !uuid) return known;
    const entity = this.source.read(uuid);
    return entity && this.#keep(entity);
  }

  fighters(fight: string): readonly Fighter[] {
    let roster = this.#rosters?.get(fight);
    if (!roster) {
      roster = this.source.fighters(fight).map((each) => this.#keptFighter(each));
      (this.#rosters ??= new Map()).set(fight, roster);
    }
    return roster;
  }

  fighterOf(character: string): Fighter | undefined {
    const known = this.#fighterOf.get(character);
    if (known !== undefined) return known ?? undefined;
    const found = this.source.fighterOf(character);
    const fighter = found && this.#keptFighter(found);
    this.#fighterOf.set(character, fighter ?? null);
    return fighter;
  }

  fightsOf(character: string): string[] {
    return this.source.fightsOf(character);
  }

  characters(): string[] {
    return this.source.characters();
  }

  stateOf(exchange: string): ExchangeState | undefined {
    return this.source.stateOf(exchange);
  }

  #keptFighter(fighter: Fighter): Fighter {
    const known = this.#entities.get(fighter.uuid);
    return known?.kind === "fighter" ? known : this.#keep(fighter);
  }

  #keep<E extends Entity>(entity: E): E {
    const kept = this.adopt(entity);
    this.#entities.set(entity.uuid, kept);
    return kept;
  }
}
