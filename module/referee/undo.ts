import { groupBy, isEqual, uniq } from "es-toolkit";
import {
  type Change,
  changeKey,
  followUpId,
  type Intent,
  leaves,
  markUndone,
  netChanges,
  parse,
  Refusal,
  reversed,
  undo,
  valueAt,
  withChanges,
  type World,
} from "../engine";
import { requireGM } from "./amend";
import type { Entry, Exchange } from "./exchange";
import type { MessageIndex } from "./message-index";
import { listedAs, type Sender } from "./view";

interface UndoPlan {
  /** The later exchanges that must be undone too. The GM has to agree to these. */
  later: Exchange[];
  /** Every other exchange that is undone, including this one's follow-ups. */
  others: Exchange[];
  changes: Change[];
  /** Changes whose values were since set by hand, or by a card that is gone. */
  clashes: Change[];
}

/** Some exchanges, followed by their dependents, the dependents of those, and so on. */
function withDependents(exchanges: Exchange[], dependentsOf: (exchange: Exchange) => Exchange[]): Exchange[] {
  const all = new Map(exchanges.map((each) => [each.intent.id, each]));
  for (const exchange of all.values()) {
    for (const each of dependentsOf(exchange)) if (!all.has(each.intent.id)) all.set(each.intent.id, each);
  }
  return [...all.values()];
}

/** An undo cannot include a later card that has been deleted, so what that card left may need repairs. */
function withRepairs(world: World, changes: Change[]): Change[] {
  const repairs = Object.entries(groupBy(changes, ({ uuid }) => uuid)).flatMap(([uuid, own]) => {
    const now = world.read(uuid);
    const entity = now && withChanges(now, own);
    const patch = entity && world.mutable.repairs(entity);
    return leaves(patch).map(([path, after]) => ({ uuid, path, before: valueAt(entity, path), after }));
  });
  return netChanges([...changes, ...repairs]);
}

/** The cards that built on what this one left, even if they have since brought a value back to what it was. */
function laterWriters(exchange: Exchange, world: World, index: MessageIndex): Exchange[] {
  const groupOf = ({ uuid, path }: Change) => `${uuid} ${world.mutable.at(path)?.undoGroup ?? path}`;
  return exchange.entries.flatMap(({ at, changes }) => {
    const groups = new Set(changes.map(groupOf));
    const overlaps = (change: Change) => groups.has(groupOf(change));
    return uniq(changes.map(({ uuid }) => uuid))
      .flatMap((uuid) => index.thatChanged(uuid).map((card) => card.exchange))
      .filter(({ entries }) => entries.some((entry) => entry.at > at && entry.changes.some(overlaps)));
  });
}

/** What undoing an exchange takes. If no later card has touched what it changed, that is the exchange alone. */
export function planUndo(exchange: Exchange, world: World, index: MessageIndex): UndoPlan {
  if (exchange.state === "undone") throw new Refusal("PNP.Refused.Undone");
  const causedBy = (each: Exchange) => index.causedBy(each.intent.id).map((card) => card.exchange);
  const openedBy = (each: Exchange) => causedBy(each).filter(({ entries }) => entries[0]?.cause === each.intent.id);
  const own = withDependents([exchange], openedBy);
  const all = withDependents(own, (each) => [...causedBy(each), ...laterWriters(each, world, index)]);

  // Cards can interleave while they wait for answers, so it is their entries that are reversed, newest first.
  const entries = all.flatMap((each) => each.entries).sort((a, b) => a.at - b.at);
  const { changes, clashes } = rebase(world, reversed(entries.flatMap((entry) => entry.changes)));
  return { later: all.slice(own.length), others: all.slice(1), changes: withRepairs(world, changes), clashes };
}

export const isUndo = ({ kind }: Intent): boolean => kind === undo.kind || kind === markUndone.kind;

/** The exchange, undone. Its new entry reverses the other cards' changes too, and its follow-ups mark those cards. */
export function undoExchange(exchange: Exchange, intent: Intent, sender: Sender, world: World, index: MessageIndex) {
  requireGM(sender);
  const entry: Entry = { id: intent.id, at: index.after(Date.now()), cause: "", changes: [], next: [] };
  if (intent.kind === undo.kind) {
    const { also } = parse(undo.args, intent.args);
    const plan = planUndo(exchange, world, index);
    const later = plan.later.filter((each) => !also.includes(each.intent.id)).map((each) => listedAs(each, sender));
    if (later.length) throw new Refusal("PNP.Refused.Later", { later });
    const edited = uniq(plan.clashes.map(({ path }) => path.replace(/^system\./, "")));
    if (edited.length && !intent.force) throw new Refusal("PNP.Refused.Edited", { edited }, true);
    entry.changes = plan.changes;
    entry.next = plan.others.map((other, at) => {
      return { ...intent, id: followUpId(intent.id, at), kind: markUndone.kind, args: { exchange: other.intent.id } };
    });
  }
  return { ...exchange, state: "undone" as const, effects: [], entries: [...exchange.entries, entry] };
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
