// What becomes of a token that has been moved into or out of a tied Region.
import * as v from "valibot";
import { type Amendment, type Fight, type Fighter, ref } from "../../../engine";
import { areaIdOf, tiedRegions, tokenHasMoved } from "./location";
import { hasContents } from "./rules/contents";
import type { AreaMap } from "./rules/map";

/** The action is loaded on demand, so only its kind and arguments are here. A blank Area is none. */
export const FOLLOW_TOKENS = {
  kind: "map.followTokens",
  args: v.object({ fight: ref, places: v.array(v.object({ fighter: ref, area: ref })) }),
};

/** The place to store after a combatant's token has moved, or undefined if the stored one still applies. */
export function placeAfterTokenMove(map: AreaMap, fighter: Fighter): { area: string; regions: string[] } | undefined {
  const area = areaIdOf(map, fighter) ?? "";
  const isStored = !tokenHasMoved(map, fighter) && (fighter.system.place.area || !area);
  return isStored ? undefined : { area, regions: tiedRegions(map, fighter) };
}

/**
 * A7: whether a token's move takes a card, because it is into or out of an Area that carries something. A token that
 * only follows a card, or its undo, comes to the Area that is stored already.
 */
export function needsCard({ round, system: { map } }: Fight, fighter: Fighter): boolean {
  const ends = [fighter.system.place.area, areaIdOf(map, fighter) ?? ""];
  if (!round || ends[0] === ends[1] || !tokenHasMoved(map, fighter)) return false;
  return map.areas.some((area) => ends.includes(area.id) && hasContents(area));
}

export function cardForTokenMoves(fight: Fight, fighters: Fighter[]): Amendment {
  const places = fighters.map((fighter) => ({ fighter: fighter.id, area: areaIdOf(fight.system.map, fighter) ?? "" }));
  return { kind: FOLLOW_TOKENS.kind, args: { fight: fight.uuid, places } };
}
