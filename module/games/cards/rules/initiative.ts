import { checkArguments, checkedFlag } from "../../../engine/input";
import { wholeNumber } from "../../../engine/refusal";
import { text } from "../../../engine/text";
import { checkedResult } from "./ladder";
import type { CardRulings } from "./rulings";

export interface Readiness {
  lightWeapon?: boolean;
  speedAbilities?: number;
  heavyArmor?: boolean;
  heavyWeapon?: boolean;
  surprise?: boolean;
  /** C8: the Physical result of the initiative pull. */
  pull?: number | null;
}

/** C7, C8: a character's initiative count. */
export function initiative(readiness: Readiness = {}, settings: Partial<CardRulings> = {}): number {
  checkArguments(text("PNP.Term.Initiative"), readiness);
  checkArguments(text("PNP.Term.Settings"), settings);
  const { speedAbilities = 0, pull = null } = readiness;
  const has = (name: keyof Readiness) => Number(checkedFlag(name, readiness[name]));
  const heavy = has("heavyArmor") + has("heavyWeapon");
  const twice = checkedFlag("heavyCountsTwice", settings.heavyCountsTwice);
  const penalty = twice ? heavy : Math.min(heavy, 1);
  const speed = wholeNumber(text("PNP.Term.SpeedAbilities"), speedAbilities, 0, 100);
  return 1 + has("lightWeapon") + speed - penalty + 2 * has("surprise") + (pull === null ? 0 : checkedResult(pull));
}

/** How far a count moves when one of its terms changes, such as surprise or the pull. */
export const countChange = (from: Readiness, to: Readiness): number => initiative(to) - initiative(from);
