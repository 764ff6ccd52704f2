import type { Character, Rulings } from "../../engine/entities";
import { sumOf } from "../../engine/lines";
import { countFromGear } from "../cards/order";
import { defenseParts, toughnessParts } from "../pool/traits";

/** The ids of the words for what a character's ratings and items come to. */
export const TOTALS = ["defense", "toughness", "count"] as const;
export type Totals = Partial<Record<(typeof TOTALS)[number], number>>;

/** P11, P14, C7 */
export function totalsOf(character: Character, rulings: Rulings): Totals {
  if (character.game === "cards") return { count: countFromGear(character, rulings, "physical") };
  return {
    defense: Math.max(0, sumOf(defenseParts(character))),
    toughness: Math.max(0, sumOf(toughnessParts(character))),
  };
}
