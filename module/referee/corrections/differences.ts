import { clamp, groupBy, isEqual, uniq } from "es-toolkit";
import type { Change, Entity, World } from "../../engine";
import { changeKey, leaves, netChanges, valueAt, withChanges } from "../../engine";
import type { Exchange, RecordedRun } from "../exchange";
import { type StoredChange, valueAfter } from "../stored-changes";
import { type History, type PastRun, valuesFound } from "./history";
import { firstValues, type PastWorld } from "./past-world";

/**
 * How the corrected history differs from the old one, at the time that a replay has reached. Each difference is a
 * change from the old history's value to the new one's.
 */
export class Differences {
  readonly #changes = new Map<string, Change>();
  /** The edits by hand that can no longer be told from the values, because the new history has come to the same. */
  readonly coveredEdits: NonNullable<Exchange["edits"]> = [];
  /** An edit by hand has stood in the way of some difference. */
  hasKeptEdit = false;

  constructor(
    private readonly present: World,
    private readonly history: History,
  ) {}

  #byDocument(): [string, Change[]][] {
    return Object.entries(groupBy([...this.#changes.values()], ({ uuid }) => uuid));
  }

  /** The difference in such a field is carried past an edit by hand, and does not end at it. */
  #isRelative(path: string): boolean {
    const { mutable } = this.present;
    return Boolean(mutable.keyOf(path) ?? mutable.at(path)?.addsUpTo);
  }

  /** The fights whose lists a document is in. A blank stands for the whole world. */
  #listsWith(uuid: string): string[] {
    return uniq([uuid.replace(/\.Combatant\.\w+$/, ""), ...this.present.fightsOf(uuid), ""]);
  }

  /** Whether a run used any value that differs, among the paths that count. */
  affect(run: RecordedRun, counts: (path: string) => boolean = () => true): boolean {
    return this.#byDocument().some(([uuid, changes]) =>
      this.#uses(
        run,
        uuid,
        changes.filter(({ path }) => counts(path)),
      ),
    );
  }

  #uses(run: RecordedRun, uuid: string, changes: Change[]): boolean {
    const { scanned } = run;
    const isScanned = changes.some(({ path }) => scanned?.paths.includes(path));
    if (scanned && isScanned && this.#listsWith(uuid).includes(scanned.fight)) return true;
    return valuesFound(run, uuid).some(([path]) => changes.some((each) => each.path === path));
  }

  /** The time of the first run, from a time onwards, that used a value that differs. */
  nextAffected(from: number): number {
    const times = this.#byDocument().flatMap(([uuid, changes]) => {
      const scanning = this.#listsWith(uuid).map((fight) => this.history.runsScanning(fight, from));
      const lists = [this.history.runsUsing(uuid, { at: from, order: -Infinity }), ...scanning];
      return lists.map((runs) => runs.find((run) => this.#uses(run, uuid, changes))?.at ?? Infinity);
    });
    return Math.min(...times);
  }

  /** G1: an edit by hand is kept. It ends the difference in its field, and in those that go together with it. */
  #keepEdit(edited: Change, at: number, isCovered: boolean): void {
    const { uuid, path } = edited;
    const groupOf = (change: Change) => this.present.mutable.at(change.path)?.undoGroup ?? change.path;
    for (const [key, change] of this.#changes) {
      if (change.uuid === uuid && groupOf(change) === groupOf(edited)) this.#changes.delete(key);
    }
    if (isCovered) this.coveredEdits.push({ uuid, path, at });
    else this.hasKeptEdit = true;
  }

  /** Keeps the edits that were made between two times. `valuesAt` gives what a document is known to hold at the second. */
  #keepEdits(from: number, to: number, valuesAt: (uuid: string, paths: string[]) => Map<string, unknown>): void {
    for (const [uuid, changes] of this.#byDocument()) {
      const noted = this.history.editsOf(uuid, from).filter(({ at }) => at <= to);
      const values = valuesAt(
        uuid,
        changes.map(({ path }) => path),
      );
      for (const change of changes.filter(({ path }) => !this.#isRelative(path))) {
        const { path, before, after } = change;
        if (noted.some((edit) => edit.path === path)) this.#keepEdit(change, to, false);
        else if (values.has(path) && !isEqual(values.get(path), before))
          this.#keepEdit(change, to, isEqual(values.get(path), after));
      }
    }
  }

  /** Moves on to some runs. A value that they found, and that no card had left, was edited by hand. */
  advance(from: number, at: number, past: PastRun[]): void {
    const runs = past.map(({ run }) => run);
    this.#keepEdits(from, at, (uuid) => firstValues(runs, uuid));
  }

  advanceToPresent(from: number, now: number): void {
    this.#keepEdits(from, now, (uuid, paths) => {
      const entity = this.present.read(uuid);
      return new Map(entity ? paths.map((path) => [path, valueAt(entity, path)]) : []);
    });
  }

  /** An entity of the old history, as it is in the new one. */
  corrected<E extends Entity>(entity: E): E {
    const changes = [...this.#changes.values()].filter(({ uuid }) => uuid === entity.uuid);
    const { mutable } = this.present;
    const afterOf = (change: Change) => {
      const value = valueAt(entity, change.path);
      const { addsUpTo } = mutable.at(change.path) ?? {};
      if (addsUpTo === undefined) return valueAfter(change, value, mutable);
      return clamp(Number(value) + Number(change.after) - Number(change.before), 0, addsUpTo);
    };
    return withChanges(
      entity,
      changes.map((change) => ({ ...change, after: afterOf(change) })),
    );
  }

  /** Takes in a replay of some runs, which has left `world` as it now is. */
  update(world: PastWorld, old: StoredChange[], replayed: StoredChange[]): void {
    const { mutable } = this.present;
    const fields = new Map([...old, ...replayed].map(({ uuid, path }) => [changeKey({ uuid, path }), { uuid, path }]));
    const updated = [...fields].map(([key, { uuid, path }]): [string, Change] => {
      const known = this.#isRelative(path) ? undefined : this.#changes.get(key);
      const first = known ? known.before : valueAt(world.uncorrected(uuid), path);
      const own = old.filter((change) => changeKey(change) === key);
      const before = own.reduce((value, change) => valueAfter(change, value, mutable), first);
      return [key, { uuid, path, before, after: valueAt(world.read(uuid), path) }];
    });
    for (const [key, change] of updated) {
      if (change.after === undefined || isEqual(change.before, change.after)) this.#changes.delete(key);
      else this.#changes.set(key, change);
    }
  }

  /** The changes that bring the present world into the new history. */
  changes(): Change[] {
    const { present } = this;
    return this.#byDocument().flatMap(([uuid, changes]) => {
      const entity = present.read(uuid);
      if (!entity) return [];
      const corrected = this.corrected(entity);
      // A later card that has been deleted cannot be replayed, so what it left may need repairs.
      const repairs = leaves(present.mutable.repairs(corrected));
      const values = [...changes.map(({ path }) => [path, valueAt(corrected, path)] as const), ...repairs];
      const allowed = values.filter(([path]) => present.mutable.has(entity, path));
      return netChanges(allowed.map(([path, after]) => ({ uuid, path, before: valueAt(entity, path), after })));
    });
  }
}
