import { differenceBy, intersectionBy, isEqual, partition } from "es-toolkit";
import { type Change, changeKey, valueAt, type World } from "../engine";
import { batches } from "./batches";
import { type Exchange, type Group, latestChanges } from "./exchange";
import { rewriteCards } from "./group-cards";
import type { ExchangeMessage } from "./message-index";
import { refreshedProposals } from "./proposals";
import { RefereeReplaced } from "./replaced";
import type { FindAction, Store } from "./store";
import { stageOf, type StoredChange, valueAfter } from "./stored-changes";

export function logFailure(error: unknown): void {
  if (error instanceof RefereeReplaced) throw error;
  console.error(error);
}

/** Which of a change's values its document has now. */
export function stageIn(world: World, change: StoredChange): "before" | "after" | "other" | "gone" {
  const entity = world.read(change.uuid);
  if (!entity || !world.mutable.has(entity, change.path)) return "gone";
  return stageOf(change, valueAt(entity, change.path), world.mutable);
}

/** Those of some changes that are still to be made, with their whole values. */
function dueIn(world: World, changes: StoredChange[]): Change[] {
  return changes.flatMap((change) => {
    if (stageIn(world, change) !== "before") return [];
    const { uuid, path } = change;
    const before = valueAt(world.read(uuid), path);
    return { uuid, path, before, after: valueAfter(change, before, world.mutable) };
  });
}

/** The exchange without changes that never reached the world, so that an undo does not reverse them. */
function withoutMissed(exchange: Exchange, missed: StoredChange[]): Exchange {
  const { entries, runs } = exchange;
  const latest = latestChanges(exchange);
  const written = <T extends { changes: StoredChange[] }>(each: T, index: number, all: T[]): T =>
    index === all.length - 1 && isEqual(each.changes, latest)
      ? { ...each, changes: differenceBy(each.changes, missed, changeKey) }
      : each;
  return { ...exchange, missed: true, entries: entries.map(written), runs: runs.map(written) };
}

/** A group's record once its newest lines have been written. Only a line with follow-ups is not done then. */
function asWritten(record: Exchange, group: Group, missed: StoredChange[]): Exchange {
  const cards = group.cards.map((line) => {
    if (line.progress !== "written") return line;
    const own = intersectionBy(latestChanges(line.exchange), missed, changeKey);
    const exchange = own.length ? withoutMissed(line.exchange, own) : line.exchange;
    return { exchange, progress: exchange.entries.at(-1)?.next.length ? line.progress : ("done" as const) };
  });
  return { ...record, group: { ...group, cards, unwritten: undefined } };
}

const goesBack = ({ path, before, after }: Change): boolean => path === "round" && Number(after) < Number(before);

/** Carries out what a card has planned. Every step is safe to repeat, and `requireRole` is called before each write. */
export class CardWriter {
  constructor(
    private readonly store: Store,
    private readonly findAction: FindAction,
    private readonly requireRole: () => void,
  ) {}

  /** Writes the changes of a card's newest entry, and the other cards that it affects. Gives its record if that changes. */
  async write(card: ExchangeMessage, withoutGM: boolean): Promise<Exchange | undefined> {
    const { store } = this;
    const { rewrites, ...exchange } = card.exchange;
    const changes = latestChanges(exchange);
    for (const batch of batches(changes)) {
      const due = dueIn(store.world(), batch);
      const direction = exchange.state === "undone" || due.some(goesBack) ? -1 : 1;
      this.requireRole();
      // A write that Foundry rejects is recorded as missed. Throwing would leave the card to block every referee.
      if (due.length) await store.write(due, direction).catch(logFailure);
    }
    const world = store.world();
    const missed = changes.filter((change) => ["before", "other"].includes(stageIn(world, change)));

    if (rewrites) await this.#rewrite(rewrites).catch(logFailure);
    this.requireRole();
    await store.mirror(card).catch(logFailure);
    const { group } = exchange;
    const own = missed.length && !group ? withoutMissed(exchange, missed) : rewrites && exchange;
    if (withoutGM) return own;

    const proposals = await refreshedProposals(
      store,
      this.findAction,
      { ...card, exchange: own ?? exchange },
      rewrites,
    );
    const [[refreshed], others] = partition(proposals, (each) => each.exchange.intent.id === exchange.intent.id);
    this.requireRole();
    if (others.length) await rewriteCards(store, others).catch(logFailure);
    if (!group) return refreshed?.exchange ?? own;
    // One of its own lines may be among those that were refreshed.
    const record = store.index.current(card)?.exchange ?? exchange;
    return asWritten(record, record.group ?? group, missed);
  }

  async #rewrite(rewrites: NonNullable<Exchange["rewrites"]>): Promise<void> {
    const { store } = this;
    const changed = rewrites.flatMap((each) => {
      const stored = store.index.get(each.exchange.intent.id);
      return stored && !isEqual(stored.exchange, each.exchange) ? { ...each, message: stored.message } : [];
    });
    this.requireRole();
    if (changed.length) await rewriteCards(store, changed);
    for (const { exchange, rolls } of rewrites) {
      // A card with more entries than one is not new, so it has been deleted meanwhile.
      if (store.index.get(exchange.intent.id) || exchange.entries.length > 1) continue;
      this.requireRole();
      await store.createCard(exchange, "done", rolls);
    }
  }
}
