import { type Text, text } from "../../../engine";
import { ATTRIBUTES } from "../../../games/pool/rules/dice";
import { nameKey } from "../../../games/pool/skill-names";
import { isKnownSkill } from "../../known-skills";

/** A4: a test can name any skill, and whoever lacks it rolls it untrained. So a misspelt name must be pointed out. */
export function traitWarning(name: string | undefined): Text | undefined {
  if (!name || ATTRIBUTES.some((each) => each === nameKey(name)) || isKnownSkill(name)) return undefined;
  return text("PNP.Map.UnknownTrait", { name });
}
