// A2-A4: the way that a character would take to an Area, as the rolls that it calls for.
import { isEqual, memoize, once, sumBy, takeWhile } from "es-toolkit";
import { hazardChance } from "../actions/hazard";
import { move, moveAttempt } from "../areas/actions/move";
import {
  canOvercome,
  carriesThrough,
  chanceToForce,
  obstacleAttempt,
  overcomeObstacle,
  testOf,
} from "../areas/actions/overcome-obstacle";
import { linkName, obstacleOn, type Position, positionOf, routeTo } from "../areas/position";
import { updateLink } from "../areas/rules/edit";
import { appliesAt, knownHazards, type Moment } from "../areas/rules/contents";
import { type Area, areaOf, type Link, linkOf } from "../areas/rules/map";
import { type Leg, type MovePlan, type Obstacle, planMove } from "../areas/rules/move";
import { type Attempt, diceAmong, poolFor } from "../dice-pool";
import { MAX_DIFFICULTY } from "../rules/dice";
import { diceGainedIn } from "./reach";
import { chanceToMeet, type Preparation, stepLabel, stepOdds } from "./steps";
import { playsToWin, type Turn } from "./turn";

/** One roll on the way. */
export interface Stage extends Omit<Preparation, "worth"> {
  isMove: boolean;
  /** It takes them out of their Area, or past its blockers, which a Stun or a hold prevents. */
  leaves: boolean;
  /** Where its success leaves them. */
  area: Area;
}

export interface Route {
  legs: Leg[];
  /** Roughly, the successes that it costs, with obstacles and hazards counted as detours. */
  effort: number;
}

/** A roll that is expected to take one round counts as a detour of this many successes, and a wound as this many. */
const EFFORT = { round: 3, wound: 12 };

/** One move aims across no more Areas than this. */
const LONGEST_MOVE = 12;

/** G3: the chance of a wound from an Area's known hazards. */
export function hazardRisk({ world, character }: Turn, area: Area, moment: Moment): number {
  const hazards = knownHazards(area).filter((each) => appliesAt(moment, each));
  return sumBy(hazards, ({ damage, save }) => hazardChance(world, character, damage, save ?? undefined));
}

/** A position as it would be once a link is opened, or its blockers are passed. */
function without(position: Position, { kind, link }: Obstacle): Position {
  if (kind === "shut") return { ...position, map: updateLink(position.map, link.id, { shut: false }) };
  return { ...position, blockers: position.blockers.filter((blocker) => blocker.link !== link.id) };
}

/** A4: every obstacle on a link, in the order in which they are met. */
function obstaclesOn(position: Position, link: Link): Obstacle[] {
  const first = obstacleOn(position, link, link.from);
  if (!first || first.kind === "test") return first ? [first] : [];
  const rest =
    first.kind === "shut"
      ? obstaclesOn(position, { ...link, shut: false })
      : obstaclesOn(without(position, first), link);
  return [first, ...rest];
}

