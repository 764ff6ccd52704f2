import { copyEntity, type Entity, type Fighter } from "../engine/entities";

/** Characters, fights and fighters, by uuid. It notices every change, so that who fights where is worked out only once. */
export class EntityMap extends Map<string, Entity> {
  #revision = {};
  /** The uuids of each character's first fighter, and of each fight's fighters. */
  #places: { byActor: Map<string, string>; byFight: Map<string, string[]> } | undefined;
  #list: { revision: object; entities: Entity[] } | undefined;
  #roster: { revision: object; fight: string; fighters: Fighter[] } | undefined;

  /** It is another object after every change. */
  get revision(): object {
    return this.#revision;
  }

  override set(uuid: string, entity: Entity): this {
    this.#places = undefined;
    this.#revision = {};
    return super.set(uuid, entity);
  }

  override delete(uuid: string): boolean {
    this.#places = undefined;
    this.#revision = {};
    return super.delete(uuid);
  }

  override clear(): void {
    this.#places = undefined;
    this.#revision = {};
    super.clear();
  }

  /** Puts entities in place of themselves, as an action has left them. No action changes who fights where. */
  update(entities: readonly Entity[]): void {
    this.#revision = {};
    for (const entity of entities) super.set(entity.uuid, entity);
  }

  /** Takes all that another map holds. */
  fillFrom(other: EntityMap): void {
    this.clear();
    for (const entity of other.values()) super.set(entity.uuid, copyEntity(entity));
    this.#places = other.#placesNow();
  }

  /** Only fighters whose character and fight both exist count, here and in `fighterOf`. */
  fighters(fight: string): readonly Fighter[] {
    if (this.#roster?.revision === this.#revision && this.#roster.fight === fight) return this.#roster.fighters;
    const fighters: Fighter[] = [];
    for (const uuid of this.#placesNow().byFight.get(fight) ?? []) {
      const fighter = this.get(uuid);
      if (fighter?.kind === "fighter") fighters.push(fighter);
    }
    this.#roster = { revision: this.#revision, fight, fighters };
    return fighters;
  }

  fighterOf(actor: string): Fighter | undefined {
    const uuid = this.#placesNow().byActor.get(actor);
    const fighter = uuid === undefined ? undefined : this.get(uuid);
    return fighter?.kind === "fighter" ? fighter : undefined;
  }

  /** The uuids of the fights that have anyone in them. */
  fights(): Iterable<string> {
    return this.#placesNow().byFight.keys();
  }

  /** All that it holds now. It is the same list until anything changes. */
  list(): readonly Entity[] {
    if (this.#list?.revision !== this.#revision)
      this.#list = { revision: this.#revision, entities: [...this.values()] };
    return this.#list.entities;
  }

  /** Goes back to what `list` once gave. */
  restore(entities: readonly Entity[]): void {
    this.clear();
    for (const entity of entities) super.set(entity.uuid, entity);
  }

  fightsOf(actor: string): string[] {
    return this.#wholeFighters().flatMap((fighter) => (fighter.actor === actor ? fighter.fight : []));
  }

  #wholeFighters(): Fighter[] {
    const fighters = [...this.values()].filter((each) => each.kind === "fighter");
    return fighters.filter(({ actor, fight }) => this.has(actor) && this.has(fight));
  }

  #placesNow() {
    if (this.#places) return this.#places;
    const [byActor, byFight] = [new Map<string, string>(), new Map<string, string[]>()];
    for (const { uuid, actor, fight } of this.#wholeFighters()) {
      if (!byActor.has(actor)) byActor.set(actor, uuid);
      if (!byFight.get(fight)?.push(uuid)) byFight.set(fight, [uuid]);
    }
    return (this.#places = { byActor, byFight });
  }
}
