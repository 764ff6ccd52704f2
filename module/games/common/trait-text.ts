// An attribute or a core skill is stored by its English name, and each viewer reads it in their own language.
import { normalizeTyped, text, type TextArg } from "../../engine";

/** The key of each one's label, by its English name. */
export const TRAIT_LABELS = new Map([
  ...["might", "finesse", "will", "cunning"].map((id) => [id, `PNP.Choice.attribute.${id}`] as const),
  ...["fighting", "shooting", "athletics", "healing"].map((id) => [id, `PNP.Choice.countsAs.${id}`] as const),
]);

/** The name of an attribute or of any skill. */
export function traitText(stored: string): TextArg {
  const key = TRAIT_LABELS.get(normalizeTyped(stored).toLowerCase());
  return key ? text(key) : stored;
}
