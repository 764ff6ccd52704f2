import type { CardCharacter } from "../engine/world";
import type { GamePlay } from "../game";
import { afterEdit } from "./after-edit";
import { markers } from "./markers";
import { gearCount, sortKey, turnsOf } from "./order";
import { isOut } from "./standing";

export const cardPlay: GamePlay<CardCharacter> = {
  game: "cards",
  markers,
  isOut,
  fullDrama: (system, { rulings }) => (system.rank === "named" ? rulings.cards.namedDrama : 0),
  joiningInitiative: gearCount,
  sortKey,
  active: (fight, stage) => turnsOf(fight, stage).active || undefined,
  afterEdit,
};
