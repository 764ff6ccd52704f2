import { compact } from "es-toolkit";
import { type Action, text, type WorldReader } from "../../../engine";
import { localize, translate } from "../../../foundry";
import { block } from "../../../games/pool/areas/actions/block";
import { canOvercome, overcomeObstacle } from "../../../games/pool/areas/actions/overcome-obstacle";
import { endNames } from "../../../games/pool/areas/editing";
import { publicName } from "../../../games/pool/areas/location";
import { linkName, obstacleOn, type Position } from "../../../games/pool/areas/position";
import type { Area, AreaMap, Link } from "../../../games/pool/areas/rules/map";
import { ACTION_KINDS, areaOf, linksOf, otherEnd, touches } from "../../../games/pool/areas/rules/map";
import { ATTRIBUTES } from "../../../games/pool/rules/dice";
import { optionArgs } from "../../base/action-buttons";
import { knownSkillNames } from "../../known-skills";
import { shownTrait } from "../../trait-names";
import { contentsEditor } from "./contents-editor";
import { contentsRows } from "./contents-view";
import { areaFacts, linkFacts } from "./drawing";
import { byName, modeOptions, namedOptions } from "./options";
import { traitWarning } from "./trait-warning";
import type { VisibleMap } from "./visible-map";

interface PanelContext extends VisibleMap {
  world: WorldReader;
  /** Where the selected character is, if they are in an Area. */
  position: Position | undefined;
}

/** What the selected character can do about a link. An obstacle that they may not try now is dimmed. */
function linkActions({ world, position }: PanelContext, link: Link) {
  if (!position || !touches(link, position.area.id)) return undefined;
  const isOption = <Args extends { link: string }>(action: Action<Args>) =>
    optionArgs(action, world, position.character.uuid).some((args) => args.link === link.id);
  const obstacle = obstacleOn(position, link);
  const current = position.fighter.system.place.block;
  const blocking = current.link === link.id && current.from === position.area.id;
  return {
    way: localize(linkName(position.map, link, otherEnd(link, position.area.id))),
    overcome: obstacle && canOvercome(obstacle) && translate(`PNP.Area.Tackle.Do.${obstacle.kind}`),
    dimmed: !isOption(overcomeObstacle),
    canBlock: blocking || isOption(block),
    blocking,
    blockLabel: translate(blocking ? "PNP.Map.StandAside" : "PNP.Map.Block"),
  };
}

/** Lists the links of an Area, so that a link can be reached without a mouse. */
export function linkList(panel: PanelContext, map: AreaMap, area: Area) {
  const isVisible = panel.isGM || !area.hidden;
  const rows = linksOf(map, area.id).map((link) => {
    const to = areaOf(map, otherEnd(link, area.id));
    const name = panel.isGM ? to.name : localize(publicName(to));
    const facts = compact([isVisible && link.name, ...linkFacts(link, panel.blockers.get(link.id))]).join(" · ");
    return { id: link.id, name, facts, isVisible, actions: linkActions(panel, link) };
  });
  return rows.sort(byName);
}

function regionOptions(selected: string) {
  const scenes = (game.scenes?.contents ?? []).map((scene) => {
    const regions = scene.regions.contents.map(({ uuid, name }) => ({ id: uuid, name }));
    return { name: scene.name, regions: namedOptions(regions, selected).sort(byName) };
  });
  const found = scenes.some(({ regions }) => regions.some((region) => region.selected));
  return { scenes: scenes.filter(({ regions }) => regions.length), missing: found ? "" : selected };
}

function areaEditor(map: AreaMap, area: Area) {
  return {
    costs: modeOptions().map((mode) => ({ ...mode, value: area.cost[mode.id] })),
    complications: area.complications.map((each, index) => ({
      index,
      name: each.name,
      kinds: ACTION_KINDS.map((kind) => ({ kind, label: translate(`PNP.Map.Kind.${kind}`), on: each[kind] })),
    })),
    contents: contentsEditor(area),
    others: map.areas.filter(({ id }) => id !== area.id).sort(byName),
    regions: regionOptions(area.region),
  };
}

export function areaPanel(panel: PanelContext, area: Area) {
  const { map, isGM } = panel;
  return {
    ...area,
    facts: areaFacts(area),
    contents: contentsRows(area),
    links: linkList(panel, map, area),
    editor: isGM && areaEditor(map, area),
  };
}

function linkEditor({ test, opens, extraCost }: Link) {
  const obstacles = ["none", "cost", "test"].map((id) => ({ id, name: translate(`PNP.Map.Obstacle.${id}`) }));
  return {
    obstacles: namedOptions(obstacles, test ? "test" : extraCost ? "cost" : "none"),
    traits: [...ATTRIBUTES.map((each) => shownTrait(each)), ...knownSkillNames()],
    warnings: { test: traitWarning(test?.trait), opens: traitWarning(opens?.trait) },
  };
}

export function linkPanel(panel: PanelContext, link: Link) {
  return {
    ...link,
    title: localize(text("PNP.Map.Between", endNames(panel.map, link))),
    facts: linkFacts(link, panel.blockers.get(link.id)),
    actions: linkActions(panel, link),
    editor: panel.isGM && linkEditor(link),
  };
}
