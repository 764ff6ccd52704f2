import type { Action, Change, World } from "../engine";
import type { Exchange, Progress, Resolved } from "./exchange";
import type { ExchangeMessage, MessageIndex } from "./message-index";
import type { RandomSource } from "./run-exchange";

export type FindAction = (kind: string) => Action | undefined | Promise<Action | undefined>;

/** What the referee writes to. The message index is up to date when a call resolves. */
export interface Store extends RandomSource {
  readonly index: MessageIndex;
  /** A character who is in several fights is taken to be in `fight`. */
  world(fight?: string): World;
  /** Returns the message's id. With `author`, the card is that user's own; otherwise it is the referee's. */
  createCard(exchange: Exchange, progress: Progress, rolls: string[], author?: string): Promise<string>;
  updateCard(message: string, update: { exchange?: Exchange; progress: Progress; rolls?: string[] }): Promise<void>;
  /** Replaces the records of several finished cards in one write. */
  rewriteCards(cards: (Resolved & { message: string })[]): Promise<void>;
  deleteCard(message: string): Promise<void>;
  /** Changes to any characters, to one fight, or to any of one fight's combatants. `direction` is -1 for an undo. */
  write(changes: Change[], direction?: 1 | -1): Promise<void>;
  /** Updates whatever mirrors the data: status markers, the turn marker, whispered questions. */
  mirror(card: ExchangeMessage): Promise<void>;
  /** A card by a player, who could have edited it, may change only that player's character. */
  isAuthoredByPlayer(message: string): boolean;
}
