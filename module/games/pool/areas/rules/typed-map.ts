import { checkedString, normalizeTyped, withLocation } from "../../../../engine/input";
import { excerpt, Refusal } from "../../../../engine/refusal";
import { text } from "../../../../engine/text";
import { checkedArea, checkedLink, checkedMap, checkSize, type LooseMap } from "./check";
import { areaIdGenerator, linkIdGenerator } from "./edit";
import type { AreaMap } from "./map";

const MAX_TYPED = 1_000_000;
const MAX_NAME = 100;

const DASH_OR_ARROW = /[-=<>\u2010-\u2015\u2212\u2190-\u21ff\u2794-\u27bf\u27f5-\u27ff\u2b05\u2b0c\uff0d]\ufe0f?/;
/** Matches a run of dashes and arrows. It also matches a quoted name, so that any dashes inside the quotes are skipped. */
const QUOTED_OR_JOINER = new RegExp(`["“„][^"“”„]*["”“]|((?:${DASH_OR_ARROW.source})+)`, "g");
const HYPHEN = /[-\u2010\u2011]/;
const QUOTED = /^["“„]([^"“”„]*)["”“]$/;
const BULLET = /^[*•] /;

const nameKey = (name: string): string =>
  normalizeTyped(name)
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[\u2010\u2011]/g, "-");
const unquoted = (name: string): string => (QUOTED.exec(name)?.[1] ?? name).trim();

/** Splits a line at its dashes and arrows, except for a hyphen with no space on either side. */
function splitAtJoiners(line: string): string[] {
  const pieces = [];
  let start = 0;
  for (const { 1: joiner, index } of line.matchAll(QUOTED_OR_JOINER)) {
    const inWord = joiner?.length === 1 && HYPHEN.test(joiner) && line[index - 1]?.trim() && line[index + 1]?.trim();
    if (!joiner || inWord) continue;
    pieces.push(line.slice(start, index).trim());
    start = index + joiner.length;
  }
  return [...pieces, line.slice(start).trim()];
}

/** Whether bare hyphens are all that could join names on this line, as in `Room-Hallway` or `Half-Moon Inn`. */
const onlyHyphens = ([first = "", second]: string[]): boolean =>
  second === undefined && HYPHEN.test(first) && !QUOTED.test(first);

/** Splits at bare hyphens, keeping together the longest runs that are known names. */
function splitAtHyphens(line: string, known: ReadonlySet<string>): string[] {
  const parts = line.split(HYPHEN);
  const names = [];
  for (let start = 0; start < parts.length;) {
    let end = Math.min(parts.length, start + 6);
    while (end > start + 1 && !known.has(nameKey(parts.slice(start, end).join("-")))) end--;
    names.push(parts.slice(start, end).join("-"));
    start = end;
  }
  return names;
}

/** For each line, a function that reads its names or refuses. Names known from elsewhere decide what a bare hyphen means. */
function lineReaders(lines: readonly string[], map: AreaMap): (() => string[])[] {
  const splitLines = lines.map((line) => (line ? splitAtJoiners(line.replace(BULLET, "")) : []));
  const unambiguous = splitLines.filter((pieces) => !onlyHyphens(pieces));
  const known = new Set([...map.areas.map((area) => area.name), ...unambiguous.flat().map(unquoted)].map(nameKey));
  const hasOtherJoiners = unambiguous.some((pieces) => pieces.length > 1);
  return splitLines.map((pieces) => () => {
    const [whole = ""] = pieces;
    if (!onlyHyphens(pieces) || known.has(nameKey(whole))) return pieces.map(unquoted);
    const names = splitAtHyphens(whole, known).map(unquoted);
    if (hasOtherJoiners && !names.some((name) => known.has(nameKey(name)))) throw new Refusal("PNP.Bad.OneAreaOrTwo");
    for (const name of names) known.add(nameKey(name));
    return names;
  });
}

/** Adds Areas and links to a copy of a map. It keeps indexes, since `addArea` and `addLink` search the map each time. */
function mapBuilder(start: AreaMap) {
  const map = { ...start, areas: [...start.areas], links: [...start.links] };
  const nextAreaId = areaIdGenerator(map);
  const nextLinkId = linkIdGenerator(map);
  const pair = (one: string, other: string) => JSON.stringify([one, other].sort());
  const linked = new Set(map.links.map(({ from, to }) => pair(from, to)));
  /** Each Area's id by its name, or null where two Areas share a name. */
  const ids = new Map<string, string | null>();
  for (const { id, name } of map.areas) ids.set(nameKey(name), ids.has(nameKey(name)) ? null : id);

  function findOrAddArea(name: string): string {
    if (!name) throw new Refusal("PNP.Bad.MissingName");
    const found = ids.get(nameKey(name));
    if (found === null) throw new Refusal("PNP.Bad.SharedName", { name });
    if (found) return found;
    if (name.length > MAX_NAME) throw new Refusal("PNP.Bad.LongName", { max: MAX_NAME });
    if (!/[\p{L}\p{N}\p{So}]/u.test(name) || /[\p{Cc}\ufffd]/u.test(name))
      throw new Refusal("PNP.Bad.NotAName", { name });
    checkSize(map.areas.length + 1, map.links.length);
    const id = nextAreaId();
    map.areas.push(checkedArea({ id, name }));
    ids.set(nameKey(name), id);
    return id;
  }

  function join(from: string, to: string): void {
    if (linked.has(pair(from, to))) return;
    checkSize(map.areas.length, map.links.length + 1);
    map.links.push(checkedLink({ from, to }, nextLinkId()));
    linked.add(pair(from, to));
  }

  return { map, findOrAddArea, join };
}

/**
 * Adds lines such as `Room - Hallway - Stairs`, or a lone name, to a copy of a map. Areas are matched by name.
 * The Areas and links that are there already stay as they are.
 */
export function parseMap(typed: string, into: LooseMap = { areas: [] }): AreaMap {
  const map = checkedMap(into);
  if (checkedString(text("PNP.Term.Map"), typed).length > MAX_TYPED) throw new Refusal("PNP.Bad.TypedTooLong");
  const lines = typed.split(/\r\n|[\n\r\u0085\u2028\u2029]/).map(normalizeTyped);
  const builder = mapBuilder(map);
  lineReaders(lines, map).forEach((readNames, index) => {
    withLocation("PNP.Bad.InLine", { number: index + 1, line: excerpt(lines[index] ?? "") }, () => {
      let previous: string | undefined;
      for (const id of readNames().map(builder.findOrAddArea)) {
        if (previous) builder.join(previous, id);
        previous = id;
      }
    });
  });
  return builder.map;
}
