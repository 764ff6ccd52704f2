import type { GameDefinition } from "../common/game";
import { hasWithdrawn, withdrawalMarkers } from "../common/withdrawal";
import { hasRegions, locationOf } from "./areas/location";
import { cardForTokenMoves, needsCard, placeAfterTokenMove } from "./areas/token-moves";
import { openBlows } from "./late-clash-offer";
import { afterEdit, keptDead, markers, startingValues } from "./manual-edits";
import { isStillOffered } from "./offers";
import { stillToRoll } from "./round-actions";
import type { PoolCharacter } from "./schema/actor";
import { isOut, openSurvivalRoll, woundLimit } from "./status";

export const poolGame: GameDefinition<PoolCharacter> = {
  markers: [...markers, ...withdrawalMarkers],
  afterEdit,
  afterNewRulings: keptDead,
  isOut,
  isBeaten: (character, world) =>
    hasWithdrawn(character) || (isOut(character, world) && openSurvivalRoll(character, world)?.goal !== "keepGoing"),
  track: ({ system }) => ({ key: "wounds", value: system.wounds.value }),
  trackLimit: woundLimit,
  stillToAct: (fight, world) => stillToRoll(world, fight).map(({ id }) => id),
  startingValues,
  joiningValues: () => ({ initiative: null }),
  sortKey: ({ isPlayer, system }) => [isPlayer ? 0 : 1, system.seat],
  active: () => undefined,
  isStillOffered,
  mayBeTakenBack: openBlows,
  regions: {
    areUsed: ({ system }) => hasRegions(system.map),
    afterTokenMove(fight, fighter) {
      const place = placeAfterTokenMove(fight.system.map, fighter);
      return place && { place };
    },
    needsCard,
    cardFor: cardForTokenMoves,
    areaToEnter(fight, fighter) {
      const here = locationOf(fight.system.map, fighter);
      return here.state === "in" && here.tokenElsewhere ? here.area : undefined;
    },
  },
};
