import { MAX_COST, MAX_VISIBILITY } from "../areas/rules/check";
import { MAX_AREAS, MAX_LINKS } from "../areas/rules/map";
import {
  counter,
  flag,
  group,
  groupOrNull,
  list,
  type Stored,
  whole,
  wholeOrNull,
  words,
} from "../../../engine/fields";
import { versioned } from "../../../data/format";

/** How far from the map's middle an Area can be drawn. */
export const MAX_COORDINATE = 1_000_000;

/** P6 */
export const complications = list(group({ name: words(), melee: flag(), ranged: flag(), movement: flag() }), {
  max: 50,
});

const test = groupOrNull({ trait: words(), difficulty: whole(1, MAX_COST) });
const cost = whole(1, MAX_COST);
const visibility = wholeOrNull(0, MAX_VISIBILITY);

const link = {
  id: words(),
  from: words(),
  to: words(),
  name: words(),
  move: flag(true),
  sight: flag(true),
  extraCost: whole(0, MAX_COST),
  test,
  shut: flag(),
  opens: test,
};

const area = {
  id: words(),
  name: words(),
  cost: group({ foot: cost, flight: cost, swimming: cost }),
  visibility,
  hidden: flag(),
  complications,
  region: words(),
  splitFrom: groupOrNull(link),
};

const coordinate = whole(-MAX_COORDINATE, MAX_COORDINATE, 0);

export const mapFields = {
  areas: list(group(area), { max: MAX_AREAS }),
  links: list(group(link), { max: MAX_LINKS }),
  visibility,
  /**
   * Where the middle of each Area is drawn; one with no pin is laid out around the rest. They are kept apart from the
   * Areas so that dragging one never stands in the way of undoing an edit, and a deleted Area's stays for its return.
   */
  pins: list(group({ area: words(), x: coordinate, y: coordinate }), { max: 2 * MAX_AREAS }),
};

/** A map saved as a journal page. */
export const mapPageFields = { ...versioned, map: group(mapFields) };

/** Where a combatant stands on the map: their share of `combatant.system`. */
export const placeFields = {
  area: words(),
  /** The tied Regions that their token was in when `area` was set. Once it is in others, the token says where they are. */
  regions: list(words()),
  /** A2: the round of their last movement roll. */
  moved: counter(),
  /** A4: the link that they block, from which Area, and their Fighting roll for `round`. */
  block: group({ link: words(), from: words(), round: counter(), successes: counter() }),
  /** A4: the link whose blockers they beat in `round`, when it has an obstacle of its own still to cross. */
  past: group({ link: words(), round: counter() }),
};

export type StoredMap = Stored<typeof mapFields>;
export type Pin = StoredMap["pins"][number];
