import { completed } from "../../../../engine/fields";
import {
  checkArguments,
  checkedFlag,
  checkedNonBlank,
  checkedString,
  checkList,
  withLocation,
} from "../../../../engine/input";
import { Refusal, wholeNumber } from "../../../../engine/refusal";
import { text } from "../../../../engine/text";
import { type Contents, contentsFields, type LooseContents } from "./contents";
import { type Area, type AreaMap, type Complication, type Link, type LinkTest, MAX_AREAS, MAX_LINKS } from "./map";

export const MAX_COST = 100;
export const MAX_VISIBILITY = 1000;

/** An Area as a script may give it: everything but the id can be left out. */
export type LooseArea = Partial<Omit<Area, "cost" | keyof Contents>> &
  LooseContents & { id: string; cost?: Partial<Area["cost"]> };
export type LooseLink = Partial<Link> & { from: string; to: string };

export interface LooseMap {
  areas: readonly LooseArea[];
  links?: readonly LooseLink[];
  visibility?: number | null;
}

export function checkSize(areas: number, links: number): void {
  if (areas > MAX_AREAS) throw new Refusal("PNP.Bad.TooManyAreas", { max: MAX_AREAS });
  if (links > MAX_LINKS) throw new Refusal("PNP.Bad.TooManyLinks", { max: MAX_LINKS });
}

export function checkedVisibility(value: number | null = null): number | null {
  return value === null ? null : wholeNumber(text("PNP.Term.Visibility"), value, 0, MAX_VISIBILITY);
}

function checkedComplication(complication: Complication): Complication {
  checkArguments(text("PNP.Term.Complication"), complication);
  return {
    name: checkedString(text("PNP.Term.Name"), complication.name),
    melee: checkedFlag("melee", complication.melee),
    ranged: checkedFlag("ranged", complication.ranged),
    movement: checkedFlag("movement", complication.movement),
  };
}

function checkedTest(test: LinkTest | null = null): LinkTest | null {
  if (test === null) return null;
  checkArguments(text("PNP.Term.LinkTest"), test);
  return {
    trait: checkedNonBlank(text("PNP.Term.Trait"), test.trait),
    difficulty: wholeNumber(text("PNP.Term.Difficulty"), test.difficulty, 1, MAX_COST),
  };
}

/** Fills in an Area's defaults, and refuses a bad one. */
export function checkedArea(area: LooseArea): Area {
  checkArguments(text("PNP.Term.Area"), area);
  const { id, name = id, cost = {}, complications = [], region = "", splitFrom } = area;
  checkArguments(text("PNP.Term.Cost"), cost);
  checkList(text("PNP.Term.Complications"), complications);
  const checkedCost = (value = 1) => wholeNumber(text("PNP.Term.Cost"), value, 1, MAX_COST);
  return {
    id: checkedNonBlank(text("PNP.Term.Id"), id),
    name: checkedNonBlank(text("PNP.Term.Name"), name),
    cost: { foot: checkedCost(cost.foot), flight: checkedCost(cost.flight), swimming: checkedCost(cost.swimming) },
    visibility: checkedVisibility(area.visibility),
    hidden: checkedFlag("hidden", area.hidden),
    complications: complications.map(checkedComplication),
    effects: completed(contentsFields.effects, area.effects, "effects"),
    hazards: completed(contentsFields.hazards, area.hazards, "hazards"),
    region: checkedString(text("PNP.Term.Region"), region),
    splitFrom: splitFrom ? checkedLink(splitFrom, "split") : null,
  };
}

/** Fills in a link's defaults, and refuses a bad one. It does not check that its ends exist. */
export function checkedLink(link: LooseLink, fallbackId: string): Link {
  checkArguments(text("PNP.Term.Link"), link);
  const { id = fallbackId, name = "", extraCost = 0 } = link;
  const checked = {
    id: checkedNonBlank(text("PNP.Term.Id"), id),
    from: checkedNonBlank(text("PNP.Term.LinkEnd"), link.from),
    to: checkedNonBlank(text("PNP.Term.LinkEnd"), link.to),
    name: checkedString(text("PNP.Term.Name"), name),
    move: checkedFlag("move", link.move, true),
    sight: checkedFlag("sight", link.sight, true),
    extraCost: wholeNumber(text("PNP.Term.ExtraCost"), extraCost, 0, MAX_COST),
    test: checkedTest(link.test),
    shut: checkedFlag("shut", link.shut),
    opens: checkedTest(link.opens),
  };
  if (checked.from === checked.to) throw new Refusal("PNP.Bad.SelfLink");
  if (checked.test && checked.extraCost) throw new Refusal("PNP.Bad.CostAndTest");
  return checked;
}

export function checkUniqueIds(parts: readonly { id: string }[]): void {
  const ids = new Set<string>();
  for (const { id } of parts) {
    if (ids.has(id)) throw new Refusal("PNP.Bad.RepeatedId", { id });
    ids.add(id);
  }
}

/** A1: fills in a whole map's defaults. A refusal says which Area or link is at fault. */
export function checkedMap(map: LooseMap): AreaMap {
  checkArguments(text("PNP.Term.Map"), map);
  const { areas: givenAreas, links: givenLinks = [] } = map;
  checkList(text("PNP.Term.Areas"), givenAreas);
  checkList(text("PNP.Term.Links"), givenLinks);
  checkSize(givenAreas.length, givenLinks.length);

  const areas = Array.from(givenAreas, (area, index) =>
    withLocation("PNP.Bad.InArea", { number: index + 1 }, () => checkedArea(area)),
  );
  checkUniqueIds(areas);
  const known = new Set(areas.map(({ id }) => id));
  const links = Array.from(givenLinks, (given, index) =>
    withLocation("PNP.Bad.InLink", { number: index + 1 }, () => {
      const link = checkedLink(given, `link${index + 1}`);
      for (const id of [link.from, link.to]) if (!known.has(id)) throw new Refusal("PNP.Bad.UnknownArea", { id });
      return link;
    }),
  );
  checkUniqueIds(links);
  return { areas, links, visibility: checkedVisibility(map.visibility) };
}
