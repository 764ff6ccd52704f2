import type { Progress } from "../data/messages";
import type { Change } from "../engine/changes";
import type { Exchange } from "./exchange";
import type { Card, Ledger } from "./message-index";
import type { Luck } from "./resolve-action";
import type { World } from "../engine/world";

/** What the referee writes to. Each call is one round trip, and the ledger is up to date when it resolves. */
export interface Store extends Luck {
  readonly ledger: Ledger;
  /** A character who is in several fights is taken to be in `fight`. */
  world(fight?: string): World;
  /** Gives the message's id. With `author`, the card is that user's own; otherwise it is the referee's. */
  createCard(exchange: Exchange, progress: Progress, rolls: string[], author?: string): Promise<string>;
  updateCard(message: string, update: { exchange?: Exchange; progress: Progress; rolls?: string[] }): Promise<void>;
  deleteCard(message: string): Promise<void>;
  /** Changes to one character, one fight, or any of one fight's combatants. `direction` is -1 for an undo. */
  write(changes: Change[], direction?: 1 | -1): Promise<void>;
  /** Brings what only mirrors the data into line: status markers, the turn marker, whispered questions. */
  mirror(card: Card): Promise<void>;
  /** A card by a player, who could have edited it, may change only that player's character. */
  isPlayers(message: string): boolean;
}
