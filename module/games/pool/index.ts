import type { GameDefinition } from "../common/game";
import { afterEdit } from "./after-edit";
import { hasRegions, locationOf, placeByToken } from "./areas/location";
import { markers } from "./markers";
import { isDone } from "./round-actions";
import { woundLimit } from "./rules/mortal";
import type { PoolCharacter } from "./schema/actor";
import { isOut, openSurvivalRoll } from "./status";

export const poolGame: GameDefinition<PoolCharacter> = {
  markers,
  afterEdit,
  isOut,
  isBeaten: (character, world) => isOut(character, world) && openSurvivalRoll(character, world)?.goal !== "keepGoing",
  track: ({ system }) => ({ key: "wounds", value: system.wounds.value }),
  trackLimit: ({ rank }, rulings) => woundLimit(rank, rulings.pool),
  stillToAct: (fight, world) => world.fighters(fight).flatMap((each) => (isDone(fight, each, world) ? [] : each.id)),
  startingValues: ({ rank }, rulings) => ({ drama: rank === "major" ? rulings.pool.majorDrama : 0 }),
  joiningValues: () => ({ initiative: null }),
  sortKey: ({ isPlayer, system }) => [isPlayer ? 0 : 1, system.seat],
  active: () => undefined,
  regions: {
    areUsed: ({ system }) => hasRegions(system.map),
    afterTokenMove(fight, fighter) {
      const place = placeByToken(fight.system.map, fighter);
      return place && { place };
    },
    areaToEnter(fight, fighter) {
      const here = locationOf(fight.system.map, fighter);
      return here.state === "in" && here.apart ? here.area : undefined;
    },
  },
};
