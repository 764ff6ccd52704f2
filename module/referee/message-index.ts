import { type Exchange, isWaiting, openedAt, type Progress } from "./exchange";

export interface ExchangeMessage {
  /** The id of its chat message. */
  message: string;
  exchange: Exchange;
  progress: Progress;
}

/** An index of the cards in chat, updated as they come and go, so that no action has to search the log. */
export class MessageIndex {
  readonly #cards = new Map<string, ExchangeMessage>();
  /** Each card is filed under all of its `keysOf`. */
  readonly #byKey = new Map<string, Set<ExchangeMessage>>();
  #latest = 0;
  #replaced: ExchangeMessage | undefined;

  put(card: ExchangeMessage): void {
    this.remove(card.message);
    this.#cards.set(card.message, card);
    for (const key of keysOf(card)) this.#byKey.set(key, (this.#byKey.get(key) ?? new Set()).add(card));
    this.#latest = Math.max(this.#latest, lastAt(card));
  }

  remove(message: string): void {
    const card = (this.#replaced = this.#cards.get(message));
    if (!card) return;
    this.#cards.delete(message);
    for (const key of keysOf(card)) {
      const cards = this.#byKey.get(key);
      if (cards?.delete(card) && !cards.size) this.#byKey.delete(key);
    }
  }

  #under(key: string): ExchangeMessage[] {
    return [...(this.#byKey.get(key) ?? [])];
  }

  /** A time later than every entry's, even if another machine's clock was ahead. */
  after(now: number): number {
    return Math.max(now, this.#latest + 1);
  }

  byMessage(message: string): ExchangeMessage | undefined {
    return this.#cards.get(message);
  }

  /** What a message held before its update, if that update was the last change to the index. */
  replacedOn(message: string): ExchangeMessage | undefined {
    return this.#replaced?.message === message ? this.#replaced : undefined;
  }

  all(): ExchangeMessage[] {
    return [...this.#cards.values()];
  }

  /** The cards that record an intent: one, unless two referees overlapped. */
  withIntent(intent: string): ExchangeMessage[] {
    return this.#under(`entry ${intent}`);
  }

  get(exchange: string): ExchangeMessage | undefined {
    return this.withIntent(exchange).find((card) => card.exchange.intent.id === exchange);
  }

  /** It searches every card, so it is too slow to call for each action. */
  newest(matches: (exchange: Exchange) => boolean): Exchange | undefined {
    return newestOf(this.all(), matches);
  }

  /** Oldest first. */
  unfinished(): ExchangeMessage[] {
    return this.#under("unfinished").sort((a, b) => lastAt(a) - lastAt(b));
  }

  /** The exchanges that wait for an answer or for the GM's Apply, oldest first. */
  waiting(): Exchange[] {
    const exchanges = this.#under("waiting").map(({ exchange }) => exchange);
    return exchanges.sort((a, b) => openedAt(a) - openedAt(b));
  }

  /** The cards that changed a document. This and the next two leave out undone cards. */
  thatChanged(uuid: string): ExchangeMessage[] {
    return this.#under(`change ${uuid}`);
  }

  /** The cards that an exchange's follow-ups opened or amended. */
  causedBy(exchange: string): ExchangeMessage[] {
    return this.#under(`cause ${exchange}`);
  }

  /** The actions that a character takes part in. */
  actionsOf(character: string): ExchangeMessage[] {
    return this.#under(`party ${character}`);
  }

  lastActionAt(character: string): number {
    return this.actionsOf(character).reduce((last, { exchange }) => Math.max(last, openedAt(exchange)), 0);
  }
}

/** The matching exchange that was opened last. */
export function newestOf(cards: ExchangeMessage[], matches: (exchange: Exchange) => boolean): Exchange | undefined {
  const matching = cards.map((card) => card.exchange).filter(matches);
  return matching.sort((a, b) => openedAt(a) - openedAt(b)).at(-1);
}

const lastAt = (card: ExchangeMessage): number => card.exchange.entries.at(-1)?.at ?? 0;

function keysOf({ exchange, progress }: ExchangeMessage): string[] {
  const keys = exchange.entries.map(({ id }) => `entry ${id}`);
  if (progress !== "done") keys.push("unfinished");
  if (isWaiting(exchange)) keys.push("waiting");
  if (exchange.state === "undone") return keys;
  for (const { changes, cause } of exchange.entries) {
    keys.push(...changes.map(({ uuid }) => `change ${uuid}`));
    if (cause) keys.push(`cause ${cause}`);
  }
  return exchange.step ? keys : [...keys, ...exchange.parties.map((party) => `party ${party}`)];
}
