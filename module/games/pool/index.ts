import { woundLimit } from "./rules/mortal";
import type { PoolCharacter } from "../../engine/world";
import type { GamePlay } from "../common/game";
import { isOut } from "./status";
import { afterEdit, markers } from "./edits";
import { isDone } from "./round-actions";

export const poolPlay: GamePlay<PoolCharacter> = {
  game: "pool",
  markers,
  afterEdit,
  isOut,
  track: ({ system }, { rulings }) => ({
    key: "wounds",
    value: system.wounds.value,
    limit: woundLimit(system.rank, rulings.pool),
  }),
  stillToAct: (fight, stage) => stage.fighters(fight).flatMap((each) => (isDone(fight, each, stage) ? [] : each.id)),
  fullDrama: (system, { rulings }) => (system.rank === "major" ? rulings.pool.majorDrama : 0),
  joiningInitiative: () => null,
  sortKey: ({ isPlayer, system }) => [isPlayer ? 0 : 1, system.seat],
  active: () => undefined,
};
