import type { Stored } from "../../../engine/fields";
import {
  boolean,
  counter,
  group,
  groupOrNull,
  integer,
  integerOrNull,
  list,
  longList,
  mutable,
  string,
} from "../../../engine/fields";
import { MAX_COST, MAX_VISIBILITY } from "../areas/rules/check";
import { contentsFields } from "../areas/rules/contents";
import { MAX_AREAS, MAX_LINKS } from "../areas/rules/map";

/** How far from the map's middle an Area can be drawn. */
export const MAX_COORDINATE = 1_000_000;

/** P6 */
export const complications = list(group({ name: string(), melee: boolean(), ranged: boolean(), movement: boolean() }), {
  max: 50,
});

const test = groupOrNull({ trait: string(), difficulty: integer(1, MAX_COST) });
const cost = integer(1, MAX_COST);
const visibility = integerOrNull(0, MAX_VISIBILITY);

const link = {
  id: string(),
  from: string(),
  to: string(),
  name: string(),
  move: boolean(true),
  sight: boolean(true),
  extraCost: integer(0, MAX_COST),
  test,
  shut: boolean(),
  opens: test,
};

const area = {
  id: string(),
  name: string(),
  cost: group({ foot: cost, flight: cost, swimming: cost }),
  visibility,
  hidden: boolean(),
  complications,
  ...contentsFields,
  region: string(),
  splitFrom: groupOrNull(link),
};

const coordinate = integer(-MAX_COORDINATE, MAX_COORDINATE, 0);

export const mapFields = {
  areas: longList(list(group(area), { max: MAX_AREAS }), "id"),
  links: longList(list(group(link), { max: MAX_LINKS }), "id"),
  visibility,
  /**
   * Where the middle of each Area is drawn; one with no pin is laid out around the rest. Pins are stored apart from
   * the Areas, so that dragging never blocks the undo of an edit, and a deleted Area comes back where it was.
   */
  pins: longList(list(group({ area: string(), x: coordinate, y: coordinate }), { max: 2 * MAX_AREAS }), "area"),
};

/** A fight's map. A link whose Area an undo has removed goes too. */
export const fightMap = mutable(group(mapFields), {
  repair({ areas, links }) {
    const known = new Set(areas.map(({ id }) => id));
    return { links: links.filter(({ from, to }) => known.has(from) && known.has(to)) };
  },
});

/** A map saved as a journal page. */
export const mapPageFields = { map: group(mapFields) };

/** Where a combatant stands on the map: their share of `combatant.system`. */
export const placeFields = {
  area: string(),
  /** The tied Regions that their token was in when `area` was set. Once it is in others, the token decides the Area. */
  regions: list(string()),
  /** A2: the round of their last movement roll. */
  moved: counter(),
  /** A4: the link that they block, from which Area, and their Fighting roll for `round`. */
  block: group({ link: string(), from: string(), round: counter(), successes: counter() }),
  /** A4: the link whose blockers they beat in `round`, when it has an obstacle of its own still to cross. */
  past: group({ link: string(), round: counter() }),
};

export type StoredMap = Stored<typeof mapFields>;
export type Pin = StoredMap["pins"][number];
