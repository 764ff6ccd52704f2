import { boolean, group, integer, oneOf } from "../../../engine/fields";
import { MAX_DRAMA } from "../../common/character";
import { GENRES, POOL_RULINGS } from "../rules/rulings";
import { MAX_WOUNDS } from "./actor";

export const poolRulings = group({
  genre: oneOf(GENRES, POOL_RULINGS.genre),
  sides: integer(2, 100, POOL_RULINGS.sides),
  target: integer(1, 100, POOL_RULINGS.target),
  topCountsTwice: boolean(POOL_RULINGS.topCountsTwice),
  addAttribute: boolean(POOL_RULINGS.addAttribute),
  emptyPoolRollsOne: boolean(POOL_RULINGS.emptyPoolRollsOne),
  roundsStartAsClash: boolean(POOL_RULINGS.roundsStartAsClash),
  majorDrama: integer(0, MAX_DRAMA, POOL_RULINGS.majorDrama),
  mortalWound: integer(1, MAX_WOUNDS, POOL_RULINGS.mortalWound),
  restDays: integer(1, 365, POOL_RULINGS.restDays),
});
