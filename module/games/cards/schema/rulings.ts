import { keyBy, mapValues } from "es-toolkit";
import { boolean, group, integer, oneOf, string } from "../../../engine/fields";
import { MAX_DRAMA } from "../../common/character";
import { LADDER } from "../rules/ladder";
import { ORDERS } from "../rules/rulings";
import { MAX_HARM } from "./actor";

export const cardRulings = group({
  order: oneOf(ORDERS, "count"),
  heavyCountsTwice: boolean(),
  highlyCinematic: boolean(),
  styles: boolean(true),
  sweepStops: boolean(true),
  namedDrama: integer(0, MAX_DRAMA, 3),
  harmLimit: integer(1, MAX_HARM, 6),
  wideMargin: integer(1, 7, 2),
});

const resultsById = keyBy(LADDER, ({ id }) => id);

/** C1: the world's names for the results. A blank one keeps the default. */
export const ladderNames = group(mapValues(resultsById, () => string()));
