// G5: a group's lines share one message, so a write to one of them is a write of the whole record.
import { groupBy } from "es-toolkit";
import { subjectsOf } from "../engine";
import { actorOf, type Exchange, type Group, PROGRESS, type Progress, type Resolved } from "./exchange";
import type { ExchangeMessage, MessageIndex } from "./message-index";
import type { Store } from "./store";

type Line = Group["cards"][number];

/** A group's card is in the first of these states that any of its lines is in. */
const STATES = ["waiting", "proposed", "held", "settled", "undone"] as const;

/** A group's record with some changes, and how far the least advanced of its lines has got. */
export function withGroup(record: Exchange, group: Group): { exchange: Exchange; progress: Progress } {
  const { cards, unwritten } = group;
  const state = STATES.find((each) => cards.some(({ exchange }) => exchange.state === each)) ?? "undone";
  const least = PROGRESS.find((each) => cards.some(({ progress }) => progress === each)) ?? "done";
  return { exchange: { ...record, state, group }, progress: unwritten ? "planned" : least };
}

/** The lines with some of them changed. */
function replaced(cards: Line[], changes: { exchange: Exchange; progress?: Progress }[]): Line[] {
  const byId = new Map(changes.map((change) => [change.exchange.intent.id, change]));
  return cards.map((line) => {
    const { exchange = line.exchange, progress = line.progress } = byId.get(line.exchange.intent.id) ?? {};
    return { exchange, progress };
  });
}

/** Updates a card, whether it has a message of its own or is a line of a group's. */
export async function updateCard(
  store: Store,
  card: ExchangeMessage,
  update: Parameters<Store["updateCard"]>[1],
): Promise<void> {
  const { message } = card;
  if (!card.isLine) return store.updateCard(message, update);
  const record = store.index.byMessage(message)?.exchange;
  const exchange = update.exchange ?? store.index.current(card)?.exchange;
  if (!record?.group || !exchange) return;
  const cards = replaced(record.group.cards, [{ exchange, progress: update.progress }]);
  await store.updateCard(message, { ...withGroup(record, { ...record.group, cards }), rolls: update.rolls });
}

/** Replaces the records of some finished cards and lines, in one write. */
export function rewriteCards(store: Store, rewrites: (Resolved & { message: string })[]): Promise<void> {
  const whole = Object.entries(groupBy(rewrites, ({ message }) => message)).flatMap(([message, own]) => {
    const record = store.index.byMessage(message)?.exchange;
    if (!record?.group) return own;
    const { exchange } = withGroup(record, { ...record.group, cards: replaced(record.group.cards, own) });
    return { message, exchange, rolls: own.flatMap(({ rolls }) => rolls) };
  });
  return store.rewriteCards(whole);
}

/**
 * The group's card that a follow-up belongs on, if it befalls only whoever acted on the line that it comes of. So eight
 * who walk into a fire make one card, and not nine.
 */
export function groupOfFollowUp(index: MessageIndex, cause: string, exchange: Exchange): ExchangeMessage | undefined {
  const line = index.get(cause);
  const { actor, targets = [] } = subjectsOf(exchange.intent);
  const subjects = actor ? [actor, ...targets] : targets;
  const isTheirs = line?.isLine && subjects.length && subjects.every((each) => each === actorOf(line.exchange));
  const isAsPrivate = line?.exchange.intent.mode === exchange.intent.mode;
  return isTheirs && isAsPrivate && !exchange.step ? index.byMessage(line.message) : undefined;
}
