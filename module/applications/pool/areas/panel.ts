import { type Action, text, type WorldReader } from "../../../engine";
import { translate } from "../../../foundry/notices";
import { block } from "../../../games/pool/areas/actions/block";
import { canOvercome, overcomeObstacle } from "../../../games/pool/areas/actions/overcome-obstacle";
import { publicName } from "../../../games/pool/areas/location";
import { obstacleOn, type Position, linkName } from "../../../games/pool/areas/position";
import { areaOf, otherEnd, touches } from "../../../games/pool/areas/rules/graph";
import { ACTION_KINDS, type Area, type AreaMap, type Link, MOVE_MODES } from "../../../games/pool/areas/rules/map";
import { ATTRIBUTES } from "../../../games/pool/rules/dice";
import { attributeName, CORE, coreName } from "../../../games/pool/traits";
import { optionArgs } from "../../base/action-buttons";
import { areaFacts, linkFacts, type Localize } from "./drawing";
import type { VisibleMap } from "./visible-map";

export interface PanelContext {
  world: WorldReader;
  seen: VisibleMap;
  position: Position | undefined;
  say: Localize;
  isGM: boolean;
}

const byName = (one: { name: string }, other: { name: string }) =>
  one.name.localeCompare(other.name, undefined, { numeric: true });

export function areaOptions({ areas }: Pick<AreaMap, "areas">, chosen?: string) {
  return areas.map(({ id, name }) => ({ id, name, chosen: id === chosen })).sort(byName);
}

/** What the chosen character can do about a link. An obstacle that they may not try now is dimmed. */
function linkActions({ world, position, say }: PanelContext, link: Link) {
  if (!position || !touches(link, position.area.id)) return undefined;
  const isOption = <Args extends { link: string }>(action: Action<Args>) =>
    optionArgs(action, world, position.character.uuid).some((args) => args.link === link.id);
  const obstacle = obstacleOn(position, link);
  const current = position.fighter.system.place.block;
  const blocking = current.link === link.id && current.from === position.area.id;
  return {
    id: link.id,
    way: say(linkName(position.map, link, otherEnd(link, position.area.id))),
    overcome: obstacle && canOvercome(obstacle) && translate(`PNP.Area.Tackle.Do.${obstacle.kind}`),
    dimmed: !isOption(overcomeObstacle),
    canBlock: blocking || isOption(block),
    blocking,
    blockLabel: translate(blocking ? "PNP.Map.StandAside" : "PNP.Map.Block"),
  };
}

function factsOf({ seen, say }: PanelContext, link: Link): string[] {
  const who = seen.guards.get(link.id);
  return [...(who ? [text("PNP.Map.Fact.Blocked", { who })] : []), ...linkFacts(link)].map(say);
}

/** The links of an Area. They are the way to a link for those who use no mouse. */
export function waysOut(panel: PanelContext, map: AreaMap, area: Area) {
  const { seen, say, isGM } = panel;
  const isSeen = seen.map.areas.some(({ id }) => id === area.id);
  return map.links
    .filter((link) => touches(link, area.id))
    .map((link) => {
      const to = areaOf(map, otherEnd(link, area.id));
      const facts = [(isSeen && link.name) || [], factsOf(panel, link)].flat().join(" · ");
      return {
        id: link.id,
        name: isGM ? to.name : say(publicName(to)),
        facts,
        isSeen,
        can: linkActions(panel, link),
      };
    })
    .sort(byName);
}

function regionOptions(chosen: string) {
  const scenes = (game.scenes?.contents ?? []).map((scene) => ({
    name: scene.name,
    regions: scene.regions.contents.map(({ uuid, name }) => ({ uuid, name, chosen: uuid === chosen })).sort(byName),
  }));
  const found = scenes.some(({ regions }) => regions.some((region) => region.chosen));
  return { scenes: scenes.filter(({ regions }) => regions.length), missing: found ? "" : chosen };
}

function areaEditor({ seen: { map } }: PanelContext, area: Area) {
  return {
    costs: MOVE_MODES.map((mode) => ({ mode, label: translate(`PNP.Map.Mode.${mode}`), value: area.cost[mode] })),
    complications: area.complications.map((each, index) => ({
      index,
      name: each.name,
      kinds: ACTION_KINDS.map((kind) => ({ kind, label: translate(`PNP.Map.Kind.${kind}`), on: each[kind] })),
    })),
    others: areaOptions({ areas: map.areas.filter(({ id }) => id !== area.id) }),
    regions: regionOptions(area.region),
  };
}

export function areaPanel(panel: PanelContext, area: Area) {
  return {
    ...area,
    facts: areaFacts(area).map(panel.say),
    ways: waysOut(panel, panel.seen.map, area),
    editor: panel.isGM && areaEditor(panel, area),
  };
}

export function linkPanel(panel: PanelContext, link: Link) {
  const { seen, say, isGM } = panel;
  const [from, to] = [areaOf(seen.map, link.from).name, areaOf(seen.map, link.to).name];
  const obstacle = link.test ? "test" : link.extraCost ? "cost" : "none";
  const obstacles = ["none", "cost", "test"].map((id) => ({
    id,
    chosen: id === obstacle,
    name: translate(`PNP.Map.Obstacle.${id}`),
  }));
  return {
    ...link,
    title: say(text("PNP.Map.Between", { from, to })),
    facts: factsOf(panel, link),
    can: linkActions(panel, link),
    editor: isGM && { obstacles, traits: [...ATTRIBUTES.map(attributeName), ...CORE.map(coreName)].map(say) },
  };
}
