import { countBy, difference, identity, pickBy } from "es-toolkit";
import type { Change, Entity, ExchangeState, Fighter, ItemState, Watcher, World } from "../engine";
import { changeKey, isRecord, valueAt } from "../engine";
import type { Reads, RecordedRun } from "./exchange";

/** Among a run's reads, the world's own items go under this in place of a uuid. */
export const LIBRARY = "library";
/** Among a character's reads, this path has the uuid of their fighter, or a blank. */
export const FIGHTER = "fighter";

/** These decide nothing, or follow from the uuid. */
const NOT_STORED = ["uuid", "id", "fight", "name", "img", "scene"];
/** With these, something that has since been deleted can still take its part in a replay. */
const ALWAYS_STORED = { character: ["kind", "game"], fighter: ["kind", "actor", "system.joined"], fight: ["kind"] };

/** A path that is read of more members of a list than this is not stored for each. */
const FEW = 3;

/** An item's picture and description can be long, and decide nothing. */
const withoutProse = (items: readonly ItemState[]) =>
  items.map((item) => ({ ...item, img: "", system: { ...item.system, description: "" } }));

export type WhatWasRead = Pick<RecordedRun, "reads" | "scanned" | "exchanges">;

/** A world that notes all that one run of an action reads of it, so that no action has to say what it depends on. */
export class ReadLog implements World, Watcher {
  readonly watcher = this;
  readonly rulings: World["rulings"];
  readonly mutable: World["mutable"];
  /** Each entity as it was before the run, and the paths that were read of it. */
  readonly #entities = new Map<string, { entity: Entity; paths: Set<string> }>();
  readonly #lookedUp = new Set<string>();
  readonly #exchanges = new Set<string>();
  readonly #scanned = new Set<string>();
  #joined: number | undefined;
  #usesLibrary = false;

  constructor(
    private readonly world: World,
    readonly preferences: World["preferences"],
  ) {
    this.rulings = world.rulings;
    this.mutable = world.mutable;
  }

  get library(): readonly ItemState[] {
    this.#usesLibrary = true;
    return this.world.library;
  }

  read(uuid: string): Entity | undefined {
    return this.world.read(uuid);
  }

  fighters(fight: string): readonly Fighter[] {
    const fighters = this.world.fighters(fight);
    this.#scanned.add(fight);
    this.#joined = fighters.reduce((last, { system }) => Math.max(last, system.joined), this.#joined ?? 0);
    return fighters;
  }

  fighterOf(character: string): Fighter | undefined {
    const fighter = this.world.fighterOf(character);
    this.#note(character, [FIGHTER]);
    if (fighter) this.lookedUp(fighter.uuid);
    return fighter;
  }

  fightsOf(character: string): string[] {
    return this.world.fightsOf(character);
  }

  characters(): string[] {
    this.#scanned.add("");
    return this.world.characters();
  }

  stateOf(exchange: string): ExchangeState | undefined {
    this.#exchanges.add(exchange);
    return this.world.stateOf(exchange);
  }

  lookedUp(uuid: string): void {
    this.#lookedUp.add(uuid);
  }

  watch<E extends Entity>(entity: E): E {
    const known = this.#entities.get(entity.uuid) ?? { entity: { ...entity }, paths: new Set<string>() };
    this.#entities.set(entity.uuid, known);
    return watched(entity, "", known.paths);
  }

  #note(uuid: string, paths: string[]): void {
    const entity = this.#entities.get(uuid)?.entity ?? this.world.read(uuid);
    if (!entity) return;
    const known = this.#entities.get(uuid) ?? { entity, paths: new Set<string>() };
    for (const path of paths) known.paths.add(path);
    this.#entities.set(uuid, known);
    this.lookedUp(uuid);
  }

  /** Keeps what an earlier version of the run read, so that a later correction still finds it as it stood. */
  keep({ reads, changes, scanned }: RecordedRun): void {
    for (const [uuid, values] of Object.entries(reads)) this.#note(uuid, Object.keys(values));
    for (const { uuid, path } of changes) this.#note(uuid, [path]);
    this.#usesLibrary ||= LIBRARY in reads;
    if (scanned) this.#scanned.add(scanned.fight);
    this.#joined ??= scanned?.joined;
  }

  #valueOf(entity: Entity, path: string): unknown {
    if (path === FIGHTER) return this.world.fighterOf(entity.uuid)?.uuid ?? "";
    if (path === "items" && entity.kind === "character") return withoutProse(entity.items);
    return this.mutable.keyOf(path) ? null : valueAt(entity, path);
  }

  /**
   * Values are stored, except for a path that was read of many who were only met in a list. Then just the path is, so
   * that a card does not grow with its fight. Call it before the run's changes are written.
   */
  result(changes: Change[]): WhatWasRead {
    const changed = new Set(changes.map(changeKey));
    const reads: Reads = this.#usesLibrary ? { [LIBRARY]: { items: withoutProse(this.world.library) } } : {};
    const listed = [...this.#entities].flatMap(([uuid, { paths }]) => (this.#lookedUp.has(uuid) ? [] : [...paths]));
    const ofMany = Object.keys(pickBy(countBy(listed, identity), (count) => count > FEW));
    for (const [uuid, { entity, paths }] of this.#entities) {
      const always = ALWAYS_STORED[entity.kind];
      const isLookedUp = this.#lookedUp.has(uuid);
      const own = difference([...paths].sort(), [...NOT_STORED, ...always, ...(isLookedUp ? [] : ofMany)]);
      if (!isLookedUp && !own.length) continue;
      const stored = [...always, ...own].filter((path) => !changed.has(changeKey({ uuid, path })));
      reads[uuid] = Object.fromEntries(stored.map((path) => [path, this.#valueOf(entity, path)]));
    }
    const scannedPaths = ofMany.filter((path) => this.mutable.at(path));
    const [fight, other] = this.#scanned;
    const scanned = {
      fight: other === undefined ? (fight ?? "") : "",
      paths: scannedPaths.sort(),
      joined: this.#joined,
    };
    return {
      reads,
      ...(fight !== undefined && { scanned }),
      ...(this.#exchanges.size && { exchanges: [...this.#exchanges] }),
    };
  }
}

/** A stand-in for some data, which adds to `paths` each value that is read. A list counts as one value. */
function watched<T extends object>(data: T, prefix: string, paths: Set<string>): T {
  const groups = new Map<string, { value: object; standIn: object }>();
  return new Proxy(data, {
    get(target, key) {
      const value: unknown = Reflect.get(target, key);
      if (typeof key !== "string" || !Object.hasOwn(target, key)) return value;
      if (!isRecord(value)) {
        paths.add(prefix + key);
        return value;
      }
      const known = groups.get(key);
      // A proxy may not stand in for the parts of a frozen object, so it is given a copy.
      const group =
        known?.value === value ? known : { value, standIn: watched({ ...value }, `${prefix}${key}.`, paths) };
      groups.set(key, group);
      return group.standIn;
    },
  });
}
