import { boolean, group, integer, oneOf, string } from "../../../engine/fields";
import { MAX_DRAMA } from "../../common/character";
import { CARD_RULINGS, ORDERS } from "../rules/rulings";
import { MAX_HARM } from "./actor";

export const cardRulings = group({
  order: oneOf(ORDERS, CARD_RULINGS.order),
  heavyCountsTwice: boolean(CARD_RULINGS.heavyCountsTwice),
  highlyCinematic: boolean(CARD_RULINGS.highlyCinematic),
  styles: boolean(CARD_RULINGS.styles),
  namedDrama: integer(0, MAX_DRAMA, CARD_RULINGS.namedDrama),
  harmLimit: integer(1, MAX_HARM, CARD_RULINGS.harmLimit),
  wideMargin: integer(1, 7, CARD_RULINGS.wideMargin),
});

/** C1: the world's names for the results. Blank keeps ours. */
export const ladderNames = group({
  fiasco: string(),
  disaster: string(),
  bad: string(),
  nearMiss: string(),
  fair: string(),
  good: string(),
  superb: string(),
  triumph: string(),
});
