import { areaOf } from "./rules/graph";
import { named, text } from "../../../engine/text";
import { GM_ONLY } from "../../../engine/lines";
import type { Play } from "../../../engine/action-context";
import type { PoolCharacter } from "../../../engine/world";
import type { Standpoint } from "./position";
import { areaIdOf, put } from "./location";

/** P10: an action that was held in a clash is lost if its character is no longer where they began it. */
export function isStillIn(play: Play, character: PoolCharacter, area: string): boolean {
  const stayed = play.once("stayed", () => {
    const place = play.placeOf(character);
    return Boolean(place && areaIdOf(place.fight.system.map, place.fighter) === area);
  });
  if (!stayed) play.outcome("plain", text("PNP.Pool.Lost.Title"), text("PNP.Area.Gone", { who: named(character) }));
  return stayed;
}

/** Brings a mover into an Area. */
export function arrive(play: Play, { character, fight, fighter }: Standpoint, to: string): void {
  const { name, hidden } = areaOf(fight.system.map, to);
  const secret = hidden ? GM_ONLY : undefined;
  const args = { who: named(character), area: name };
  put(play, fight, new Map([[fighter, to]]));
  if (hidden) play.note(text("PNP.Area.NowHidden", args), { secret });
}
