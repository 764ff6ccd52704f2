import { type ActionContext, type Fight, type Fighter, type Text, text, type TextArg } from "../../../engine";
import { areaOf } from "./rules/graph";
import type { Area, AreaMap } from "./rules/map";

/** Which Area a combatant is in, or why the map cannot say. */
export type AreaLocation =
  /** `apart`: they were put here, and their token is not in this Area's Region yet. */
  | { state: "in"; area: Area; apart: boolean }
  /** `outside` and `several` count the tied Regions that their token is in. */
  | { state: "unplaced" | "outside" | "several"; area?: undefined };

type Located = Pick<Fighter, "regions" | "system">;

function tiedAreas(map: AreaMap, regions: readonly string[] | null): Area[] {
  return regions?.length ? map.areas.filter(({ region }) => region && regions.includes(region)) : [];
}

export const hasRegions = (map: AreaMap): boolean => map.areas.some(({ region }) => region);

const tiedRegions = (map: AreaMap, { regions }: Located): string[] =>
  tiedAreas(map, regions).map(({ region }) => region);

/** Whether the token has entered or left a tied Region since its combatant was last put somewhere. */
function tokenHasMoved(map: AreaMap, { regions, system }: Located): boolean {
  if (!regions) return false;
  const [now, then] = [tiedAreas(map, regions), tiedAreas(map, system.place.regions)];
  return now.length !== then.length || now.some((area) => !then.includes(area));
}

/** Where their token alone says that they are. */
function byToken(map: AreaMap, { regions }: Located): AreaLocation {
  const [only, another] = tiedAreas(map, regions);
  if (another) return { state: "several" };
  if (only) return { state: "in", area: only, apart: false };
  return { state: regions && hasRegions(map) ? "outside" : "unplaced" };
}

/** The later of the two counts: being put in an Area, or the token's entering a Region. */
export function locationOf(map: AreaMap, fighter: Located): AreaLocation {
  const put = map.areas.find(({ id }) => id === fighter.system.place.area);
  if (put && !tokenHasMoved(map, fighter)) {
    const apart = Boolean(fighter.regions && put.region) && !tiedAreas(map, fighter.regions).includes(put);
    return { state: "in", area: put, apart };
  }
  return byToken(map, fighter);
}

/** The place to store for a combatant whose token, and not the map, last said where they are. */
export function placeByToken(map: AreaMap, fighter: Located): { area: string; regions: string[] } | undefined {
  const { area } = fighter.system.place;
  if (area && !tokenHasMoved(map, fighter)) return undefined;
  const now = areaIdOf(map, fighter) ?? "";
  return area || now ? { area: now, regions: now ? tiedRegions(map, fighter) : [] } : undefined;
}

export const areaIdOf = (map: AreaMap, fighter: Located): string | undefined => locationOf(map, fighter).area?.id;

export function whyNowhere(state: Exclude<AreaLocation["state"], "in">, actor: string): Text {
  return text(`PNP.Area.Nowhere.${state}`, { who: { who: actor } });
}

/** What anyone may be told that an Area is called. */
export const publicName = (area: Area): TextArg => (area.hidden ? text("PNP.Area.Unseen") : area.name);

export const NO_BLOCK = { link: "", from: "" } as const;

/** Puts each combatant in an Area. With a blank id they are where their token is, if anywhere. Whoever leaves an Area stops blocking. */
export function putInAreas(context: ActionContext, fight: Fight, places: ReadonlyMap<Fighter, string>): void {
  const { map } = fight.system;
  for (const [fighter, wanted] of places) {
    if (wanted) areaOf(map, wanted);
    const area = wanted || (byToken(map, fighter).area?.id ?? "");
    const regions = area ? tiedRegions(map, fighter) : [];
    const block = fighter.system.place.block.from === area ? {} : NO_BLOCK;
    context.change(fighter, { system: { place: { area, regions, block, past: { link: "" } } } });
  }
  endPartedGrapples(context, fight, places);
}

/** P16: a hold ends when the two are in different Areas. */
function endPartedGrapples(context: ActionContext, fight: Fight, moved: ReadonlyMap<Fighter, string>): void {
  const { map } = fight.system;
  const everyone = new Map(context.fighters(fight).map((fighter) => [fighter.actor, fighter]));
  for (const fighter of everyone.values()) {
    const held = context.find(fighter.actor, "pool");
    const holder = held && everyone.get(held.system.heldBy);
    if (!holder || !(moved.has(fighter) || moved.has(holder))) continue;
    const [here, there] = [areaIdOf(map, fighter), areaIdOf(map, holder)];
    if (!here || !there || here === there) continue;
    context.change(held, { system: { heldBy: "" } });
    context.note(text("PNP.Pool.Hold.Ends", { who: { who: held.uuid }, holder: { who: holder.actor } }));
  }
}
