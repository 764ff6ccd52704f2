import { type Part, type Text, text, type WorldReader } from "../../../engine";
import type { PoolCharacter } from "../schema/actor";
import { currentArea, locationOf, publicName, whyNotInArea } from "./location";
import type { ActionKind, Area, AreaMap } from "./rules/map";
import { sightLine } from "./rules/sight";

/** How far apart two characters are on their fight's map. */
export type Distance =
  /** One of them is not on the map, so a typed difficulty is used. `why` is left out when there is no map. */
  | { known: false; why?: Text }
  | {
      known: true;
      sameArea: boolean;
      /** P12, A5: the Areas on the line of sight, both ends included, or null if the target cannot be seen. */
      range: number | null;
      /** Where the range came from, or why there is none. It names no hidden Area. */
      why: Text;
    };

export function distance(world: WorldReader, from: PoolCharacter, to: PoolCharacter): Distance {
  const own = world.fightOf(from);
  if (!own?.fight.system.map.areas.length) return { known: false };
  const other = world.fightOf(to);
  if (other?.fight.uuid !== own.fight.uuid) return { known: false, why: whyNotInArea("unplaced", to.uuid) };

  const { map } = own.fight.system;
  const [here, there] = [locationOf(map, own.fighter), locationOf(map, other.fighter)];
  if (here.state !== "in") return { known: false, why: whyNotInArea(here.state, from.uuid) };
  if (there.state !== "in") return { known: false, why: whyNotInArea(there.state, to.uuid) };
  const { range, why } = rangeBetween(map, here.area, there.area);
  // Naming the Areas would give away where a hidden character stands.
  const vague = text(range === null ? "PNP.Area.OutOfSight" : "PNP.Area.ByMap");
  return { known: true, sameArea: here.area === there.area, range, why: from.hidden || to.hidden ? vague : why };
}

/** P12, A5: the range between two Areas, and an explanation that names no hidden Area. */
export function rangeBetween(map: AreaMap, from: Area, to: Area): { range: number | null; why: Text } {
  if (from === to) return { range: 1, why: text("PNP.Area.BothIn", { area: publicName(from) }) };
  const sight = sightLine(map, from.id, to.id);
  if (sight.range === null)
    return { range: null, why: text(sight.whyNot, { from: publicName(from), to: publicName(to) }) };
  return { range: sight.range, why: text("PNP.Area.SightLine", { areas: sight.line.map(publicName) }) };
}

/** P6: a part of −1D for each complication of the character's Area that affects this kind of action. */
export function areaComplications(world: WorldReader, character: PoolCharacter, kind: ActionKind): Part[] {
  const area = currentArea(world, character);
  return area ? complicationsIn(area, character, kind) : [];
}

/** The same for an Area that they may not be in yet. */
export function complicationsIn(area: Area, character: PoolCharacter, kind: ActionKind): Part[] {
  const isSecret = area.hidden || character.hidden;
  const label = (name: string) =>
    isSecret ? text("PNP.Area.Surroundings") : text("PNP.Area.ComplicationIn", { name, area: area.name });
  return area.complications.filter((each) => each[kind]).map(({ name }) => ({ label: label(name), value: -1 }));
}
