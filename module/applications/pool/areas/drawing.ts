import { compact } from "es-toolkit";
import { type Text, text } from "../../../engine";
import { localize } from "../../../foundry";
import type { Area, AreaMap, Link } from "../../../games/pool/areas/rules/map";
import { ACTION_KINDS, MOVE_MODES, touches } from "../../../games/pool/areas/rules/map";
import { shownTrait } from "../../trait-names";
import { contentsRows } from "./contents-view";
import { curve, type Positions } from "./geometry";

/** Up to this many links, each gets a button. A larger map shows only those of the selected Area. */
export const FEW_LINKS = 80;

const localizeAll = (facts: (Text | false | null | undefined)[]) => compact(facts).map((fact) => localize(fact));

/** A3, A5, P6: all that is unusual about an Area. */
export function areaFacts({ cost, visibility, complications }: Area): string[] {
  return localizeAll([
    ...MOVE_MODES.map((mode) => cost[mode] > 1 && text(`PNP.Map.Fact.${mode}`, { cost: cost[mode] })),
    visibility !== null && text("PNP.Map.Fact.Visibility", { visibility }),
    ...complications.map((each) => {
      const kinds = ACTION_KINDS.filter((kind) => each[kind]).map((kind) => text(`PNP.Map.Kind.${kind}`));
      return text("PNP.Map.Fact.Complication", { name: each.name, kinds });
    }),
  ]);
}

const shown = (test: NonNullable<Link["test"]>) => ({ ...test, trait: shownTrait(test.trait) });

/** A1, A4: who blocks a link, and then all that is unusual about it, in the order in which a mover meets it. */
export function linkFacts({ move, sight, shut, opens, test, extraCost }: Link, blockers?: string[]): string[] {
  return localizeAll([
    blockers && text("PNP.Map.Fact.Blocked", { who: blockers }),
    shut && (opens ? text("PNP.Map.Fact.Opens", shown(opens)) : text("PNP.Map.Fact.Shut")),
    !move && text(sight ? "PNP.Map.Fact.SightOnly" : "PNP.Map.Fact.Nothing"),
    move && test && text("PNP.Map.Fact.Test", shown(test)),
    move && extraCost > 0 && text("PNP.Map.Fact.Extra", { extraCost }),
    move && !sight && text("PNP.Map.Fact.NoSight"),
  ]);
}

function lineStyle(link: Link): string {
  if (link.shut) return "shut";
  if (!link.move) return "sight";
  return link.test || link.extraCost ? "hard" : link.sight ? "open" : "blind";
}

/** Links between the same two Areas are bent to either side in turn. */
export function linkCurves(links: readonly Link[], positions: Positions) {
  const lanes = new Map<string, number>();
  return links.flatMap((link) => {
    const ends = [link.from, link.to].sort();
    const [from, to] = ends.map((id) => positions.get(id));
    const pair = JSON.stringify(ends);
    const count = lanes.get(pair) ?? 0;
    lanes.set(pair, count + 1);
    return from && to ? { link, ...curve(from, to, Math.ceil(count / 2) * (count % 2 ? 1 : -1)) } : [];
  });
}

type Curves = ReturnType<typeof linkCurves>;

/** One SVG path for all the links that match, so that thousands of links are a handful of elements. */
export const pathOf = (curves: Curves, matches: (link: Link) => unknown): string =>
  curves.flatMap(({ link, path }) => (matches(link) ? path : [])).join("");

export function strokes(curves: Curves): { style: string; path: string }[] {
  const styles = ["open", "blind", "sight", "hard", "shut"];
  return styles.map((style) => ({ style, path: pathOf(curves, (link) => lineStyle(link) === style) }));
}

interface DrawOptions {
  selectedArea?: string;
  selectedLink?: string;
  /** The names of those who block each link. */
  blockers?: ReadonlyMap<string, string[]>;
  /** Links with nothing to show get a button too. */
  plainLinks?: boolean;
}

function linkButtons(map: AreaMap, curves: Curves, options: DrawOptions) {
  const { selectedArea = "", selectedLink, blockers, plainLinks } = options;
  const names = new Map(map.areas.map(({ id, name }) => [id, name]));
  const isRelevant = (link: Link) => link.id === selectedLink || touches(link, selectedArea) || blockers?.has(link.id);
  const shown = curves.filter(({ link }) => curves.length <= FEW_LINKS || isRelevant(link)).slice(0, FEW_LINKS);
  return shown.flatMap(({ link, middle }) => {
    const { id, name, from, to } = link;
    const facts = linkFacts(link, blockers?.get(id));
    const plain = !name && !facts.length;
    if (plain && !plainLinks) return [];
    const ends = localize(text("PNP.Map.Between", { from: names.get(from) ?? "", to: names.get(to) ?? "" }));
    return {
      id,
      name,
      ...middle,
      plain,
      style: lineStyle(link),
      selected: id === selectedLink,
      fact: linkFacts(link)[0],
      blockers: blockers?.get(id)?.length,
      label: compact([ends, name, ...facts]).join(". "),
    };
  });
}

/** What a template needs to draw the Areas and links. The window and the journal page both start from it. */
export function drawing(map: AreaMap, positions: Positions, options: DrawOptions = {}) {
  const curves = linkCurves(map.links, positions);
  const areas = map.areas.map((area) => ({
    ...area,
    ...positions.get(area.id),
    facts: areaFacts(area).join(" · "),
    contents: contentsRows(area),
  }));
  const links = linkButtons(map, curves, options);
  return { curves, areas, links, strokes: strokes(curves), visibility: String(map.visibility ?? "") };
}
