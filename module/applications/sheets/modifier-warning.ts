import { type Character, type ItemState, type Text, text } from "../../engine";
import { coreNamed, findSkill, nameKey } from "../../games";
import type { Modifier } from "../../games/common/items";
import { isKnownSkill } from "../known-skills";

/** Why a modifier may count for nothing: it names no skill, or one that its owner, or with none the whole table, lacks. */
export function modifierWarning({ target, skill }: Modifier, item: ItemState, owner?: Character): Text | undefined {
  if (target !== "skill" || coreNamed(skill) || owner?.game === "cards") return undefined;
  // A weapon's modifier with no skill counts on all of its attacks.
  if (!nameKey(skill)) return item.type === "weapon" ? undefined : text("PNP.Item.NoSkill");
  if (owner && findSkill(owner, skill)) return undefined;
  if (!isKnownSkill(skill)) return text("PNP.Item.UnknownSkill", { skill });
  return owner && text("PNP.Item.UntrainedSkill", { skill });
}
