import type { ActionContext, Fight, Fighter, InFight, Objection, Text, WorldReader } from "../../../engine";
import { GM_ONLY, impossibleUnless, mention, Refusal, refusalFor, text, WorldCache } from "../../../engine";
import { traitText } from "../../common/trait-text";
import type { PoolCharacter } from "../schema/actor";
import { isOutOfFight } from "../status";
import { areaIdOf, currentArea, locationOf, publicName, whyNotInArea } from "./location";
import { enterAreas } from "./placing";
import type { Area, AreaMap, Link, MoveMode } from "./rules/map";
import { areaOf, linkOf, linksOf, touches, touchesHiddenArea, withoutHiddenAreas } from "./rules/map";
import { firstObstacle, type MovePlan, type Obstacle, planMove } from "./rules/move";

interface Blocker {
  fighter: Fighter;
  character: PoolCharacter;
  link: string;
}

/** A character who is in an Area, with the map as their user knows it. */
export interface Position extends InFight {
  character: PoolCharacter;
  map: AreaMap;
  area: Area;
  /** The foes who would stop them. */
  blockers: Blocker[];
}

const allBlockers = new WorldCache<Blocker[]>();

/** A4: everyone who is still blocking: they are in the Area where they declared it, and able to act. */
export function blockersIn(world: WorldReader, fight: Fight): Blocker[] {
  const { map } = fight.system;
  return allBlockers.get(world, fight, () =>
    world.fighters(fight).flatMap((fighter) => {
      const { link, from } = fighter.system.place.block;
      const character = link ? world.find(fighter.actor, "pool") : undefined;
      if (!character || isOutOfFight(character, world) || areaIdOf(map, fighter) !== from) return [];
      return map.links.some((each) => each.id === link && touches(each, from)) ? { fighter, character, link } : [];
    }),
  );
}

export function positionObjections(world: WorldReader, character: PoolCharacter): Objection[] {
  const inFight = world.fightOf(character);
  if (!inFight) return impossibleUnless(false, "PNP.Area.NoFight", { who: mention(character) });
  const { state } = locationOf(inFight.fight.system.map, inFight.fighter);
  return state === "in" ? [] : [{ ...whyNotInArea(state, character.uuid), final: true }];
}

/** Refuses, saying why, if the character is in no Area. */
export function positionOf(world: WorldReader, character: PoolCharacter, asGM: boolean): Position {
  const inFight = world.fightOf(character);
  const area = currentArea(world, character);
  if (!inFight || !area) throw refusalFor(positionObjections(world, character));
  const { fight, fighter } = inFight;
  const { past } = fighter.system.place;
  const forcedLink = fight.round - past.round <= 1 ? past.link : "";
  // A block would give a hidden character away, so it has no effect until the GM reveals them.
  const blockers = blockersIn(world, fight).filter(
    (blocker) =>
      blocker.fighter.friendly !== fighter.friendly &&
      !(blocker.fighter.hidden || blocker.character.hidden) &&
      blocker.link !== forcedLink,
  );
  const whole = fight.system.map;
  const map = asGM || !whole.areas.some(({ hidden }) => hidden) ? whole : withoutHiddenAreas(whole, area);
  return { character, fight, fighter, map, area, blockers };
}

const blockedLinks = ({ blockers }: Position) => new Set(blockers.map(({ link }) => link));

export const planFrom = (position: Position, to: string, mode: MoveMode): MovePlan | null =>
  planMove(position.map, position.area.id, to, { mode, blocked: blockedLinks(position) });

/** A2-A4: the cheapest route to an Area. It refuses if the Area is unknown or nothing leads there. */
export function routeTo(position: Position, to: string, mode: MoveMode): MovePlan {
  const { character, map, area } = position;
  const goal = areaOf(map, to);
  if (to === area.id) throw new Refusal("PNP.Area.AlreadyThere", { who: mention(character), area: publicName(area) });
  const plan = planFrom(position, to, mode);
  if (!plan) throw new Refusal("PNP.Bad.NoRoute", { from: publicName(area), to: publicName(goal) });
  return plan;
}

/** The next obstacle that the character must deal with to cross a link. */
export function obstacleOn(position: Position, link: Link, from = position.area.id): Obstacle | null {
  return link.shut || link.move ? firstObstacle(link, from, blockedLinks(position)) : null;
}

export const linksOut = ({ map, area }: Position): Link[] => linksOf(map, area.id);

/** Finds a link by its id, and refuses unless it leads out of the character's Area. */
export function linkOut({ character, map, area }: Position, id: string): Link {
  const link = linkOf(map, id);
  if (!touches(link, area.id)) throw new Refusal("PNP.Area.NotBeside", { who: mention(character) });
  return link;
}

export const blockersOn = ({ blockers }: Position, link: Link): Blocker[] =>
  blockers.filter((blocker) => blocker.link === link.id);

/** Names a link by where it leads, and also by its own name unless that is secret. */
export function linkName(map: AreaMap, link: Link, to: string): Text {
  const area = publicName(areaOf(map, to));
  const known = link.name && !touchesHiddenArea(map, link);
  return known ? text("PNP.Area.NamedWay", { name: link.name, area }) : text("PNP.Area.Way", { area });
}

export function describeObstacle(position: Position, { kind, link, to }: Obstacle): Text {
  const way = linkName(position.map, link, to);
  if (kind === "blocked") {
    const who = blockersOn(position, link).map(({ character }) => mention(character));
    return text("PNP.Area.Obstacle.blocked", { way, who });
  }
  const test = kind === "shut" ? link.opens : link.test;
  if (!test) return text("PNP.Area.Obstacle.sealed", { way });
  return text(`PNP.Area.Obstacle.${kind}`, { way, ...test, trait: traitText(test.trait) });
}

/** P10: a link that was stored earlier, as it is now. Undefined if it has been deleted or split since. */
export const currentLink = ({ map }: Position, old: Link): Link | undefined =>
  map.links.find(({ id, from, to }) => id === old.id && from === old.from && to === old.to);

/** P10: an action that was held in a clash is lost if its character is no longer where they began it. */
export function isStillIn(context: ActionContext, character: PoolCharacter, area: string): boolean {
  const stayed = context.once("stayed", () => currentArea(context, character)?.id === area);
  if (!stayed)
    context.outcome("plain", text("PNP.Pool.Lost.Title"), text("PNP.Area.Gone", { who: mention(character) }));
  return stayed;
}

/** Moves the character into an Area, and reminds the GM if it is hidden. */
export function arrive(context: ActionContext, { character, fight, fighter }: Position, to: string): void {
  const { name, hidden } = areaOf(fight.system.map, to);
  enterAreas(context, fight, new Map([[fighter, to]]));
  if (hidden) context.note(text("PNP.Area.NowHidden", { who: mention(character), area: name }), { secret: GM_ONLY });
}
