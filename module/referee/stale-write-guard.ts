import { type Change, leaves, placeOf, same, valueAt } from "../engine/changes";
import type { Card } from "./message-index";
import type { Store } from "./store";

/**
 * A referee that has been relieved stops at its next look at the claim, but one write of its own may already be on its
 * way, and Foundry has no way to turn it down. So a write that lands under a claim which no longer stands is void.
 * Every GM's window notes what such a write has spoilt, and whichever is the referee puts it right.
 */
export class Fence {
  /** What each spoilt message should hold. Null for one that should not exist. */
  readonly #cards = new Map<string, Card | null>();
  readonly #values = new Map<string, Change>();

  constructor(private readonly inner: Store) {}

  get isBreached(): boolean {
    return this.#cards.size + this.#values.size > 0;
  }

  created(message: string, late: boolean): void {
    if (late) this.#cards.set(message, null);
  }

  /** Call it as soon as the ledger has the update. `wrote` says which parts of the card it held. */
  updated(message: string, wrote: { exchange: boolean; progress: boolean }, late: boolean): void {
    const { ledger } = this.inner;
    const due = this.#cards.has(message) ? this.#cards.get(message) : late && ledger.displacedFrom(message);
    const now = ledger.onMessage(message);
    if (!due) return;
    const exchange = now && !late && wrote.exchange ? now.exchange : due.exchange;
    const progress = now && !late && wrote.progress ? now.progress : due.progress;
    if (now?.progress === progress && same(now.exchange, exchange)) this.#cards.delete(message);
    else this.#cards.set(message, { message, exchange, progress });
  }

  deleted(message: string): void {
    this.#cards.delete(message);
  }

  /** Call it for each update of a character, fight or combatant. */
  changed(uuid: string, update: unknown, late: boolean): void {
    if (!late && !this.#values.size) return;
    for (const [path, value] of leaves(update)) {
      const change = { uuid, path, before: value, after: value };
      const due = late ? this.#newest(change) : undefined;
      if (due && !same(due.after, value)) this.#values.set(placeOf(change), due);
      else this.#values.delete(placeOf(change));
    }
  }

  /** Puts right all that is spoilt. `holdRole` throws if this window may not write. */
  async mend(holdRole: () => void): Promise<void> {
    const { inner } = this;
    while (this.isBreached) {
      holdRole();
      const [[message, card] = []] = this.#cards;
      const [[place = "", change] = []] = this.#values;
      if (message) await (card ? inner.updateCard(message, card) : inner.deleteCard(message)).catch(console.error);
      else if (change && !this.#stands(change)) await inner.write([change]).catch(console.error);
      holdRole();
      // A write that changed nothing, or was turned down, is never heard of, and must not be tried for ever.
      if (message && this.#cards.get(message) === card) this.#cards.delete(message);
      if (!message && this.#values.get(place) === change) this.#values.delete(place);
    }
  }

  /** The store, with every write followed by any mending, so that the desk never reads what is spoilt. */
  guard(holdRole: () => void): Store {
    const { inner } = this;
    const then = async <T>(write: Promise<T>): Promise<T> => {
      const result = await write;
      await this.mend(holdRole);
      return result;
    };
    return {
      get ledger() {
        return inner.ledger;
      },
      world: (...args) => inner.world(...args),
      chance: () => inner.chance(),
      rollDice: (...args) => inner.rollDice(...args),
      showCard: (...args) => inner.showCard(...args),
      isPlayers: (...args) => inner.isPlayers(...args),
      createCard: (...args) => then(inner.createCard(...args)),
      updateCard: (...args) => then(inner.updateCard(...args)),
      deleteCard: (...args) => then(inner.deleteCard(...args)),
      write: (...args) => then(inner.write(...args)),
      mirror: (...args) => then(inner.mirror(...args)),
    };
  }

  #stands({ uuid, path, after }: Change): boolean {
    const entity = this.inner.world().read(uuid);
    return !entity || same(valueAt(entity, path), after);
  }

  /** The last change to a place that any card records. It reads every card, which a late write is rare enough for. */
  #newest(place: Change): Change | undefined {
    return this.inner.ledger
      .all()
      .flatMap((card) => (this.#cards.has(card.message) ? (this.#cards.get(card.message) ?? []) : card))
      .flatMap(({ exchange }) => exchange.entries)
      .sort((a, b) => a.at - b.at)
      .flatMap(({ changes }) => changes.filter((change) => placeOf(change) === placeOf(place)))
      .at(-1);
  }
}
