import { checkArguments } from "../../../engine/input";
import { wholeNumber } from "../../../engine/refusal";
import { text } from "../../../engine/text";
import { bump, checkedBumps, contest } from "./ladder";

export interface CardAttack {
  attack: number;
  /** Null when the target does not pull. */
  defense?: number | null;
  attackBumps?: number;
  defenseBumps?: number;
}

/** C12: a hit must succeed and beat the defense. A miss has margin 0. */
export function resolveAttack(pulls: CardAttack): { hit: boolean; margin: number } {
  checkArguments(text("PNP.Term.Attack"), pulls);
  const { attack, defense = null, attackBumps, defenseBumps = 0 } = pulls;
  checkedBumps(defenseBumps);
  const { won, margin } = contest(bump(attack, attackBumps), defense === null ? null : bump(defense, defenseBumps));
  return { hit: won, margin };
}

export const WEIGHTS = ["light", "medium", "heavy"] as const;
export const WEAPON_HARM = { light: 1, medium: 2, heavy: 3 } as const;
export const ARMOR_WEIGHTS = ["none", "light", "heavy"] as const;
export const ARMOR_PROTECTION = { none: 0, light: 1, heavy: 2 } as const;

export const MAX_HARM_PART = 100;

export interface Blow {
  weapon: number;
  margin: number;
  armor?: number;
  /** How many times the damage is reduced. */
  reductions?: number;
}

/** C15: at least 1 harm, then halved for each reduction, rounding down. */
export function harm(hit: Blow): number {
  checkArguments(text("PNP.Term.Damage"), hit);
  const { weapon, margin, armor = 0, reductions = 0 } = hit;
  const count = (key: string, value: number) => wholeNumber(text(key), value, 0, MAX_HARM_PART);
  const full = count("PNP.Term.Weapon", weapon) + count("PNP.Term.Margin", margin) - count("PNP.Term.Armor", armor);
  return Math.floor(Math.max(1, full) / 2 ** count("PNP.Term.Reductions", reductions));
}
