import { isEqual } from "es-toolkit";
import { type Change, changeKey, leaves, type MutableFields, valueAt } from "../engine";
import { exchangesIn } from "./exchange";
import type { ExchangeMessage, MessageIndex } from "./message-index";
import type { Store } from "./store";
import { type StoredChange, valueAfter } from "./stored-changes";

/**
 * A referee that has been replaced stops before its next write, but some may already be on their way, and Foundry
 * cannot reject them. Such a write is stale. Every GM's window notes what it overwrote, and the referee restores that.
 */
export class StaleWriteGuard {
  /** What each overwritten message should hold. Null for one that should not exist. */
  readonly #cards = new Map<string, ExchangeMessage | null>();
  /** The change that would restore each overwritten field. */
  readonly #fields = new Map<string, Change>();
  /** What was last validly written to each long list, since cards store only how those change. */
  readonly #lists = new Map<string, unknown>();

  constructor(
    private readonly index: MessageIndex,
    private readonly fields: MutableFields,
  ) {}

  get hasStaleWrites(): boolean {
    return this.#cards.size + this.#fields.size > 0;
  }

  messageCreated(message: string, isStale: boolean): void {
    if (isStale) this.#cards.set(message, null);
  }

  /** Call it as soon as the message index has the update. `wrote` says which parts of the message were written. */
  messageUpdated(message: string, wrote: { exchange: boolean; progress: boolean }, isStale: boolean): void {
    const { index } = this;
    // The message should hold what the first stale write to it replaced.
    const replaced = isStale && !this.#cards.has(message) && index.replacedOn(message);
    if (replaced) this.#cards.set(message, replaced);
    const correct = this.#cards.get(message);
    const now = index.byMessage(message);
    if (!correct || !now) return;

    // A later write by the real referee is correct, but only in the parts that it wrote.
    const exchange = !isStale && wrote.exchange ? now.exchange : correct.exchange;
    const progress = !isStale && wrote.progress ? now.progress : correct.progress;
    if (now.progress === progress && isEqual(now.exchange, exchange)) this.#cards.delete(message);
    else this.#cards.set(message, { message, exchange, progress });
  }

  messageDeleted(message: string): void {
    this.#cards.delete(message);
  }

  /** Call it for each update of an actor, combat or combatant. A field that is validly written needs no repair. */
  documentUpdated(uuid: string, update: unknown, isStale: boolean): void {
    for (const [path, value] of leaves(update)) {
      const key = changeKey({ uuid, path });
      if (!isStale && this.fields.keyOf(path)) this.#lists.set(key, value);
      const recorded = isStale && this.#lastRecordedChange(key);
      const after = recorded ? valueAfter(recorded, this.#lists.get(key) ?? value, this.fields) : value;
      if (isEqual(after, value)) this.#fields.delete(key);
      else this.#fields.set(key, { uuid, path, before: value, after });
    }
  }

  /** Restores cards first, and then fields, one write at a time. `requireRole` throws if this window may not write. */
  async repair(store: Store, requireRole: () => void): Promise<void> {
    while (this.hasStaleWrites) {
      requireRole();
      const [nextCard] = this.#cards;
      const [nextField] = this.#fields;
      // No hook reports a write that changed nothing or was rejected, so each repair is dropped after one try.
      if (nextCard) {
        const [message, card] = nextCard;
        await (card ? store.updateCard(message, card) : store.deleteCard(message)).catch(console.error);
        requireRole();
        if (this.#cards.get(message) === card) this.#cards.delete(message);
      } else if (nextField) {
        const [key, change] = nextField;
        const entity = store.world().read(change.uuid);
        const differs = entity && !isEqual(valueAt(entity, change.path), change.after);
        if (differs) await store.write([change]).catch(console.error);
        requireRole();
        if (this.#fields.get(key) === change) this.#fields.delete(key);
      }
    }
  }

  /** Searches every card, in its correct version. Stale writes are rare enough for that. */
  #lastRecordedChange(key: string): StoredChange | undefined {
    return this.index
      .all()
      .flatMap((card) => (this.#cards.has(card.message) ? (this.#cards.get(card.message) ?? []) : card))
      .flatMap(({ exchange }) => exchangesIn(exchange))
      .flatMap(({ entries }) => entries)
      .sort((a, b) => a.at - b.at)
      .flatMap(({ changes }) => changes)
      .findLast((change) => changeKey(change) === key);
  }
}
