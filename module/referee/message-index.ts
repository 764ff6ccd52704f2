import { type Exchange, isWaiting, openedAt, type Progress } from "./exchange";

export interface ExchangeMessage {
  /** The id of its chat message. */
  message: string;
  exchange: Exchange;
  progress: Progress;
}

class Index {
  readonly #sets = new Map<string, Set<ExchangeMessage>>();

  get(key: string): ExchangeMessage[] {
    return [...(this.#sets.get(key) ?? [])];
  }

  add(key: string, card: ExchangeMessage): void {
    this.#sets.set(key, (this.#sets.get(key) ?? new Set<ExchangeMessage>()).add(card));
  }

  delete(key: string, card: ExchangeMessage): void {
    const set = this.#sets.get(key);
    if (set?.delete(card) && !set.size) this.#sets.delete(key);
  }
}

/** An index of the cards in chat, kept up as they come and go, so that no action has to search the log. */
export class MessageIndex {
  readonly #cards = new Map<string, ExchangeMessage>();
  readonly #index = new Index();
  #latest = 0;
  #displaced: ExchangeMessage | undefined;

  put(card: ExchangeMessage): void {
    this.remove(card.message);
    this.#cards.set(card.message, card);
    for (const key of keysOf(card)) this.#index.add(key, card);
    this.#latest = Math.max(this.#latest, card.exchange.entries.at(-1)?.at ?? 0);
  }

  remove(message: string): void {
    const card = (this.#displaced = this.#cards.get(message));
    if (!card) return;
    this.#cards.delete(message);
    for (const key of keysOf(card)) this.#index.delete(key, card);
  }

  /** A time later than every entry's, whatever the clocks of other machines said. */
  after(now: number): number {
    return Math.max(now, this.#latest + 1);
  }

  onMessage(message: string): ExchangeMessage | undefined {
    return this.#cards.get(message);
  }

  /** What a message held before the message index's very last change, if that was to this message. */
  displacedFrom(message: string): ExchangeMessage | undefined {
    return this.#displaced?.message === message ? this.#displaced : undefined;
  }

  all(): ExchangeMessage[] {
    return [...this.#cards.values()];
  }

  /** The cards on which an intent has counted: one, unless two referees overlapped. */
  counting(intent: string): ExchangeMessage[] {
    return this.#index.get(`entry ${intent}`);
  }

  get(exchange: string): ExchangeMessage | undefined {
    return this.counting(exchange).find((card) => card.exchange.intent.id === exchange);
  }

  /** It looks at every card, so it is not for every action. */
  newest(suits: (exchange: Exchange) => boolean): Exchange | undefined {
    return newestOf(this.all(), suits);
  }

  /** Oldest first. */
  unfinished(): ExchangeMessage[] {
    return this.#index.get("unfinished").sort((a, b) => lastAt(a) - lastAt(b));
  }

  /** The exchanges that wait for an answer or for the GM's Apply, oldest first. */
  waiting(): Exchange[] {
    const exchanges = this.#index.get("waiting").map(({ exchange }) => exchange);
    return exchanges.sort((a, b) => openedAt(a) - openedAt(b));
  }

  /** The cards in force that changed a document. */
  changing(uuid: string): ExchangeMessage[] {
    return this.#index.get(`change ${uuid}`);
  }

  /** The cards in force that an exchange opened or moved on. */
  causedBy(exchange: string): ExchangeMessage[] {
    return this.#index.get(`cause ${exchange}`);
  }

  /** The actions in force that a character takes part in. */
  actionsOf(character: string): ExchangeMessage[] {
    return this.#index.get(`party ${character}`);
  }

  lastActionAt(character: string): number {
    return this.actionsOf(character).reduce((last, { exchange }) => Math.max(last, openedAt(exchange)), 0);
  }
}

/** The exchange that was opened last, of those on `cards` that suit. */
export function newestOf(
  cards: readonly ExchangeMessage[],
  suits: (exchange: Exchange) => boolean,
): Exchange | undefined {
  const suitable = cards.map((card) => card.exchange).filter(suits);
  return suitable.sort((a, b) => openedAt(a) - openedAt(b)).at(-1);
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
