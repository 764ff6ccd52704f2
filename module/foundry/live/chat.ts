import { upgradedRecord } from "../../data/migrations/records";
import { STEPS } from "../../data/migrations/steps";
import { storedAs } from "../../data/model";
import { ExchangeData, PromptData, RequestData } from "../../data/models";
import { type Intent, intentSchema, parseJson, subjectsOf, valueAt } from "../../engine";
import { type Exchange, exchangesIn, isSelfContained } from "../../referee/exchange";
import { MessageIndex } from "../../referee/message-index";
import { exchangeFrom } from "../../referee/unpack";
import { actorAt } from "../documents";

const parsed = new WeakMap<object, { record: string; exchange: Exchange | undefined }>();
const messages = new WeakMap<Exchange, ChatMessage>();

export const rollsOf = (message: ChatMessage): string[] => message._source.rolls.map(String);

/** Until a GM has updated the world, a card of an older format is updated as it is read. */
function readRecord(message: ChatMessage, json: string): Exchange | undefined {
  const record = upgradedRecord({ record: json, format: valueAt(message._source, "system.format") }, STEPS);
  return exchangeFrom(record, rollsOf(message));
}

/** The exchange on a message, whoever wrote it. Only those in the message index can be trusted. */
export function exchangeOn(message: ChatMessage): Exchange | undefined {
  const record = storedAs(ExchangeData, message)?.record;
  if (record === undefined) return undefined;
  let known = parsed.get(message);
  if (known?.record !== record) {
    known = { record, exchange: readRecord(message, record) };
    parsed.set(message, known);
    for (const each of known.exchange ? [known.exchange, ...exchangesIn(known.exchange)] : [])
      messages.set(each, message);
  }
  return known.exchange;
}

/** The exchanges that a message shows: its own, or each line of a group's card. */
export function exchangesOn(message: ChatMessage): Exchange[] {
  const record = exchangeOn(message);
  return record ? exchangesIn(record) : [];
}

/** The exchange that a call of our `exchange` hook is about. */
export const exchangeIn = ({ id }: { id: string }): Exchange | undefined => messageIndex().get(id)?.exchange;

/** The message that an exchange was read from. */
export const messageOf = (exchange: Exchange): ChatMessage | undefined => messages.get(exchange);

/** The record of the whole message that an exchange is on. Only for a line of a group's card is that another. */
export function recordOf(exchange: Exchange): Exchange {
  const message = messageOf(exchange);
  return (message && exchangeOn(message)) ?? exchange;
}

export const isPublic = (exchange: Exchange): boolean => messageOf(exchange)?.whisper.length === 0;

export function requestOn(message: ChatMessage): Intent | undefined {
  const request = storedAs(RequestData, message);
  return request && parseJson(intentSchema, request.intent);
}

export function promptOn(message: ChatMessage): { exchange: string; question: string } | undefined {
  return message.author?.isGM ? storedAs(PromptData, message) : undefined;
}

/** An author can edit their message, so a player's card is trusted only for what that player could do by hand. */
function isTrusted({ author, id }: ChatMessage, exchange: Exchange): boolean {
  if (!author) return false;
  if (author.isGM) return true;
  const { sender, intent, entries } = exchange;
  const actor = actorAt(subjectsOf(intent).actor ?? "");
  const mayChange = actor
    ? actor.testUserPermission(author, "OWNER")
    : entries.every(({ changes }) => changes.every(({ uuid }) => /(^|\.)Actor\.\w+$/.test(uuid)));
  const cards = entries.flatMap((entry) => messageIndex().withIntent(entry.id));
  return sender === author.id && isSelfContained(exchange) && mayChange && cards.every((card) => card.message === id);
}

let index: MessageIndex | undefined;
const prompts = new Set<ChatMessage>();
/** Cards that are left out of the index. One that duplicates a stale card is indexed once that card is deleted. */
const untrusted = new Set<ChatMessage>();

/** The index of this world's cards. The log is read once, when it is first needed, and GMs' cards are read first. */
export function messageIndex(): MessageIndex {
  if (index) return index;
  index = new MessageIndex();
  const log = game.messages?.contents ?? [];
  for (const byGM of [true, false]) {
    for (const message of log) if (Boolean(message.author?.isGM) === byGM) indexMessage(message);
  }
  return index;
}

export function indexMessage(message: ChatMessage): void {
  const exchange = exchangeOn(message);
  const progress = storedAs(ExchangeData, message)?.progress;
  if (!message.id) return;
  if (promptOn(message)) prompts.add(message);
  if (exchange && progress && isTrusted(message, exchange)) {
    messageIndex().put({ message: message.id, exchange, progress });
    untrusted.delete(message);
  } else {
    if (exchange) untrusted.add(message);
    messageIndex().remove(message.id);
  }
}

export function unindexMessage(message: ChatMessage): void {
  prompts.delete(message);
  untrusted.delete(message);
  messageIndex().remove(message.id ?? "");
  const id = exchangeOn(message)?.intent.id;
  for (const other of [...untrusted]) if (exchangeOn(other)?.intent.id === id) indexMessage(other);
}

/** The cards that were never carried out, and whose intent is on another card. */
export function plannedCopies(): ChatMessage[] {
  const index = messageIndex();
  return [...untrusted].filter(
    (message) =>
      storedAs(ExchangeData, message)?.progress === "planned" && index.get(exchangeOn(message)?.intent.id ?? ""),
  );
}

/** The whispered questions of an exchange. */
export function promptsOf(exchange: string): ChatMessage[] {
  return [...prompts].filter((message) => promptOn(message)?.exchange === exchange);
}
