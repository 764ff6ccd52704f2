import { type Fight, type Fighter, type Text, text, type WorldReader } from "../../../engine";
import type { Area, AreaMap } from "./rules/map";

/** Which Area a combatant is in, or why they are in none. */
type AreaLocation =
  /** `tokenElsewhere`: they were placed here, but their token is not in this Area's Region yet. */
  | { state: "in"; area: Area; tokenElsewhere: boolean }
  /** `outside`: their token is in no Region that is tied to an Area. `several`: it is in more than one. */
  | { state: "unplaced" | "outside" | "several"; area?: undefined };

function tiedAreas(map: AreaMap, regions: readonly string[] | null): Area[] {
  return regions?.length ? map.areas.filter(({ region }) => region && regions.includes(region)) : [];
}

export const hasRegions = (map: AreaMap): boolean => map.areas.some(({ region }) => region);

export const tiedRegions = (map: AreaMap, { regions }: Fighter): string[] =>
  tiedAreas(map, regions).map(({ region }) => region);

/** Whether the token has entered or left a tied Region since its combatant was last placed. */
export function tokenHasMoved(map: AreaMap, { regions, system }: Fighter): boolean {
  if (!regions) return false;
  const [now, then] = [tiedAreas(map, regions), tiedAreas(map, system.place.regions)];
  return now.length !== then.length || now.some((area) => !then.includes(area));
}

export function tokenLocation(map: AreaMap, { regions }: Fighter): AreaLocation {
  const [only, another] = tiedAreas(map, regions);
  if (another) return { state: "several" };
  if (only) return { state: "in", area: only, tokenElsewhere: false };
  return { state: regions && hasRegions(map) ? "outside" : "unplaced" };
}

/** A combatant is in the Area where they were placed, unless their token has changed Region since. */
export function locationOf(map: AreaMap, fighter: Fighter): AreaLocation {
  const placed = map.areas.find(({ id }) => id === fighter.system.place.area);
  if (placed && !tokenHasMoved(map, fighter)) {
    const tokenElsewhere =
      Boolean(fighter.regions && placed.region) && !tiedAreas(map, fighter.regions).includes(placed);
    return { state: "in", area: placed, tokenElsewhere };
  }
  return tokenLocation(map, fighter);
}

export const areaIdOf = (map: AreaMap, fighter: Fighter): string | undefined => locationOf(map, fighter).area?.id;

export const fightersIn = (world: WorldReader, fight: Fight, area: string): Fighter[] =>
  world.fighters(fight).filter((fighter) => areaIdOf(fight.system.map, fighter) === area);

export function currentArea(world: WorldReader, character: { uuid: string }): Area | undefined {
  const inFight = world.fightOf(character);
  return inFight && locationOf(inFight.fight.system.map, inFight.fighter).area;
}

export function whyNotInArea(state: Exclude<AreaLocation["state"], "in">, actor: string): Text {
  return text(`PNP.Area.Nowhere.${state}`, { who: { who: actor } });
}

/** An Area's name as a player may read it. */
export const publicName = (area: Area): Text | string => (area.hidden ? text("PNP.Area.Unseen") : area.name);

export const NO_BLOCK = { link: "", from: "" } as const;
