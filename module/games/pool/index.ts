import type { PoolCharacter } from "../../engine/world";
import type { GameDefinition } from "../common/game";
import { afterEdit, markers } from "./edits";
import { isDone } from "./round-actions";
import { woundLimit } from "./rules/mortal";
import { isOut } from "./status";

export const poolGame: GameDefinition<PoolCharacter> = {
  game: "pool",
  markers,
  afterEdit,
  isOut,
  track: ({ system }, { rulings }) => ({
    key: "wounds",
    value: system.wounds.value,
    limit: woundLimit(system.rank, rulings.pool),
  }),
  stillToAct: (fight, world) => world.fighters(fight).flatMap((each) => (isDone(fight, each, world) ? [] : each.id)),
  fullDrama: (system, { rulings }) => (system.rank === "major" ? rulings.pool.majorDrama : 0),
  joiningInitiative: () => null,
  sortKey: ({ isPlayer, system }) => [isPlayer ? 0 : 1, system.seat],
  active: () => undefined,
};
