import { type Mode, MODES } from "../engine";
import type { Data } from "./documents";

const isGeneration14 = (): boolean => (game.release?.generation ?? 0) >= 14;

/** The privacy mode that this user has picked in chat. Any other mode, such as in-character, is public. */
export function chatMode(): Mode {
  const key = isGeneration14() ? "messageMode" : "rollMode";
  // The types know only generation 13's name for the setting.
  const chosen = String(game.settings?.get("core", key as "rollMode"));
  // Generation 13's "gmroll" is generation 14's "gm", and so on.
  return MODES.find((mode) => chosen === mode || chosen === `${mode}roll`) ?? "public";
}

/** Whether one request can write to documents that have different parents. */
export const hasModifyBatch = isGeneration14;

/** Sends several operations as one request. If any of them is refused, none is made. */
export function modifyBatch(operations: Data[]): Promise<unknown> {
  // The types know only generation 13, which lacks the function.
  const documents = foundry.documents as unknown as { modifyBatch(operations: Data[]): Promise<unknown> };
  return documents.modifyBatch(operations);
}
