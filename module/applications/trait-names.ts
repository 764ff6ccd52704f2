// Attributes and skills, as this user reads and types them.
import { localize, translate } from "../foundry";
import { nameKey } from "../games";
import { TRAIT_LABELS, traitText } from "../games/common/trait-text";

export const shownTrait = (stored?: string | null): string => localize(traitText(stored ?? ""));

/** An attribute or a core skill that is typed in another language is stored by its English name. */
export function storedTrait(typed: string): string {
  const [id] = [...TRAIT_LABELS].find(([, label]) => nameKey(translate(label)) === nameKey(typed)) ?? [];
  return id && id !== nameKey(typed) ? id : typed;
}
