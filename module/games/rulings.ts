import { CARD_RULINGS, ORDERS } from "./cards/rules/rulings";
import { GENRES, POOL_RULINGS } from "./pool/rules/rulings";
import { MAX_HARM } from "./cards/schema/actor";
import { MAX_DRAMA } from "./common/character";
import { flag, group, list, oneOf, type Stored, whole, words } from "../engine/fields";
import { MAX_WOUNDS } from "./pool/schema/actor";

/** Every ruling that a world can change. The settings window is drawn from this. */
export const rulingFields = {
  pool: group({
    genre: oneOf(GENRES, POOL_RULINGS.genre),
    sides: whole(2, 100, POOL_RULINGS.sides),
    target: whole(1, 100, POOL_RULINGS.target),
    topCountsTwice: flag(POOL_RULINGS.topCountsTwice),
    addAttribute: flag(POOL_RULINGS.addAttribute),
    emptyPoolRollsOne: flag(POOL_RULINGS.emptyPoolRollsOne),
    roundsStartAsClash: flag(POOL_RULINGS.roundsStartAsClash),
    majorDrama: whole(0, MAX_DRAMA, POOL_RULINGS.majorDrama),
    mortalWound: whole(1, MAX_WOUNDS, POOL_RULINGS.mortalWound),
    restDays: whole(1, 365, POOL_RULINGS.restDays),
  }),
  cards: group({
    order: oneOf(ORDERS, CARD_RULINGS.order),
    heavyCountsTwice: flag(CARD_RULINGS.heavyCountsTwice),
    highlyCinematic: flag(CARD_RULINGS.highlyCinematic),
    styles: flag(CARD_RULINGS.styles),
    namedDrama: whole(0, MAX_DRAMA, CARD_RULINGS.namedDrama),
    harmLimit: whole(1, MAX_HARM, CARD_RULINGS.harmLimit),
    wideMargin: whole(1, 7, CARD_RULINGS.wideMargin),
  }),
  /** C1: the world's names for the results. Blank keeps ours. */
  ladder: group({
    fiasco: words(),
    disaster: words(),
    bad: words(),
    nearMiss: words(),
    fair: words(),
    good: words(),
    superb: words(),
    triumph: words(),
  }),
  /** C19: the keys of the complications that the GM has barred. */
  barred: list(words()),
};

export type Rulings = Stored<typeof rulingFields>;

/** How the table likes to play, as opposed to what the rules are. */
export interface Preferences {
  autoApply: boolean;
  autoEndTurn: boolean;
  showOdds: boolean;
}

export const PREFERENCES: Readonly<Preferences> = { autoApply: true, autoEndTurn: true, showOdds: true };
