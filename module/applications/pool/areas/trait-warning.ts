import { type Text, text } from "../../../engine";
import { findAttribute } from "../../../games/pool/traits";
import { isKnownSkill } from "../../known-skills";

/** A4: a test can name any skill, and whoever lacks it rolls it untrained. So a misspelt name must be pointed out. */
export function traitWarning(name: string | undefined): Text | undefined {
  if (!name || findAttribute(name) || isKnownSkill(name)) return undefined;
  return text("PNP.Map.UnknownTrait", { name });
}
