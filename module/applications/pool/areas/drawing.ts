import { type Text, text, type TextArg } from "../../../engine";
import { ACTION_KINDS, type Area, type AreaMap, type Link, MOVE_MODES } from "../../../games/pool/areas/rules/map";
import { type Point, type Positions, stroke } from "./geometry";

/** Up to this many links, each gets a button. A larger map shows only those of the chosen Area. */
export const FEW_LINKS = 80;

export type Localize = (blank: TextArg) => string;

/** A3, A5, P6: all that is unusual about an Area. */
export function areaFacts({ cost, visibility, complications }: Area): Text[] {
  return [
    ...MOVE_MODES.filter((mode) => cost[mode] > 1).map((mode) => text(`PNP.Map.Fact.${mode}`, { cost: cost[mode] })),
    ...(visibility === null ? [] : [text("PNP.Map.Fact.Visibility", { visibility })]),
    ...complications.map((each) =>
      text("PNP.Map.Fact.Complication", {
        name: each.name,
        kinds: ACTION_KINDS.filter((kind) => each[kind]).map((kind) => text(`PNP.Map.Kind.${kind}`)),
      }),
    ),
  ];
}

/** A1, A4: all that is unusual about a link, in the order in which a mover meets it. */
export function linkFacts({ move, sight, shut, opens, test, extraCost }: Link): Text[] {
  return [
    shut && (opens ? text("PNP.Map.Fact.Opens", { ...opens }) : text("PNP.Map.Fact.Shut")),
    !move && text(sight ? "PNP.Map.Fact.SightOnly" : "PNP.Map.Fact.Nothing"),
    move && test && text("PNP.Map.Fact.Test", { ...test }),
    move && extraCost > 0 && text("PNP.Map.Fact.Extra", { extraCost }),
    move && !sight && text("PNP.Map.Fact.NoSight"),
  ].filter((fact) => typeof fact === "object" && fact !== null);
}

function lineStyle(link: Link): string {
  if (link.shut) return "shut";
  if (!link.move) return "sight";
  return link.test || link.extraCost ? "hard" : link.sight ? "open" : "blind";
}

export interface DrawnLink {
  link: Link;
  path: string;
  middle: Point;
}

/** Links between the same two Areas are bent to either side in turn. */
export function drawnLinks(links: readonly Link[], positions: Positions): DrawnLink[] {
  const lanes = new Map<string, number>();
  return links.flatMap((link) => {
    const ends = [link.from, link.to].sort();
    const [from, to] = ends.map((id) => positions.get(id));
    const pair = JSON.stringify(ends);
    const count = lanes.get(pair) ?? 0;
    lanes.set(pair, count + 1);
    return from && to ? { link, ...stroke(from, to, Math.ceil(count / 2) * (count % 2 ? 1 : -1)) } : [];
  });
}

/** One SVG path for each style of line, so that thousands of links are a handful of elements. */
export function strokes(drawn: readonly DrawnLink[]): { style: string; path: string }[] {
  return ["open", "blind", "sight", "hard", "shut"].map((style) => ({
    style,
    path: drawn.flatMap(({ link, path }) => (lineStyle(link) === style ? path : [])).join(""),
  }));
}

export interface Emphasis {
  area?: string;
  link?: string;
  /** The names of those who block each link. */
  guards?: ReadonlyMap<string, string[]>;
  /** Plain links get a button too. */
  all?: boolean;
}

function linkButtons(map: AreaMap, drawn: readonly DrawnLink[], say: Localize, { area, link, guards, all }: Emphasis) {
  const names = new Map(map.areas.map(({ id, name }) => [id, name]));
  const isNear = (each: Link) => each.id === link || each.from === area || each.to === area || guards?.has(each.id);
  return drawn
    .filter((each) => drawn.length <= FEW_LINKS || isNear(each.link))
    .slice(0, FEW_LINKS)
    .flatMap(({ link: each, middle }) => {
      const facts = linkFacts(each).map(say);
      const who = guards?.get(each.id);
      const blocked = who ? [say(text("PNP.Map.Fact.Blocked", { who }))] : [];
      const ends = say(text("PNP.Map.Between", { from: names.get(each.from) ?? "", to: names.get(each.to) ?? "" }));
      const plain = !each.name && !facts.length && !who;
      if (plain && !all) return [];
      return {
        id: each.id,
        ...middle,
        plain,
        name: each.name,
        style: lineStyle(each),
        chosen: each.id === link,
        fact: facts[0],
        guards: who?.length,
        label: [ends, each.name || [], blocked, facts].flat(2).join(". "),
      };
    });
}

/** What the map's template needs of the Areas and links. The window and the journal page both start from it. */
export function drawing(map: AreaMap, positions: Positions, say: Localize, emphasis: Emphasis = {}) {
  const drawn = drawnLinks(map.links, positions);
  const areas = map.areas.map((area) => ({
    id: area.id,
    name: area.name,
    hidden: area.hidden,
    passing: Boolean(area.splitFrom),
    ...positions.get(area.id),
    chosen: area.id === emphasis.area,
    facts: areaFacts(area).map(say).join(" · "),
  }));
  return { drawn, areas, strokes: strokes(drawn), links: linkButtons(map, drawn, say, emphasis) };
}

export type Drawing = ReturnType<typeof drawing>;
