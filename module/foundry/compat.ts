import { isRecord, type Mode, MODES, valueAt } from "../engine";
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

/** Generation 14's types of change, each at the number of its mode in generation 13. */
const CHANGE_TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

/** An Active Effect's changes. Foundry applies them by priority, and those that are final after all the others. */
export function changesOf(effect: ActiveEffect) {
  const changes: unknown = isGeneration14() ? valueAt(effect.system, "changes") : effect.changes;
  return (Array.isArray(changes) ? changes : []).filter(isRecord).map(({ key, mode, type, value, priority, phase }) => {
    const name = String(isGeneration14() ? type : (CHANGE_TYPES[Number(mode)] ?? "custom"));
    // Generation 14 has filled in a missing priority.
    const order = Number(priority ?? (isGeneration14() ? 0 : Number(mode) * 10));
    return { key: typeof key === "string" ? key : "", type: name, value, priority: order, isFinal: phase === "final" };
  });
}

/** The data that gives a new Active Effect these changes. */
export function withEffectChanges(changes: { key: string; type: string; value: string }[]): Data {
  if (isGeneration14()) return { system: { changes } };
  return { changes: changes.map(({ type, ...change }) => ({ ...change, mode: CHANGE_TYPES.indexOf(type) })) };
}

/** The data that makes generation 14 show a new Active Effect's icon on tokens. Generation 13 shows temporary effects. */
export const alwaysShown = (): Data =>
  isGeneration14() ? { showIcon: valueAt(CONST, "ACTIVE_EFFECT_SHOW_ICON.ALWAYS") } : {};
