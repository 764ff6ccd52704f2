import { attack } from "./attack";
import { seize } from "./clash";
import { breakFree, grapple } from "./grapple";
import { heal } from "./healing";
import { maneuver } from "./maneuver";
import { recover } from "./recovery";
import { oppose, roll } from "./rolls";

export const ROLLS = { attack, grapple, maneuver, roll, oppose, recover, breakFree, heal, seize };
export type RollName = keyof typeof ROLLS;
