import type { CardCharacter } from "../../engine/world";
import type { GamePlay } from "../common/game";
import { afterEdit } from "./after-edit";
import { markers } from "./markers";
import { gearCount, sortKey, turnsOf } from "./order";
import { frameOf, harmLimit, isOut } from "./status";

export const cardPlay: GamePlay<CardCharacter> = {
  game: "cards",
  markers,
  isOut,
  track(character, stage) {
    const frame = frameOf(character, stage) ?? "physical";
    return { key: `harm.${frame}`, value: character.system.harm[frame].value, limit: harmLimit(character, stage) };
  },
  fullDrama: (system, { rulings }) => (system.rank === "named" ? rulings.cards.namedDrama : 0),
  joiningInitiative: gearCount,
  sortKey,
  active: (fight, stage) => turnsOf(fight, stage).active || undefined,
  afterEdit,
};
