import { type Change, changeKey, isEqual, leaves, valueAt } from "../engine";
import type { ExchangeMessage } from "./message-index";
import type { Store } from "./store";

/**
 * A referee that has been relieved stops at its next look at the claim, but one write of its own may already be on its
 * way, and Foundry has no way to turn it down. So a write that lands under a claim which no longer stands is void.
 * Every GM's window notes what such a write has spoilt, and whichever is the referee puts it right.
 */
export class StaleWriteGuard {
  /** What each spoilt message should hold. Null for one that should not exist. */
  readonly #cards = new Map<string, ExchangeMessage | null>();
  readonly #values = new Map<string, Change>();

  constructor(private readonly inner: Store) {}

  get hasStaleWrites(): boolean {
    return this.#cards.size + this.#values.size > 0;
  }

  created(message: string, isStale: boolean): void {
    if (isStale) this.#cards.set(message, null);
  }

  /** Call it as soon as the message index has the update. `wrote` says which parts of the message it held. */
  updated(message: string, wrote: { exchange: boolean; progress: boolean }, isStale: boolean): void {
    const { index } = this.inner;
    // The first stale write to a message has replaced what the message should hold.
    if (isStale && !this.#cards.has(message)) {
      const replaced = index.displacedFrom(message);
      if (replaced) this.#cards.set(message, replaced);
    }
    const [right, now] = [this.#cards.get(message), index.onMessage(message)];
    if (!right || !now) return;

    // A later write by the true referee is right, but only in the parts that it wrote.
    const exchange = !isStale && wrote.exchange ? now.exchange : right.exchange;
    const progress = !isStale && wrote.progress ? now.progress : right.progress;
    if (now.progress === progress && isEqual(now.exchange, exchange)) this.#cards.delete(message);
    else this.#cards.set(message, { message, exchange, progress });
  }

  deleted(message: string): void {
    this.#cards.delete(message);
  }

  /** Call it for each update of a character, fight or combatant. */
  changed(uuid: string, update: unknown, isStale: boolean): void {
    if (!isStale && !this.#values.size) return;
    for (const [path, value] of leaves(update)) {
      const change = { uuid, path, before: value, after: value };
      const due = isStale ? this.#newest(change) : undefined;
      if (due && !isEqual(due.after, value)) this.#values.set(changeKey(change), due);
      else this.#values.delete(changeKey(change));
    }
  }

  /** Puts right all that is spoilt. `holdRole` throws if this window may not write. */
  async repair(requireRole: () => void): Promise<void> {
    const { inner } = this;
    while (this.hasStaleWrites) {
      requireRole();
      const [[message, card] = []] = this.#cards;
      const [[place = "", change] = []] = this.#values;
      if (message) await (card ? inner.updateCard(message, card) : inner.deleteCard(message)).catch(console.error);
      else if (change && !this.#stands(change)) await inner.write([change]).catch(console.error);
      requireRole();
      // A write that changed nothing, or was turned down, is never heard of, and must not be tried for ever.
      if (message && this.#cards.get(message) === card) this.#cards.delete(message);
      if (!message && this.#values.get(place) === change) this.#values.delete(place);
    }
  }

  /** The store, with every write followed by any mending, so that the desk never reads what is spoilt. */
  wrap(requireRole: () => void): Store {
    const { inner } = this;
    const then = async <T>(write: Promise<T>): Promise<T> => {
      const result = await write;
      await this.repair(requireRole);
      return result;
    };
    return {
      get index() {
        return inner.index;
      },
      world: (...args) => inner.world(...args),
      random: () => inner.random(),
      rollDice: (...args) => inner.rollDice(...args),
      showCard: (...args) => inner.showCard(...args),
      isAuthoredByPlayer: (...args) => inner.isAuthoredByPlayer(...args),
      createCard: (...args) => then(inner.createCard(...args)),
      updateCard: (...args) => then(inner.updateCard(...args)),
      deleteCard: (...args) => then(inner.deleteCard(...args)),
      write: (...args) => then(inner.write(...args)),
      mirror: (...args) => then(inner.mirror(...args)),
    };
  }

  #stands({ uuid, path, after }: Change): boolean {
    const entity = this.inner.world().read(uuid);
    return !entity || isEqual(valueAt(entity, path), after);
  }

  /** The last change to a place that any card records. It reads every card, which a late write is rare enough for. */
  #newest(place: Change): Change | undefined {
    return this.inner.index
      .all()
      .flatMap((card) => (this.#cards.has(card.message) ? (this.#cards.get(card.message) ?? []) : card))
      .flatMap(({ exchange }) => exchange.entries)
      .sort((a, b) => a.at - b.at)
      .flatMap(({ changes }) => changes.filter((change) => changeKey(change) === changeKey(place)))
      .at(-1);
  }
}
