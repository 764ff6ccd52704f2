import { isEqual, takeWhile } from "es-toolkit";
import * as v from "valibot";
import type { ActionContext, Part, Text, WorldReader } from "../../../../engine";
import { characterAction, GM_ONLY, mention, ref, Refusal, text } from "../../../../engine";
import { type Attempt, choiceArgs, type Choices, rollObjections } from "../../dice-pool";
import { difficultyFigure, meetsDifficulty, showOdds } from "../../rolling";
import { successChance } from "../../rules/odds";
import type { PoolCharacter } from "../../schema/actor";
import { takeAction } from "../../take-action";
import { traitArgs, traitOf } from "../../traits";
import { publicName } from "../location";
import {
  currentLink,
  describeObstacle,
  isStillIn,
  linksOut,
  obstacleOn,
  planFrom,
  type Position,
  positionObjections,
  positionOf,
  routeTo,
} from "../position";
import { type AreaMap, areaOf, MAX_AREAS, MOVE_MODES, type MoveMode, otherEnd, touchesHiddenArea } from "../rules/map";
import { type Leg, legsReached } from "../rules/move";
import { showObstacle, walk } from "./go-on";

/** A2: a movement roll, which is Athletics unless another trait is named. */
export function moveAttempt(
  world: WorldReader,
  character: PoolCharacter,
  choices: Choices & { skill?: string; attribute?: string } = {},
): Attempt {
  const { skill = choices.attribute ? undefined : "athletics", attribute } = choices;
  const trait = traitOf(world, character, { skill, attribute });
  return { trait, choices, kind: "movement", atLeastOne: true, leaves: true };
}

/** A2: there is one movement roll a round. */
export function movedAlready({ character, fight, fighter }: Position): Text[] {
  const moved = fight.round > 0 && fighter.system.place.moved === fight.round;
  return moved ? [text("PNP.Area.MovedAlready", { who: mention(character) })] : [];
}

export function moveObjections(
  world: WorldReader,
  position: Position,
  attempt = moveAttempt(world, position.character),
): Text[] {
  return [...movedAlready(position), ...rollObjections(world, position.character, attempt)];
}

/** The Areas that a movement roll can aim for. Neighbours come first, since they need no search for a route. */
function* destinations(position: Position): Generator<string> {
  const { map, area } = position;
  const open = linksOut(position).filter((link) => link.move && !obstacleOn(position, link));
  const near = new Set(open.map((link) => otherEnd(link, area.id)));
  yield* near;
  for (const { id } of near.size ? map.areas : [])
    if (!near.has(id) && planFrom(position, id, "foot")?.legs.length) yield id;
}

/** The route that is rolled for. If it starts at an obstacle and the GM overrules that, `waved` ignores all obstacles. */
function chosenRoute(context: ActionContext, position: Position, to: string, mode: MoveMode) {
  const plan = routeTo(position, to, mode);
  if (plan.legs.length || !plan.obstacle) return { ...plan, waved: false };
  context.check([describeObstacle(position, plan.obstacle)]);
  const links = position.map.links.map((link) => ({ ...link, shut: false, test: null }));
  return { ...routeTo({ ...position, map: { ...position.map, links }, blockers: [] }, to, mode), waved: true };
}

/** A3, A4: what a route costs, item by item. Only those who know every Area on it may see this. */
function costParts(map: AreaMap, legs: readonly Leg[]): Part[] {
  return legs.flatMap(({ link, to, cost }) => {
    const entering = { label: areaOf(map, to).name, value: cost - link.extraCost };
    if (!link.extraCost) return entering;
    const label = (!touchesHiddenArea(map, link) && link.name) || text("PNP.Area.HardWay");
    return [{ label, value: link.extraCost }, entering];
  });
}

