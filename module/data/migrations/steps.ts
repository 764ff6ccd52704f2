import { combatToFormat2, recordToFormat2, textsToFormat2 } from "./format-2";
import type { Plain } from "./plain";

export type { Plain };

/**
 * How stored data changes from one format to the next. Each member changes what it is given, in place.
 * A `system` may be only a part: an unlinked token's differences, or one value that a card recorded. So a step
 * changes only the keys that it finds, and never fills in a default.
 */
export interface Step {
  Actor?(system: Plain): void;
  Item?(system: Plain, type: string): void;
  Combat?(system: Plain): void;
  Combatant?(system: Plain): void;
  JournalEntryPage?(system: Plain): void;
  /** The world's rulings, and the copy of them on each card. */
  rulings?(rulings: Plain): void;
  /** The `kind` and `args` of a request, and of every intent that a card holds or offers. */
  intent?(intent: Plain): void;
  /** Whatever else changes in a card's record. Its changes, rulings and intents have been done by then. */
  exchange?(record: Plain): void;
}

/** The first makes format 2 from format 1, and so on. A step that has been released is never changed. */
export const STEPS: readonly Step[] = [
  { Actor: textsToFormat2, Item: textsToFormat2, Combat: combatToFormat2, exchange: recordToFormat2 },
];
