import { memoize, sortBy, union } from "es-toolkit";
import type { Change, Entity, Fighter, ItemState, World } from "../../engine";
import { asList, isRecord, valueAt, withChanges } from "../../engine";
import type { RecordedRun } from "../exchange";
import { FIGHTER, LIBRARY } from "../read-log";
import { valueBefore } from "../stored-changes";
import { type History, valuesFound } from "./history";

/** The first value that any of some runs found at each path of a document. */
export function firstValues(runs: RecordedRun[], uuid: string): Map<string, unknown> {
  return new Map(runs.flatMap((run) => valuesFound(run, uuid)).reverse());
}

interface Past {
  /** The runs that are to be replayed in it, in order. */
  runs: RecordedRun[];
  stateOf: World["stateOf"];
  /** Gives an entity as the correction has left it by then. */
  corrected?: (entity: Entity) => Entity;
}

/**
 * G1: the world as it stood just before some runs. What they read is as they found it. Anything else is as it is now,
 * less what later cards did.
 */
export class PastWorld implements World {
  readonly rulings: World["rulings"];
  readonly preferences: World["preferences"];
  readonly mutable: World["mutable"];
  readonly stateOf: World["stateOf"];
  readonly #entities = new Map<string, Entity | undefined>();
  readonly #found = memoize((uuid: string) => firstValues(this.past.runs, uuid));

  constructor(
    private readonly present: World,
    private readonly history: History,
    private readonly place: Pick<RecordedRun, "at" | "order">,
    private readonly past: Past,
  ) {
    ({ rulings: this.rulings, preferences: this.preferences, mutable: this.mutable } = present);
    this.stateOf = past.stateOf;
  }

  get library(): readonly ItemState[] {
    const items = this.#found(LIBRARY).get("items");
    // A run stored these items, as it found them.
    return items ? (asList(items) as ItemState[]) : this.present.library;
  }

  /** An entity as it stood then, without the correction. */
  readonly uncorrected = memoize((uuid: string): Entity | undefined => {
    const { mutable } = this;
    const now = this.present.read(uuid);
    const later = this.history.runsUsing(uuid, this.place);
    const foundLater = [...firstValues(later, uuid)].filter(([path]) => !now || mutable.at(path));
    const values = new Map([...foundLater, ...this.#found(uuid)].filter(([path]) => path !== FIGHTER));
    const entity = now ?? this.#deleted(uuid, values);
    if (!entity) return undefined;
    for (const path of values.keys()) {
      if (!mutable.keyOf(path)) continue;
      const changes = later.flatMap((run) => run.changes.filter((each) => each.uuid === uuid && each.path === path));
      values.set(
        path,
        changes.reduceRight((list, change) => valueBefore(change, list, mutable), valueAt(entity, path)),
      );
    }
    return withChanges(
      entity,
      [...values].map(([path, after]) => ({ path, after })),
    );
  });

  /** Someone who has been deleted since, with default values. What these and later runs read of them is filled in afterwards. */
  #deleted(uuid: string, found: Map<string, unknown>): Entity | undefined {
    const [kind, game] = [found.get("kind"), found.get("game")];
    const shape = kind === "fighter" ? kind : kind === "character" && (game === "pool" || game === "cards") && game;
    const defaults = shape && this.mutable.defaults(shape);
    if (!isRecord(defaults)) return undefined;
    const [fight, id] = uuid.split(".Combatant.");
    const own =
      shape === "fighter" ? { id, fight, regions: null } : { name: "", img: "", items: [], activeEffects: [] };
    const entity: unknown = { ...defaults, ...own, uuid, kind, game, hidden: false, isPlayer: false, friendly: false };
    // The defaults are those of its kind's own fields.
    return entity as Entity;
  }

  read(uuid: string): Entity | undefined {
    if (!this.#entities.has(uuid)) {
      const entity = this.uncorrected(uuid);
      this.#entities.set(uuid, entity && (this.past.corrected?.(entity) ?? entity));
    }
    return this.#entities.get(uuid);
  }

  apply(changes: readonly Pick<Change, "uuid" | "path" | "after">[]): void {
    for (const change of changes) {
      const entity = this.read(change.uuid);
      if (entity) this.#entities.set(change.uuid, withChanges(entity, [change]));
    }
  }

  #fighter(uuid: string): Fighter | undefined {
    const entity = this.read(uuid);
    return entity?.kind === "fighter" && this.read(entity.actor) ? entity : undefined;
  }

  /** Those who are still in a fight, and those whom any run from this time on has read. */
  readonly #roster = memoize((fight: string): string[] => {
    const runs = [...this.past.runs, ...this.history.runsUsing(fight, this.place)];
    const read = runs.flatMap(({ reads }) => Object.keys(reads).filter((uuid) => uuid.startsWith(`${fight}.`)));
    const stillThere = this.present.fighters(fight).map(({ uuid }) => uuid);
    return union(stillThere, read);
  });

  fighters(fight: string): Fighter[] {
    const last = Math.min(...this.past.runs.map(({ scanned }) => scanned?.joined ?? Infinity));
    const fighters = this.#roster(fight).flatMap((uuid) => this.#fighter(uuid) ?? []);
    const joined = fighters.filter(({ system }) => system.joined <= last);
    return sortBy(joined, [({ system }) => system.joined]);
  }

  fighterOf(character: string): Fighter | undefined {
    const uuid = this.#found(character).get(FIGHTER) ?? this.present.fighterOf(character)?.uuid;
    return typeof uuid === "string" && uuid ? this.#fighter(uuid) : undefined;
  }

  fightsOf(character: string): string[] {
    return this.present.fightsOf(character);
  }

  characters(): string[] {
    return this.present.characters();
  }
}
