import { oneOf, string } from "../engine";
import { PROGRESS } from "../referee/exchange";

/**
 * `record` and `intent` are JSON. Foundry merges stored objects and splits their keys at dots, but a card must be
 * replaced whole, and its inputs are keyed by uuid.
 */
export const MESSAGE_FIELDS = {
  exchange: { record: string(), progress: oneOf(PROGRESS, "done") },
  /** An intent that waits for a GM to come online. */
  request: { intent: string() },
  /** A question from a private exchange, whispered to those who may answer it. */
  prompt: { exchange: string(), question: string() },
};
