import { oneOf, string } from "../engine/fields";
import { versioned } from "./format";

/** How far the referee has got with a card's newest plan. */
export const PROGRESS = ["planned", "written", "done"] as const;
export type Progress = (typeof PROGRESS)[number];

/**
 * `record` and `intent` are JSON. Foundry merges stored objects and splits their keys at dots, but a card must be
 * replaced whole, and its inputs are keyed by uuid.
 */
export const MESSAGE_FIELDS = {
  exchange: { ...versioned, record: string(), progress: oneOf(PROGRESS, "done") },
  /** An intent that waits for a GM to come online. */
  request: { ...versioned, intent: string() },
  /** A question from a private exchange, whispered to those who may answer it. */
  prompt: { ...versioned, exchange: string(), question: string() },
};
