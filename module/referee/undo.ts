import type { Change, World } from "../engine";
import { changeKey, isEqual, leaves, netChanges, Refusal, reversed, valueAt, withChanges } from "../engine";
import type { Exchange } from "./exchange";
import type { MessageIndex } from "./message-index";

export interface UndoPlan {
  /** The later exchanges that must go too. The GM has to agree to these. */
  later: Exchange[];
  /** Every other exchange that goes, those that this one opened included. */
  others: Exchange[];
  changes: Change[];
  /** Changes whose values were since set by hand, or by a card that is gone. */
  clashes: Change[];
}

/** `exchanges`, and all that follows from them by `step`. */
function withDependents(exchanges: Exchange[], step: (exchange: Exchange) => Exchange[]): Exchange[] {
  const all = new Map(exchanges.map((each) => [each.intent.id, each]));
  for (const exchange of all.values()) {
    for (const each of step(exchange)) if (!all.has(each.intent.id)) all.set(each.intent.id, each);
  }
  return [...all.values()];
}

/** An undo cannot take along a later card that has been deleted, so what that card left may need repairs. */
function withRepairs(world: World, changes: Change[]): Change[] {
  const repairs = [...new Set(changes.map(({ uuid }) => uuid))].flatMap((uuid) => {
    const now = world.read(uuid);
    const entity =
      now &&
      withChanges(
        now,
        changes.filter((change) => change.uuid === uuid),
      );
    const patch = entity && world.mutable.repairs(entity);
    return leaves(patch).map(([path, after]) => ({ uuid, path, before: valueAt(entity, path), after }));
  });
  return netChanges([...changes, ...repairs]);
}

/** Cards can interleave while they wait for answers, so it is their entries that are reversed, newest first. */
function reversal(world: World, exchanges: Exchange[]) {
  const entries = exchanges.flatMap((exchange) => exchange.entries).sort((a, b) => a.at - b.at);
  const { changes, clashes } = rebase(world, reversed(entries.flatMap((entry) => entry.changes)));
  return { changes: withRepairs(world, changes), clashes };
}

/** The cards that built on what this one left, even if they have since brought a value back to what it was. */
function laterWriters(exchange: Exchange, world: World, index: MessageIndex): Exchange[] {
  const groupOf = ({ uuid, path }: Change) => `${uuid} ${world.mutable.at(path)?.undoGroup ?? path}`;
  return exchange.entries.flatMap(({ at, changes }) => {
    const groups = new Set(changes.map(groupOf));
    return [...new Set(changes.map(({ uuid }) => uuid))]
      .flatMap((uuid) => index.changing(uuid).map((card) => card.exchange))
      .filter(({ entries }) =>
        entries.some((entry) => entry.at > at && entry.changes.some((c) => groups.has(groupOf(c)))),
      );
  });
}

/** What undoing an exchange takes. If no later card has touched what it changed, that is the exchange alone. */
export function planUndo(exchange: Exchange, world: World, index: MessageIndex): UndoPlan {
  if (exchange.state === "undone") throw new Refusal("PNP.Refused.Undone");
  const caused = (each: Exchange) => index.causedBy(each.intent.id).map((card) => card.exchange);
  const own = withDependents([exchange], (each) =>
    caused(each).filter(({ entries }) => entries[0]?.cause === each.intent.id),
  );
  const all = withDependents(own, (each) => [...caused(each), ...laterWriters(each, world, index)]);
  return { later: all.slice(own.length), others: all.slice(1), ...reversal(world, all) };
}

/**
 * Fits a run of changes to the world as it stands. `clashes` are those that do not find their `before` value.
 * Changes to documents that are gone are left out.
 */
export function rebase(world: World, changes: readonly Change[]): { changes: Change[]; clashes: Change[] } {
  const values = new Map<string, unknown>();
  const fitted: Change[] = [];
  const clashes: Change[] = [];
  for (const change of changes) {
    const entity = world.read(change.uuid);
    if (!entity || !world.mutable.has(entity, change.path)) continue;
    const key = changeKey(change);
    const before = values.has(key) ? values.get(key) : structuredClone(valueAt(entity, change.path));
    if (!isEqual(before, change.before)) clashes.push(change);
    fitted.push({ ...change, before });
    values.set(key, change.after);
  }
  return { changes: netChanges(fitted), clashes };
}
