import type { MORALES, WITHDRAWALS } from "../character";

/** How one of our own tactics fights. Both games read it. */
export interface Temperament {
  /**
   * - `best`: whoever it pays most to attack, the fallen included.
   * - `first`: the first enemy in the fight who is up.
   * - `spread`: each enemy who is up gets a fair share of the side's attacks.
   * - `strongest`, `weakest`: by the health that they have left, among those who are up.
   */
  target: "best" | "first" | "spread" | "strongest" | "weakest";
  /** Whether they close in as their weapons need, keep out of melee if they can shoot, or stay where they are. */
  stance: "closes" | "keepsAway" | "holds";
  /**
   * - `none`: one attack a round with the first weapon, and nothing else.
   * - `basic`: the best weapon, and whatever ends a hindrance. Drama is spent only to stay in the fight.
   * - `all`: everything in the rules that pays.
   */
  skill: "none" | "basic" | "all";
  morale: Exclude<(typeof MORALES)[number], "usual">;
  /** How they leave the fight when their morale breaks. One who cannot get away surrenders. */
  givesUp: (typeof WITHDRAWALS)[number];
}

const FAIR: Temperament = { target: "spread", stance: "closes", skill: "basic", morale: "never", givesUp: "fled" };

/** By id. Each is named by `PNP.Tactic.<id>.Name`, and described by `PNP.Tactic.<id>.Hint`. */
export const TEMPERAMENTS = {
  fair: FAIR,
  brute: { ...FAIR, target: "strongest" },
  skirmisher: { ...FAIR, stance: "keepsAway", morale: "half" },
  guard: { ...FAIR, stance: "holds", morale: "most", givesUp: "surrendered" },
  coward: { ...FAIR, target: "weakest", stance: "keepsAway", morale: "quarter" },
  smart: { ...FAIR, target: "best", skill: "all" },
  plain: { ...FAIR, target: "first", skill: "none" },
} satisfies Record<string, Temperament>;
