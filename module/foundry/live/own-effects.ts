// Tells the Active Effects that only show our data from everyone else's. A marker shows a status such as Stunned, and
// a mirror shows one of a character's effects (G2).
import { valueAt } from "../../engine";
import { GAMES } from "../../games";
import { GAME_IDS } from "../../games/common/character";
import type { Effect } from "../../games/common/effect-fields";
import { changesOf } from "../compat";
import { icon, SYSTEM_ID } from "../system";

/** The markers of both games. */
export const MARKERS = GAME_IDS.flatMap((game) => GAMES[game].markers.map(({ id, icon }) => ({ id, icon })));

/** With a fixed id, a token cannot both inherit a marker and have its own, nor store a record of each one removed. */
export const markerId = (status: string): string => `pnp${status}`.padEnd(16, "0").slice(0, 16);

/** The status that an effect is the marker of. One with another id must have that status alone, its icon, and no changes. */
export function markerOf(effect: ActiveEffect): string | undefined {
  const isPlain = (name: string) =>
    effect.statuses.size === 1 && effect.img === icon(name) && !changesOf(effect).length;
  return MARKERS.find(({ id, icon }) => effect.statuses.has(id) && (effect.id === markerId(id) || isPlain(icon)))?.id;
}

/** On a mirror, this flag holds the id of the effect that it shows. */
export const MIRROR_FLAG = `flags.${SYSTEM_ID}.effect`;

export const isMirror = (effect: ActiveEffect): boolean => valueAt(effect._source, MIRROR_FLAG) !== undefined;

/** A mirror's id is fixed as a marker's is. It is the FNV-1a hash of all that the mirror shows. */
export function mirrorId({ id, name, img }: Effect): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(`${id} ${name} ${img}`))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return `pnp${hash.toString(36).padStart(13, "0")}`;
}

/** The option that marks our own writes to markers and mirrors. */
export const MIRRORING = "mirroring";
