import { uniq } from "es-toolkit";
import { isOwnAction } from "../engine";
import { type Exchange, isWaiting, openedAt, type Progress } from "./exchange";

export interface ExchangeMessage {
  /** The id of its chat message. */
  message: string;
  exchange: Exchange;
  progress: Progress;
  /** G5: it is one line of a group's card, and shares that message. */
  isLine?: true;
}

/** A message's own card, and one for each line if it is a group's. */
export function withLines(card: ExchangeMessage): ExchangeMessage[] {
  const { message, exchange } = card;
  return [card, ...(exchange.group?.cards ?? []).map((line) => ({ ...line, message, isLine: true as const }))];
}

/** An index of the cards in chat, updated as they come and go, so that no action has to search the log. */
export class MessageIndex {
  /** By message: its own card, and then those of its lines. */
  readonly #cards = new Map<string, ExchangeMessage[]>();
  /** Each card is filed under all of its `keysOf`, in the order of their newest entries. */
  readonly #byKey = new Map<string, ExchangeMessage[]>();
  #latest = 0;
  #replaced: ExchangeMessage | undefined;

  put(card: ExchangeMessage): void {
    this.remove(card.message);
    const cards = withLines(card);
    this.#cards.set(card.message, cards);
    for (const each of cards) this.#file(each);
  }

  #file(card: ExchangeMessage): void {
    for (const key of keysOf(card)) {
      const cards = this.#byKey.get(key) ?? [];
      cards.splice(countUpTo(cards, lastAt(card)), 0, card);
      this.#byKey.set(key, cards);
    }
    this.#latest = Math.max(this.#latest, lastAt(card));
  }

  remove(message: string): void {
    this.#replaced = this.byMessage(message);
    for (const card of this.#cards.get(message) ?? []) this.#unfile(card);
    this.#cards.delete(message);
  }

  #unfile(card: ExchangeMessage): void {
    for (const key of keysOf(card)) {
      const cards = this.#byKey.get(key) ?? [];
      cards.splice(cards.lastIndexOf(card, countUpTo(cards, lastAt(card))), 1);
      if (!cards.length) this.#byKey.delete(key);
    }
  }

  /** With `from`, it leaves out the cards that were finished before then, without looking at them. */
  #under(key: string, from = 0): ExchangeMessage[] {
    const cards = this.#byKey.get(key) ?? [];
    return cards.slice(countUpTo(cards, from - 1));
  }

  /** A time later than every entry's, even if another machine's clock was ahead. */
  after(now: number): number {
    return Math.max(now, this.#latest + 1);
  }

  byMessage(message: string): ExchangeMessage | undefined {
    return this.#cards.get(message)?.[0];
  }

  /** A card as it is now. */
  current({ message, exchange }: Pick<ExchangeMessage, "message" | "exchange">): ExchangeMessage | undefined {
    return this.#cards.get(message)?.find((card) => card.exchange.intent.id === exchange.intent.id);
  }

  /** What a message held before its update, if that update was the last change to the index. */
  replacedOn(message: string): ExchangeMessage | undefined {
    return this.#replaced?.message === message ? this.#replaced : undefined;
  }

  /** The card of each message, without those of its lines. */
  all(): ExchangeMessage[] {
    return [...this.#cards.values()].flatMap(([card]) => card ?? []);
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
    return newestOf([...this.#cards.values()].flat(), matches);
  }

  /** Oldest first. */
  unfinished(): ExchangeMessage[] {
    return this.#under("unfinished");
  }

  /** The first cards of the plans that are not over. */
  playing(): ExchangeMessage[] {
    return this.#under("playing");
  }

  /** Whether a fight has a plan that is not over. */
  isPlaying(fight: string): boolean {
    return this.playing().some(({ exchange }) => exchange.intent.fight === fight);
  }

  /** The groups' cards of a plan. */
  ofPlan(plan: string): ExchangeMessage[] {
    return this.#under(`plan ${plan}`).sort((a, b) => openedAt(a.exchange) - openedAt(b.exchange));
  }

  /** The exchanges that wait for an answer or for the GM's Apply, oldest first. */
  waiting(): Exchange[] {
    const exchanges = this.#under("waiting").map(({ exchange }) => exchange);
    return exchanges.sort((a, b) => openedAt(a) - openedAt(b));
  }

  /** The cards that read or changed a document, or read the state of an exchange. */
  thatUse(uuid: string, from?: number): ExchangeMessage[] {
    return this.#under(`use ${uuid}`, from);
  }

  /** The cards that went through everyone in a fight, or in the world if it is blank. */
  thatScan(fight: string, from: number): ExchangeMessage[] {
    return this.#under(`scan ${fight}`, from);
  }

  /** The cards that have a run at a time. */
  thatRanAt(at: number): ExchangeMessage[] {
    return this.#under(`run ${at}`);
  }

  /** The cards that an exchange's follow-ups opened or amended. This and the next two leave out undone cards. */
  causedBy(exchange: string): ExchangeMessage[] {
    return this.#under(`cause ${exchange}`);
  }

  /** The actions that a character takes part in. */
  actionsOf(character: string): ExchangeMessage[] {
    return this.#under(`party ${character}`);
  }

  hasActedSince(character: string, at: number, own: boolean): boolean {
    return this.#under(`party ${character}`, at).some(
      ({ exchange }) => openedAt(exchange) > at && (!own || isOwnAction(exchange.intent.args, character)),
    );
  }
}

/** The matching exchange that was opened last. */
export function newestOf(cards: ExchangeMessage[], matches: (exchange: Exchange) => boolean): Exchange | undefined {
  const matching = cards.map((card) => card.exchange).filter(matches);
  return matching.sort((a, b) => openedAt(a) - openedAt(b)).at(-1);
}

const lastAt = (card: ExchangeMessage): number => card.exchange.entries.at(-1)?.at ?? 0;

/** How many of some sorted cards have no entry after a time. */
function countUpTo(cards: ExchangeMessage[], at: number): number {
  let [low, high] = [0, cards.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const card = cards[middle];
    if (card && lastAt(card) <= at) low = middle + 1;
    else high = middle;
  }
  return low;
}

function keysOf({ exchange, progress }: ExchangeMessage): string[] {
  const { entries, runs, edits = [], parties, group } = exchange;
  const keys = [...entries.map(({ id }) => `entry ${id}`), ...edits.map(({ uuid }) => `use ${uuid}`)];
  if (progress !== "done") keys.push("unfinished");
  if (group) return [...keys, `plan ${group.plan}`, ...(group.playing ? ["playing"] : [])];
  if (isWaiting(exchange)) keys.push("waiting");
  for (const { at, reads, exchanges = [], scanned, changes } of runs) {
    const used = [...Object.keys(reads), ...exchanges, ...changes.map(({ uuid }) => uuid)];
    keys.push(`run ${at}`, ...used.map((uuid) => `use ${uuid}`), ...(scanned ? [`scan ${scanned.fight}`] : []));
  }
  if (exchange.state === "undone") return uniq(keys);
  for (const { cause } of entries) if (cause) keys.push(`cause ${cause}`);
  return uniq(exchange.step ? keys : [...keys, ...parties.map((party) => `party ${party}`)]);
}
