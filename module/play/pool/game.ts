import type { PoolCharacter } from "../engine/world";
import type { GamePlay } from "../game";
import { isOut } from "./condition";
import { afterEdit, markers } from "./edits";

export const poolPlay: GamePlay<PoolCharacter> = {
  game: "pool",
  markers,
  afterEdit,
  isOut,
  fullDrama: (system, { rulings }) => (system.rank === "major" ? rulings.pool.majorDrama : 0),
  joiningInitiative: () => null,
  sortKey: ({ isPlayer, system }) => [isPlayer ? 0 : 1, system.seat],
  active: () => undefined,
};
