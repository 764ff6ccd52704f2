import { checkArguments, checkedFlag } from "../../../engine/input";
import { wholeNumber } from "../../../engine/refusal";
import { text } from "../../../engine/text";
import { MAX_DICE, rollResult } from "./dice";

export interface Damage {
  successes: number;
  toughness: number;
  stunned?: boolean;
}

/** P14: whether the target is Stunned afterwards, and the new wounds, not yet capped at the Mortal Wound. */
export function damageResult(damage: Damage): { stunned: boolean; wounds: number } {
  checkArguments(text("PNP.Term.Damage"), damage);
  const { successes, toughness } = damage;
  const stunned = checkedFlag("stunned", damage.stunned);
  const difficulty = wholeNumber(text("PNP.Term.Toughness"), toughness, 0, MAX_DICE);
  const { success, advantage } = rollResult({ successes, difficulty });
  if (!success) return { stunned, wounds: 0 };
  return { stunned: true, wounds: advantage + (stunned ? 1 : 0) };
}
