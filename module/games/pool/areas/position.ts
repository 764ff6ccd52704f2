import type { Fight, Fighter, Objection, Part, Text, WorldReader } from "../../../engine";
import { impossibleUnless, mention, Refusal, refusalFor, text, WorldCache } from "../../../engine";
import type { PoolCharacter } from "../schema/actor";
import { isOut } from "../status";
import { areaIdOf, locationOf, publicName, whyNowhere } from "./location";
import { areaOf, linkOf, otherEnd, touches } from "./rules/graph";
import type { Area, AreaMap, Link, MoveMode } from "./rules/map";
import { type MovePlan, type Obstacle, obstacleKind, planMove } from "./rules/move";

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

const allBlockers = new WorldCache<Blocker[]>();

/** A4: everyone whose block still holds: they are where they declared it, and able to act. */
export function blockersIn(world: WorldReader, fight: Fight): Blocker[] {
  const { map } = fight.system;
  return allBlockers.get(world, fight, () =>
    world.fighters(fight).flatMap((fighter) => {
      const { link, from } = fighter.system.place.block;
      const character = link ? world.find(fighter.actor, "pool") : undefined;
      if (!character || isOut(character, world) || areaIdOf(map, fighter) !== from) return [];
      return map.links.some((each) => each.id === link && touches(each, from)) ? { fighter, character, link } : [];
    }),
  );
}

/** Players know of no hidden Area, except that their character can find the ways out of the one they are in. */
function knownMap(map: AreaMap, own: Area): AreaMap {
  const areas = map.areas.filter((area) => !area.hidden || area === own);
  if (areas.length === map.areas.length) return map;
  const known = new Set(areas.map(({ id }) => id));
  return { ...map, areas, links: map.links.filter(({ from, to }) => known.has(from) && known.has(to)) };
}

export function positionObjections(world: WorldReader, character: PoolCharacter): Objection[] {
  const inFight = world.fightOf(character);
  if (!inFight) return impossibleUnless(false, "PNP.Area.NoFight", { who: mention(character) });
  const { state } = locationOf(inFight.fight.system.map, inFight.fighter);
  return state === "in" ? [] : [{ ...whyNowhere(state, character.uuid), final: true }];
}

/** Refuses, saying why, if the character is in no Area. */
export function positionOf(world: WorldReader, character: PoolCharacter, asGM: boolean): Position {
  const inFight = world.fightOf(character);
  const area = inFight && locationOf(inFight.fight.system.map, inFight.fighter).area;
  if (!area) throw refusalFor(positionObjections(world, character));
  const { fight, fighter } = inFight;
  const { past } = fighter.system.place;
  const beaten = fight.round - past.round <= 1 ? past.link : "";
  // Someone hidden cannot bar a way without being seen, so their block waits until the GM reveals them.
  const blockers = blockersIn(world, fight).filter(
    (blocker) =>
      blocker.fighter.friendly !== fighter.friendly &&
      !(blocker.fighter.hidden || blocker.character.hidden) &&
      blocker.link !== beaten,
  );
  const map = asGM ? fight.system.map : knownMap(fight.system.map, area);
  return { character, fight, fighter, map, area, blockers };
}

export const planFrom = ({ map, area, blockers }: Position, to: string, mode: MoveMode): MovePlan | null =>
  planMove(map, area.id, to, { mode, blocked: blockers.map(({ link }) => link) });

/** A2-A4: the cheapest way to an Area, or a refusal that says that it is unknown or that nothing leads there. */
export function routeTo(position: Position, to: string, mode: MoveMode): MovePlan {
  const { character, map, area } = position;
  const goal = areaOf(map, to);
  if (goal === area) throw new Refusal("PNP.Area.AlreadyThere", { who: mention(character), area: publicName(area) });
  const plan = planFrom(position, to, mode);
  if (!plan) throw new Refusal("PNP.Bad.NoRoute", { from: publicName(area), to: publicName(goal) });
  return plan;
}

/** What stands in the way on a link out of the character's Area, in the order in which it must be dealt with. */
export function obstacleOn({ area, blockers }: Position, link: Link, from = area.id): Obstacle | null {
  const kind = link.shut || link.move ? obstacleKind(link, new Set(blockers.map((each) => each.link))) : null;
  return kind && { kind, link, from, to: otherEnd(link, from) };
}

export const linksOut = ({ map, area }: Position): Link[] => map.links.filter((link) => touches(link, area.id));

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
