import { boolean, group, integer, list, oneOf, type Stored, string } from "../engine/fields";
import { CARD_RULINGS, ORDERS } from "./cards/rules/rulings";
import { MAX_HARM } from "./cards/schema/actor";
import { MAX_DRAMA } from "./common/character";
import { GENRES, POOL_RULINGS } from "./pool/rules/rulings";
import { MAX_WOUNDS } from "./pool/schema/actor";

/** Every ruling that a world can change. The settings window is drawn from this. */
export const rulingFields = {
  pool: group({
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
  }),
  cards: group({
    order: oneOf(ORDERS, CARD_RULINGS.order),
    heavyCountsTwice: boolean(CARD_RULINGS.heavyCountsTwice),
    highlyCinematic: boolean(CARD_RULINGS.highlyCinematic),
    styles: boolean(CARD_RULINGS.styles),
    namedDrama: integer(0, MAX_DRAMA, CARD_RULINGS.namedDrama),
    harmLimit: integer(1, MAX_HARM, CARD_RULINGS.harmLimit),
    wideMargin: integer(1, 7, CARD_RULINGS.wideMargin),
  }),
  /** C1: the world's names for the results. Blank keeps ours. */
  ladder: group({
    fiasco: string(),
    disaster: string(),
    bad: string(),
    nearMiss: string(),
    fair: string(),
    good: string(),
    superb: string(),
    triumph: string(),
  }),
  /** C19: the keys of the complications that the GM has barred. */
  barred: list(string()),
};

export type Rulings = Stored<typeof rulingFields>;

/** How the table likes to play, as opposed to what the rules are. */
export interface Preferences {
  autoApply: boolean;
  autoEndTurn: boolean;
  showOdds: boolean;
}

export const PREFERENCES: Readonly<Preferences> = { autoApply: true, autoEndTurn: true, showOdds: true };