/** Finds a character's routes. Foes know their own ground, and heroes know of a hidden Area only when sent there. */
export function routesOf(turn: Turn) {
  const { world, character, fighter, order } = turn;
  const actor = character.uuid;
  const whole = positionOf(world, character, true);
  const position = fighter.friendly && !order ? positionOf(world, character, false) : whole;
  const { map } = position;
  const costToEnter = new Map(map.areas.map(({ id, cost }) => [id, cost.foot]));

  function diceFor(attempt: Attempt, from: string): (actions: number) => number {
    const pool = poolFor(world, character, attempt, 1);
    return (actions) => diceAmong(pool, actions, diceGainedIn(turn, areaOf(map, from), attempt.kind));
  }

  function chanceToPass(obstacle: Obstacle): (actions: number) => number {
    if (!canOvercome(obstacle)) return () => 0;
    const dice = diceFor(obstacleAttempt(world, character, obstacle), obstacle.from);
    const test = testOf(obstacle);
    return (actions) =>
      test
        ? chanceToMeet(world, dice(actions), test.difficulty)
        : chanceToForce(world, position, obstacle, dice(actions));
  }

  const moveDice = memoize((from: string) => diceFor(moveAttempt(world, character), from));
  const chanceToCover = (from: string, cost: number, actions = 1) =>
    chanceToMeet(world, moveDice(from)(actions), Math.min(cost, MAX_DIFFICULTY));

  /** A3: whether a link, or an Area that it leads into, costs more than their movement roll could ever give. */
  function isTooHard({ from, to, extraCost, test }: Link): boolean {
    const costs = [from, to].map((id) => (id === position.area.id ? 0 : (costToEnter.get(id) ?? 0)));
    return !test && !chanceToCover(position.area.id, extraCost + Math.max(...costs));
  }

  /** The map with each obstacle and hazard turned into a cost, and without the links that they could never cross. */
  const weighed = once(() => ({
    ...map,
    areas: map.areas.map((area) => {
      const risk = playsToWin(turn) ? hazardRisk(turn, area, "enter") : 0;
      return risk ? { ...area, cost: { ...area.cost, foot: area.cost.foot + EFFORT.wound * risk } } : area;
    }),
    links: map.links.flatMap((link) => {
      if (isTooHard(link)) return [];
      const detour = sumBy(obstaclesOn(position, link), (each) => EFFORT.round / chanceToPass(each)(1));
      if (!detour) return link;
      return detour === Infinity ? [] : { ...link, shut: false, test: null, extraCost: link.extraCost + detour };
    }),
  }));

  const to = memoize((goal: string): Route | undefined => {
    if (!map.areas.some(({ id }) => id === goal)) return undefined;
    const plan = planMove(weighed(), position.area.id, goal);
    return plan ? { legs: plan.legs, effort: plan.cost } : undefined;
  });

  /**
   * A move takes the cheapest route, so it aims only as far as that is the route which they want. Unless the GM has
   * named the place, it also aims no further than their dice could take them.
   */
  function moveAlong(at: Position, legs: Leg[]): { stage: Stage; covers: number } {
    const path = [at.area.id, ...legs.map((leg) => leg.to)];
    const suits = (plan: MovePlan, covers: number) =>
      isEqual(plan.path, path.slice(0, covers + 1)) && (order?.area || chanceToCover(at.area.id, plan.cost) > 0);
    let covers = legs.length;
    let plan = routeTo(at, path[covers] ?? "", "foot");
    while (covers > 1 && !suits(plan, covers)) plan = routeTo(at, path[--covers] ?? "", "foot");
    const area = areaOf(map, path[covers] ?? "");
    const chance = (actions: number) => chanceToCover(at.area.id, plan.cost, actions);
    const step = (actions: number) => ({
      kind: move.kind,
      args: { actor, to: area.id, actions },
      label: stepLabel("Move", { area: area.name }),
      odds: stepOdds("Arrive", () => chance(actions)),
    });
    return { stage: { step, chance, area, isMove: true, leaves: true }, covers };
  }

  function overcome(obstacle: Obstacle): Stage {
    const { kind, link } = obstacle;
    const chance = chanceToPass(obstacle);
    const step = (actions: number) => ({
      kind: overcomeObstacle.kind,
      args: { actor, link: link.id, obstacle: kind, actions },
      label: stepLabel(kind, { way: linkName(map, link, obstacle.to) }),
      odds: stepOdds("Succeed", () => chance(actions)),
    });
    const area = areaOf(map, carriesThrough(obstacle) ? obstacle.to : obstacle.from);
    return { step, chance, area, isMove: false, leaves: kind !== "shut" };
  }

  /** The first `most` rolls that some legs call for, in order, if each succeeds. */
  function stagesOf(legs: Leg[], most: number, at = whole): Stage[] {
    const obstacleOf = ({ link, from }: Leg) => obstacleOn(at, linkOf(at.map, link.id), from);
    const [leg] = legs;
    if (!leg || !most) return [];
    const obstacle = obstacleOf(leg);
    if (!obstacle) {
      const open = takeWhile(legs.slice(0, LONGEST_MOVE), (each) => !obstacleOf(each));
      const { stage, covers } = moveAlong(at, open);
      return [stage, ...stagesOf(legs.slice(covers), most - 1, { ...at, area: stage.area })];
    }
    const stage = overcome(obstacle);
    const rest = carriesThrough(obstacle) ? legs.slice(1) : legs;
    return [stage, ...stagesOf(rest, most - 1, { ...without(at, obstacle), area: stage.area })];
  }

  return { position, to, stagesOf };
}

export type Routes = ReturnType<typeof routesOf>;
