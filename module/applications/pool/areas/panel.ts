import { translate } from "../../../foundry/notices";
import { canTackle } from "../../../games/pool/areas/actions/overcome-obstacle";
import { obstacleOn, type Standpoint, wayName } from "../../../games/pool/areas/position";
import { publicName } from "../../../games/pool/areas/location";
import { attributeName, CORE, coreName } from "../../../games/pool/traits";
import { areaOf, otherEnd, touches } from "../../../games/pool/areas/rules/graph";
import { ACTION_KINDS, type Area, type AreaMap, type Link, MOVE_MODES } from "../../../games/pool/areas/rules/map";
import { ATTRIBUTES } from "../../../games/pool/rules/dice";
import { text } from "../../../engine/text";
import { areaFacts, linkFacts, type Say } from "./drawing";
import type { Survey } from "./visible-map";

export interface Looking {
  seen: Survey;
  standpoint: Standpoint | undefined;
  say: Say;
  isGM: boolean;
}

const byName = (one: { name: string }, other: { name: string }) =>
  one.name.localeCompare(other.name, undefined, { numeric: true });

export function areaOptions({ areas }: Pick<AreaMap, "areas">, chosen?: string) {
  return areas.map(({ id, name }) => ({ id, name, chosen: id === chosen })).sort(byName);
}

/** What the chosen character can do about a link. */
function linkActions({ standpoint, say }: Looking, link: Link) {
  if (!standpoint || !touches(link, standpoint.area.id)) return undefined;
  const obstacle = obstacleOn(standpoint, link);
  const { block } = standpoint.fighter.system.place;
  const blocking = block.link === link.id && block.from === standpoint.area.id;
  return {
    id: link.id,
    way: say(wayName(standpoint.map, link, otherEnd(link, standpoint.area.id))),
    tackle: obstacle && canTackle(obstacle) && translate(`PNP.Area.Tackle.Do.${obstacle.kind}`),
    canBlock: link.move,
    blocking,
    blockLabel: translate(blocking ? "PNP.Map.StandAside" : "PNP.Map.Block"),
  };
}

function factsOf({ seen, say }: Looking, link: Link): string[] {
  const who = seen.guards.get(link.id);
  return [...(who ? [text("PNP.Map.Fact.Blocked", { who })] : []), ...linkFacts(link)].map(say);
}

/** The links of an Area. They are the way to a link for those who use no mouse. */
export function waysOut(looking: Looking, map: AreaMap, area: Area) {
  const { seen, say, isGM } = looking;
  const isSeen = seen.map.areas.some(({ id }) => id === area.id);
  return map.links
    .filter((link) => touches(link, area.id))
    .map((link) => {
      const to = areaOf(map, otherEnd(link, area.id));
      const facts = [(isSeen && link.name) || [], factsOf(looking, link)].flat().join(" · ");
      return {
        id: link.id,
        name: isGM ? to.name : say(publicName(to)),
        facts,
        isSeen,
        can: linkActions(looking, link),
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

function areaEditor({ seen: { map } }: Looking, area: Area) {
  return {
    costs: MOVE_MODES.map((mode) => ({ mode, label: translate(`PNP.Map.Mode.${mode}`), value: area.cost[mode] })),
    complications: area.complications.map((each, index) => ({
      ...{ index, name: each.name },
      kinds: ACTION_KINDS.map((kind) => ({ kind, label: translate(`PNP.Map.Kind.${kind}`), on: each[kind] })),
    })),
    others: areaOptions({ areas: map.areas.filter(({ id }) => id !== area.id) }),
    regions: regionOptions(area.region),
  };
}

export function areaPanel(looking: Looking, area: Area) {
  return {
    ...area,
    facts: areaFacts(area).map(looking.say),
    ways: waysOut(looking, looking.seen.map, area),
    editor: looking.isGM && areaEditor(looking, area),
  };
}

export function linkPanel(looking: Looking, link: Link) {
  const { seen, say, isGM } = looking;
  const [from, to] = [areaOf(seen.map, link.from).name, areaOf(seen.map, link.to).name];
  const obstacle = link.test ? "test" : link.extraCost ? "cost" : "none";
  const obstacles = ["none", "cost", "test"].map((id) => ({
    ...{ id, chosen: id === obstacle },
    name: translate(`PNP.Map.Obstacle.${id}`),
  }));
  return {
    ...link,
    title: say(text("PNP.Map.Between", { from, to })),
    facts: factsOf(looking, link),
    can: linkActions(looking, link),
    editor: isGM && { obstacles, traits: [...ATTRIBUTES.map(attributeName), ...CORE.map(coreName)].map(say) },
  };
}
