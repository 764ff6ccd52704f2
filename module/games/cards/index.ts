import type { CardCharacter } from "../../engine/world";
import type { GameDefinition } from "../common/game";
import { afterEdit } from "./after-edit";
import { markers } from "./markers";
import { gearCount, sortKey, turnsOf } from "./order";
import { frameOf, harmLimit, isOut } from "./status";

export const cardGame: GameDefinition<CardCharacter> = {
  game: "cards",
  markers,
  isOut,
  track(character, world) {
    const frame = frameOf(character, world) ?? "physical";
    return { key: `harm.${frame}`, value: character.system.harm[frame].value, limit: harmLimit(character, world) };
  },
  fullDrama: (system, { rulings }) => (system.rank === "named" ? rulings.cards.namedDrama : 0),
  joiningInitiative: gearCount,
  sortKey,
  active: (fight, world) => turnsOf(fight, world).active || undefined,
  afterEdit,
};
