import type { Part } from "../../../engine/lines";
import { Refusal } from "../../../engine/refusal";
import { mention, type Text, text } from "../../../engine/text";
import type { Fight, Fighter, PoolCharacter } from "../../../engine/world";
import type { WorldReader } from "../../../engine/world-reader";
import { isOut } from "../status";
import { areaIdOf, locationOf, publicName, whyNowhere } from "./location";
import { areaOf, linkOf, otherEnd, touches } from "./rules/graph";
import type { Area, AreaMap, Link, MoveMode } from "./rules/map";
import { type MovePlan, type Obstacle, planMove } from "./rules/move";

export interface Blocker {
  fighter: Fighter;
  character: PoolCharacter;
  link: string;
}

/** A character who is in an Area, and the map as whoever acts for them knows it. */
export interface Position {
  character: PoolCharacter;
  fight: Fight;
  fighter: Fighter;
  map: AreaMap;
  area: Area;
  /** The foes who would stop them. */
  blockers: Blocker[];
}

/** A4: everyone whose block still holds: they are where they declared it, and able to act. */
export function blockersIn(world: WorldReader, fight: Fight): Blocker[] {
  const { map } = fight.system;
  return world.fighters(fight).flatMap((fighter) => {
    const { link, from } = fighter.system.place.block;
    const character = link ? world.find(fighter.actor, "pool") : undefined;
    if (!character || isOut(character, world) || areaIdOf(map, fighter) !== from) return [];
    return map.links.some((each) => each.id === link && touches(each, from)) ? { fighter, character, link } : [];
  });
}

/** Players know of no hidden Area, except that their character can find the ways out of the one they are in. */
function knownMap(map: AreaMap, own: Area): AreaMap {
  const areas = map.areas.filter((area) => !area.hidden || area === own);
  if (areas.length === map.areas.length) return map;
  const known = new Set(areas.map(({ id }) => id));
  return { ...map, areas, links: map.links.filter(({ from, to }) => known.has(from) && known.has(to)) };
}

/** Refuses, saying why, if the character is in no Area. */
export function positionOf(world: WorldReader, character: PoolCharacter, asGM: boolean): Position {
  const inFight = world.fightOf(character);
  if (!inFight) throw new Refusal("PNP.Area.NoFight", { who: mention(character) });
  const { fight, fighter } = inFight;
  const here = locationOf(fight.system.map, fighter);
  if (here.state !== "in") {
    const { key, args } = whyNowhere(here.state, character.uuid);
    throw new Refusal(key, args);
  }
  const { past } = fighter.system.place;
  const beaten = fight.round - past.round <= 1 ? past.link : "";
  // Someone hidden cannot bar a way without being seen, so their block waits until the GM reveals them.
  const blockers = blockersIn(world, fight).filter(
    (blocker) =>
      blocker.fighter.friendly !== fighter.friendly &&
      !(blocker.fighter.hidden || blocker.character.hidden) &&
      blocker.link !== beaten,
  );
  const map = asGM ? fight.system.map : knownMap(fight.system.map, here.area);
  return { character, fight, fighter, map, area: here.area, blockers };
}

/** A2-A4: the cheapest way to an Area, or a refusal that says that it is unknown or that nothing leads there. */
export function routeTo({ character, map, area, blockers }: Position, to: string, mode: MoveMode): MovePlan {
  const goal = areaOf(map, to);
  if (goal === area) throw new Refusal("PNP.Area.AlreadyThere", { who: mention(character), area: publicName(area) });
  const plan = planMove(map, area.id, to, { mode, blocked: blockers.map(({ link }) => link) });
  if (!plan) throw new Refusal("PNP.Bad.NoRoute", { from: publicName(area), to: publicName(goal) });
  return plan;
}

/** What stands in the way on a link out of the character's Area, in the order in which it must be dealt with. */
export function obstacleOn({ area, blockers }: Position, link: Link, from = area.id): Obstacle | null {
  const blocked = blockers.some((blocker) => blocker.link === link.id);
  const kind = link.shut ? "shut" : !link.move ? null : blocked ? "blocked" : link.test ? "test" : null;
  return kind && { kind, link, from, to: otherEnd(link, from) };
}

/** A link of the character's own Area. */
export function linkOut({ character, map, area }: Position, id: string): Link {
  const link = linkOf(map, id);
  if (!touches(link, area.id)) throw new Refusal("PNP.Area.NotBeside", { who: mention(character) });
  return link;
}

export const blockersOn = ({ blockers }: Position, link: Link): Blocker[] =>
  blockers.filter((blocker) => blocker.link === link.id);

export const isSecret = (map: AreaMap, link: Link): boolean =>
  [link.from, link.to].some((id) => areaOf(map, id).hidden);

/** A link by its own name, or else by where it leads. */
export function wayName(map: AreaMap, link: Link, to: string): Text {
  const area = publicName(areaOf(map, to));
  const known = link.name && !isSecret(map, link);
  return known ? text("PNP.Area.NamedWay", { name: link.name, area }) : text("PNP.Area.Way", { area });
}

export function describeObstacle(position: Position, { kind, link, to }: Obstacle): Text {
  const way = wayName(position.map, link, to);
  if (kind === "blocked") {
    const who = blockersOn(position, link).map(({ character }) => mention(character));
    return text("PNP.Area.Obstacle.blocked", { way, who });
  }
  const test = kind === "shut" ? link.opens : link.test;
  return test ? text(`PNP.Area.Obstacle.${kind}`, { way, ...test }) : text("PNP.Area.Obstacle.sealed", { way });
}

/** A3, A4: what a route costs, item by item. Only those who know every Area on it may see this. */
export function costParts(map: AreaMap, { legs }: Pick<MovePlan, "legs">): Part[] {
  return legs.flatMap(({ link, to, cost }) => [
    ...(link.extraCost
      ? [{ label: (!isSecret(map, link) && link.name) || text("PNP.Area.HardWay"), value: link.extraCost }]
      : []),
    { label: areaOf(map, to).name, value: cost - link.extraCost },
  ]);
}
