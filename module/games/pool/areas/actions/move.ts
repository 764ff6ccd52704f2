import * as v from "valibot";
import type { ActionContext, Text, WorldReader } from "../../../../engine";
import { characterAction, GM_ONLY, isEqual, mention, ref, Refusal, text } from "../../../../engine";
import { type Attempt, choiceArgs, type Choices, rollObjections } from "../../dice-pool";
import { difficultyFigure, meets, showOdds } from "../../rolling";
import { successChance } from "../../rules/odds";
import type { PoolCharacter } from "../../schema/actor";
import { takeAction } from "../../take-action";
import { traitArgs, traitOf } from "../../traits";
import { arrive, isStillIn } from "../arrive";
import { publicName } from "../location";
import type { Position } from "../position";
import {
  costParts,
  describeObstacle,
  isSecret,
  linksOut,
  obstacleOn,
  planFrom,
  positionObjections,
  positionOf,
  routeTo,
} from "../position";
import { areaOf, otherEnd } from "../rules/graph";
import { MAX_AREAS, MOVE_MODES, type MoveMode } from "../rules/map";
import { type Leg, legsReached, type MovePlan } from "../rules/move";
import { canOvercome, overcomeObstacle } from "./overcome-obstacle";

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
function movedAlready({ character, fight, fighter }: Position): Text[] {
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

/** The Areas that a movement roll can set out for. Neighbours come first, since they need no search for a route. */
function* destinations(position: Position): Generator<string> {
  const { map, area } = position;
  const open = linksOut(position).filter((link) => link.move && !obstacleOn(position, link));
  const near = new Set(open.map((link) => otherEnd(link, area.id)));
  yield* near;
  for (const { id } of near.size ? map.areas : [])
    if (!near.has(id) && planFrom(position, id, "foot")?.legs.length) yield id;
}

/** The route that is rolled for. If an obstacle stands at its very start, the GM can wave them through. */
function chosenRoute(
  context: ActionContext,
  position: Position,
  to: string,
  mode: MoveMode,
): MovePlan & { waved: boolean } {
  const plan = routeTo(position, to, mode);
  if (plan.legs.length || !plan.obstacle) return { ...plan, waved: false };
  context.check([describeObstacle(position, plan.obstacle)]);
  const links = position.map.links.map((link) => ({ ...link, shut: false, test: null }));
  return { ...routeTo({ ...position, map: { ...position.map, links }, blockers: [] }, to, mode), waved: true };
}

/** Settles the route, and uses up the round's movement roll. */
function beginMove(
  context: ActionContext,
  character: PoolCharacter,
  to: string,
  mode: MoveMode,
  shown: string[] | undefined,
) {
  const position = positionOf(context, character, context.run.byGM);
  const { map, area, fight, fighter } = position;
  const { path, legs, obstacle, waved } = chosenRoute(context, position, to, mode);
  if (shown && !waved && !isEqual(shown, path)) throw new Refusal("PNP.Area.RouteChanged");
  context.check(movedAlready(position));
  context.change(fighter, { system: { place: { moved: fight.round } } });
  const secret = path.slice(1).some((id) => areaOf(map, id).hidden) ? GM_ONLY : undefined;
  const names = { from: publicName(area), to: publicName(areaOf(map, to)) };
  return { from: area.id, names, legs, parts: costParts(map, { legs }), obstacle, waved, secret };
}

/** P10: how many legs are still open, since a faster action may have shut, blocked or split one of them. */
function stillOpen(position: Position, legs: readonly Leg[]): number {
  const stop = legs.findIndex(({ link: was, from }) => {
    const link = position.map.links.find(({ id }) => id === was.id);
    return !link?.move || link.from !== was.from || link.to !== was.to || obstacleOn(position, link, from);
  });
  return stop < 0 ? legs.length : stop;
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
    // Kept, so that a held move can still land when its skill is gone.
    const attempt = context.once("attempt", () => moveAttempt(context, character, args));
    const action = takeAction(context, character, attempt);
    if (!action || !isStillIn(context, character, route.from)) return;

    const position = positionOf(context, character, context.run.byGM);
    const open = context.once("open", () => (route.waved ? legs.length : stillOpen(position, legs)));
    const cost = difficultyFigure(context, { label: text("PNP.Area.Move.Cost"), parts: route.parts, secret }, "cost");
    const chance = () => successChance({ dice: action.dice, difficulty: cost.value }, context.rulings.pool);
    showOdds(context, text("PNP.Area.Move.Odds"), chance, secret);
    const paid = meets(action, cost) ? legs : legsReached(legs.slice(0, -1), action.successes);
    const last = paid.slice(0, open).at(-1);
    const cut = open < paid.length;

    if (!last) {
      const why = text(cut ? "PNP.Area.Move.Cut" : "PNP.Area.Move.TooFew");
      return context.outcome("bad", text("PNP.Area.Stays", { area: route.names.from }), why);
    }
    const area = publicName(areaOf(position.fight.system.map, last.to));
    if (last.to === args.to) context.outcome("good", text("PNP.Area.Move.Reaches", { area }));
    else {
      const why = cut ? text("PNP.Area.Move.Cut") : text("PNP.Area.Move.Short", { area: route.names.to });
      context.outcome("plain", text("PNP.Area.Move.AsFarAs", { area }), why);
    }
    arrive(context, position, last.to);
    if (last === legs.at(-1) && route.obstacle) showObstacle(context, position, route.obstacle);
  },
});

/** Says what the mover has come up against, and offers the roll that gets past it. */
function showObstacle(context: ActionContext, position: Position, obstacle: NonNullable<MovePlan["obstacle"]>): void {
  context.once("obstacle", () => {
    const secret = isSecret(position.map, obstacle.link) ? GM_ONLY : undefined;
    context.note(describeObstacle(position, obstacle), { secret });
    if (secret || !canOvercome(obstacle)) return;
    const actor = position.character.uuid;
    const args = { actor, link: obstacle.link.id, obstacle: obstacle.kind };
    context.offer(text(`PNP.Area.Tackle.Do.${obstacle.kind}`), actor, overcomeObstacle, args);
  });
}
