// The sample fights as encounters, and what they are meant to be like.
import { stableId } from "../packs/ids.mjs";
import { actors, maps } from "./library.mjs";

/** @import { Game } from "../bench/figures.mjs" */

/** @typedef {{ cast: { id: string, side: string, copies?: number, area?: string }[], map?: string }} Sample */

/** With Smart heroes. The villain is the first foe of the cast. */
export const SAMPLE_TARGETS = { heroesWin: { from: 0.75, to: 0.9 }, rounds: { from: 3, to: 6 }, outBeforeActing: 0.05 };

/** @type {(entries: object, id: string) => string} */
const keyWithId = (entries, id) => Object.keys(entries).find((key) => stableId(key) === id) ?? id;

/**
 * @param {Game} game
 * @param {Sample} sample As in module/applications/samples/fights.ts.
 */
export function sampleEncounter(game, { cast, map }) {
  return {
    game,
    map: map && keyWithId(maps, map),
    cast: cast.map(({ id, side, copies, area }) => ({ actor: keyWithId(actors, id), side, copies, area })),
  };
}
