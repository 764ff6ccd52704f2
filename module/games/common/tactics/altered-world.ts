import type { Entity, ExchangeState, Fighter, ItemState, World } from "../../../engine";

/** A world that reads as another does, except that some entities are replaced, and those given as null are missing. */
export class AlteredWorld implements World {
  readonly revision: object | undefined;
  readonly rulings: World["rulings"];
  readonly preferences: World["preferences"];
  readonly mutable: World["mutable"];

  /** `source` must stay as it is. */
  constructor(
    private readonly source: World,
    private readonly altered: ReadonlyMap<string, Entity | null>,
  ) {
    this.revision = source.revision && {};
    this.rulings = source.rulings;
    this.preferences = source.preferences;
    this.mutable = source.mutable;
  }

  get library(): readonly ItemState[] {
    return this.source.library;
  }

  read(uuid: string): Entity | undefined {
    const found = this.source.read(uuid);
    if (found?.kind === "fighter") return this.#known(found);
    const entity = this.altered.get(uuid);
    return entity === undefined ? found : (entity ?? undefined);
  }

  fighters(fight: string): readonly Fighter[] {
    return this.source
      .fighters(fight)
      .map((each) => this.#known(each))
      .filter((each) => each !== undefined);
  }

  fighterOf(character: string): Fighter | undefined {
    const fighter = this.source.fighterOf(character);
    return fighter && this.#known(fighter);
  }

  fightsOf(character: string): string[] {
    return this.#isMissing(character) ? [] : this.source.fightsOf(character);
  }

  characters(): string[] {
    return this.source.characters().filter((uuid) => !this.#isMissing(uuid));
  }

  stateOf(exchange: string): ExchangeState | undefined {
    return this.source.stateOf(exchange);
  }

  #isMissing(uuid: string): boolean {
    return this.altered.get(uuid) === null;
  }

  #known(fighter: Fighter): Fighter | undefined {
    if (this.#isMissing(fighter.actor)) return undefined;
    const entity = this.altered.get(fighter.uuid);
    return entity?.kind === "fighter" ? entity : fighter;
  }
}
