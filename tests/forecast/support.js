import { snapshotOfFight } from "../../module/applications/forecast/fight-snapshot";
import { playFights } from "../../module/sim/play-fights";

/** The start of a forecast of a fight in a MemoryGame, after a trip to another thread. */
export const read = (game, fight) => structuredClone(snapshotOfFight(game.world(fight), game.index, fight));

export const entityIn = ({ entities }, uuid) => entities.find((entity) => entity.uuid === uuid);

export const play = async (start, fights = 5) =>
  (await playFights({ start, seed: 1, first: "either" }, { fights })).forecast();