/** Fixes the route, and uses up the round's movement roll. It refuses if the route is not the one that was shown. */
function beginMove(context: ActionContext, character: PoolCharacter, to: string, mode: MoveMode, shown?: string[]) {
  const position = positionOf(context, character, context.run.byGM);
  const { map, area, fight, fighter } = position;
  const { path, legs, obstacle, waved } = chosenRoute(context, position, to, mode);
  const isOther = shown && !waved && !context.run.isReplay && !isEqual(shown, path);
  if (isOther) throw new Refusal("PNP.Area.RouteChanged");
  context.check(movedAlready(position));
  context.change(fighter, { system: { place: { moved: fight.round } } });
  const secret = path.slice(1).some((id) => areaOf(map, id).hidden) ? GM_ONLY : undefined;
  const names = { from: publicName(area), to: publicName(areaOf(map, to)) };
  return { from: area.id, names, legs, parts: costParts(map, legs), obstacle, waved, secret };
}

/** P10: how many legs are still open, since a faster action may have shut, blocked or split one of them. */
function openLegCount(position: Position, legs: readonly Leg[]): number {
  return takeWhile(legs, (leg) => {
    const link = currentLink(position, leg.link);
    return Boolean(link?.move && !obstacleOn(position, link, leg.from));
  }).length;
}

/** A2-A4: follows the cheapest route to `to`, as far as the successes reach. `path` is the route that was shown. */
export const move = characterAction("pool", {
  kind: "area.move",
  card: "action",
  args: v.object({
    actor: ref,
    to: ref,
    mode: v.optional(v.picklist(MOVE_MODES), "foot"),
    path: v.optional(v.pipe(v.array(ref), v.maxLength(MAX_AREAS))),
    ...traitArgs,
    ...choiceArgs,
  }),
  button: { label: "PNP.Pool.Short.move", icon: "run", places: ["sheet", "row"], stays: true },
  objections: positionObjections,
  *options(world, character, byGM) {
    const position = positionOf(world, character, byGM);
    if (moveObjections(world, position).length) return;
    for (const to of destinations(position)) yield { args: { to } };
  },
  run(context, character, args) {
    const who = mention(character);
    const route = context.once("route", () => beginMove(context, character, args.to, args.mode, args.path));
    const { legs, secret } = route;
    context.title = text(`PNP.Area.Move.Title.${args.mode}`, { who, ...route.names });
    // It is kept so that a move that was held in a clash still works if its skill has been deleted since.
    const attempt = context.once("attempt", () => moveAttempt(context, character, args));
    const action = takeAction(context, character, attempt);
    if (!action || !isStillIn(context, character, route.from)) return;

    const position = positionOf(context, character, context.run.byGM);
    const open = context.once("open", () => (route.waved ? legs.length : openLegCount(position, legs)));
    const cost = difficultyFigure(context, { label: text("PNP.Area.Move.Cost"), parts: route.parts, secret }, "cost");
    const chance = () => successChance({ dice: action.dice, difficulty: cost.value }, context.rulings.pool);
    showOdds(context, text("PNP.Area.Move.Odds"), chance, secret);
    const paid = meetsDifficulty(action, cost) ? legs : legsReached(legs.slice(0, -1), action.successes);
    const covered = paid.slice(0, open);
    const last = covered.at(-1);
    const isCutOff = open < paid.length;

    if (!last) {
      const why = text(isCutOff ? "PNP.Area.Move.Cut" : "PNP.Area.Move.TooFew");
      return context.outcome("bad", text("PNP.Area.Stays", { area: route.names.from }), why);
    }
    const area = publicName(areaOf(position.fight.system.map, last.to));
    const showEnd = () => {
      if (last.to === args.to) return context.outcome("good", text("PNP.Area.Move.Reaches", { area }));
      const why = isCutOff ? text("PNP.Area.Move.Cut") : text("PNP.Area.Move.Short", { area: route.names.to });
      context.outcome("plain", text("PNP.Area.Move.AsFarAs", { area }), why);
    };
    const obstacle = last === legs.at(-1) ? route.obstacle : null;
    const path = covered.map((leg) => leg.to);
    const isAtEnd = walk(context, position, { path, link: obstacle?.link.id }, showEnd);
    if (isAtEnd && obstacle) showObstacle(context, position, obstacle);
  },
});
