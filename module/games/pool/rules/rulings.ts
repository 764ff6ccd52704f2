import type { Die } from "../../../engine/dice-and-cards";

export const GENRES = ["gritty", "cinematic", "epic"] as const;

/** The dice-pool rulings that a world can change. */
export interface PoolRulings extends Die {
  majorDrama: number;
  /** A skill roll adds its attribute; otherwise it is the skill alone. */
  addAttribute: boolean;
  emptyPoolRollsOne: boolean;
  roundsStartAsClash: boolean;
  mortalWound: number;
  restDays: number;
  genre: (typeof GENRES)[number];
}

export const POOL_RULINGS: Readonly<PoolRulings> = {
  sides: 6,
  target: 4,
  topCountsTwice: true,
  majorDrama: 3,
  addAttribute: true,
  emptyPoolRollsOne: false,
  roundsStartAsClash: false,
  mortalWound: 4,
  restDays: 7,
  genre: "cinematic",
};
