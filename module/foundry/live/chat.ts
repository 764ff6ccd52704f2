import { ExchangeData, PromptData, RequestData } from "../../data/models";
import { type Intent, intentSchema, parseJson, subjectsOf } from "../../engine";
import { isSelfContained } from "../../referee/action-processor";
import { type Exchange, exchangeSchema } from "../../referee/exchange";
import { MessageIndex } from "../../referee/message-index";
import { actorAt } from "../documents";

const parsed = new WeakMap<object, { record: string; exchange: Exchange | undefined }>();

const messages = new WeakMap<Exchange, ChatMessage>();

/** The exchange on a message, whoever wrote it. Only those in the message index can be trusted. */
export function exchangeOn(message: ChatMessage): Exchange | undefined {
  const system: unknown = message.system;
  if (!(system instanceof ExchangeData)) return undefined;
  const { record } = system.stored;
  let known = parsed.get(message);
  if (known?.record !== record) {
    known = { record, exchange: parseJson(exchangeSchema, record) };
    parsed.set(message, known);
    if (known.exchange) messages.set(known.exchange, message);
  }
  return known.exchange;
}

/** The message that an exchange was read from. */
export const messageOf = (exchange: Exchange): ChatMessage | undefined => messages.get(exchange);

export const isPublic = (exchange: Exchange): boolean => messageOf(exchange)?.whisper.length === 0;

export function requestOn(message: ChatMessage): Intent | undefined {
  const system: unknown = message.system;
  return system instanceof RequestData ? parseJson(intentSchema, system.stored.intent) : undefined;
}

export function promptOn(message: ChatMessage): { exchange: string; question: string } | undefined {
  const system: unknown = message.system;
  return system instanceof PromptData && message.author?.isGM ? system.stored : undefined;
}

/** An author can edit their message, so a player's card counts only for what that player could do by hand. */
function isTrusted({ author, id }: ChatMessage, exchange: Exchange, ledger: MessageIndex): boolean {
  if (!author) return false;
  if (author.isGM) return true;
  const actor = actorAt(subjectsOf(exchange.intent).actor ?? "");
  return (
    exchange.sender === author.id &&
    isSelfContained(exchange) &&
    (actor
      ? actor.testUserPermission(author, "OWNER")
      : exchange.entries.every(({ changes }) => changes.every(isOfActor))) &&
    exchange.entries.every((entry) => ledger.counting(entry.id).every((card) => card.message === id))
  );
}

const isOfActor = ({ uuid }: { uuid: string }): boolean => /(^|\.)Actor\.\w+$/.test(uuid);

let index: MessageIndex | undefined;
const prompts = new Set<ChatMessage>();
/** Cards that are kept out of the message index. One may be the twin of a void card, and counts once that is deleted. */
const untrusted = new Set<ChatMessage>();

/** The message index of this world's cards. The log is read once, when it is first needed. */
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
  const system: unknown = message.system;
  const exchange = exchangeOn(message);
  if (!message.id) return;
  if (promptOn(message)) prompts.add(message);
  if (exchange && system instanceof ExchangeData && isTrusted(message, exchange, messageIndex())) {
    messageIndex().put({ message: message.id, exchange, progress: system.stored.progress });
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
  for (const twin of [...untrusted]) if (exchangeOn(twin)?.intent.id === id) indexMessage(twin);
}

/** The whispered questions of an exchange. */
export function promptsOf(exchange: string): ChatMessage[] {
  return [...prompts].filter((message) => promptOn(message)?.exchange === exchange);
}
