import { subjectsOf, valueAt } from "../engine";
import { EXCHANGE, hooks, writable } from "../foundry";
import { exchangeOn, exchangesOn, indexMessage, messageIndex, promptOn, unindexMessage } from "../foundry/live/chat";
import { BLANK_CONTENT, publicContent } from "../foundry/live/content";
import { LiveWorld } from "../foundry/live/world";
import { finishHalfDone, syncQuestions } from "../foundry/socket/referee";
import type { Exchange } from "../referee/exchange";
import { type ExchangeMessage, withLines } from "../referee/message-index";
import { exchangeFrom, unpackRecord } from "../referee/unpack";
import { wholeChanges } from "../referee/whole-changes";

const contentOf = (exchange: Exchange, whisper: unknown[]): string =>
  whisper.length ? BLANK_CONTENT : publicContent(exchange);

/** Keeps the message index up to date, and lets the apps draw our kinds of message for each viewer. */
export class SystemMessage extends foundry.documents.ChatMessage {
  static draw: ((message: ChatMessage, element: HTMLElement) => Promise<void>) | undefined;

  override async renderHTML(...args: Parameters<ChatMessage["renderHTML"]>): Promise<HTMLElement> {
    const element = await super.renderHTML(...args);
    await SystemMessage.draw?.(this, element);
    return element;
  }

  protected override async _preCreate(...args: Parameters<ChatMessage["_preCreate"]>): Promise<boolean | void> {
    if ((await super._preCreate(...args)) === false) return false;
    const exchange = exchangeOn(this);
    if (exchange) writable(this).updateSource({ content: contentOf(exchange, this.whisper) });
  }

  /** The content follows the record and the audience, whoever changes them. */
  protected override async _preUpdate(...args: Parameters<ChatMessage["_preUpdate"]>): Promise<boolean | void> {
    const [changed] = args;
    const [record, whisper] = [valueAt(changed, "system.record"), valueAt(changed, "whisper")];
    const exchange =
      typeof record === "string" ? exchangeFrom(unpackRecord(record)) : whisper ? exchangeOn(this) : undefined;
    if (exchange) changed.content = contentOf(exchange, Array.isArray(whisper) ? whisper : this.whisper);
    return super._preUpdate(...args);
  }

  protected override _onCreate(...args: Parameters<ChatMessage["_onCreate"]>): void {
    this.#reindex(() => super._onCreate(...args));
  }

  protected override _onUpdate(...args: Parameters<ChatMessage["_onUpdate"]>): void {
    this.#reindex(() => super._onUpdate(...args), messageIndex().byMessage(this.id ?? ""));
    // The questions of a card that is made private must still reach those who answer them.
    if ("whisper" in args[0]) for (const { intent } of exchangesOn(this)) syncQuestions(intent.id);
  }

  protected override _onDelete(...args: Parameters<ChatMessage["_onDelete"]>): void {
    unindexMessage(this);
    super._onDelete(...args);
    if (messageIndex().unfinished().length) finishHalfDone();
    // A prompt only mirrors an open question: it goes with its card, and comes back if it alone is deleted.
    for (const { intent, questions } of exchangesOn(this)) if (questions.length) syncQuestions(intent.id);
    syncQuestions(promptOn(this)?.exchange);
  }

  /** The message index comes first, since Foundry draws the message as soon as it hears of it. */
  #reindex(callSuper: () => void, before?: ExchangeMessage): void {
    indexMessage(this);
    callSuper();
    const card = messageIndex().byMessage(this.id ?? "");
    if (!card) return;
    if (card.progress !== "done") finishHalfDone();
    const earlier = new Map(before && withLines(before).map((each) => [each.exchange.intent.id, each]));
    for (const { exchange, progress } of withLines(card)) {
      const was = earlier.get(exchange.intent.id);
      // A correction of another card adds an entry to this one, if it changes what this one shows.
      const isSame = was?.progress === "done" && was.exchange.entries.length === exchange.entries.length;
      if (progress === "done" && !isSame && !exchange.group) this.#callHook(exchange);
    }
  }

  #callHook(exchange: Exchange): void {
    const { intent, state } = exchange;
    const summary = { id: intent.id, kind: intent.kind, state, ...subjectsOf(intent) };
    const changes = wholeChanges(exchange, new LiveWorld(), messageIndex());
    hooks.callAll(EXCHANGE, this, structuredClone({ ...summary, changes }));
  }
}
