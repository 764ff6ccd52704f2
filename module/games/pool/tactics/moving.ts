// Where a character would go, and what the way there is worth.
import { minBy, range, sortBy, sumBy, takeWhile, uniq } from "es-toolkit";
import { pickTarget } from "../../common/tactics/targets";
import { movedAlready } from "../areas/actions/move";
import { type Area, areaOf, neighbours } from "../areas/rules/map";
import type { Leg } from "../areas/rules/move";
import type { Limits } from "./approach";
import type { Approach, Attacks, AttacksByArea } from "./attacks";
import { hazardRisk, type Route, type Routes, type Stage } from "./routes";
import type { Preparation } from "./steps";
import { type Enemy, hasHeldMove, type Turn } from "./turn";
import { WORTH } from "./worth";

/** What it takes to plan a move. `turn` is as it would be after `first`, the rolls that free them to leave. */
export interface Mover {
  turn: Turn;
  limits: Limits;
  routes: Routes;
  attacks: AttacksByArea;
  first: Preparation[];
  /** The attacks that they have if they get nowhere. */
  staying: Attacks;
}

/** No round is planned with more rolls on the way than this. */
const MOST_STAGES = 3;
/** Only the ways to this many of the nearest enemy Areas are weighed. */
const NEAREST = 3;
/** From another Area, a shot with less chance than this to Stun is not worth staying for. */
const FAIR_SHOT = 0.1;
/** What getting nearer is worth at the least, to someone who has nothing else to do. */
const LEAST_PROGRESS = 0.05;

export const hasFairShot = (attacks: Attacks): boolean =>
  attacks.first(1)?.targets.some(({ odds }) => odds.first.stun >= FAIR_SHOT) ?? false;

/** A2, P8: the stages that can be rolled in this round. A held one changes nothing, so no other can follow it. */
function stagesNow({ turn, routes }: Mover, legs: Leg[]): { now: Stage[]; all: number } {
  const stages = routes.stagesOf(legs, MOST_STAGES);
  const isRolled = hasHeldMove(turn.world, turn.fight, turn.fighter);
  let hasMoved = !isRolled && movedAlready(routes.position).length > 0;
  const now = takeWhile(stages.slice(0, turn.inClash ? 1 : MOST_STAGES), ({ isMove }) => {
    const isAllowed = !isMove || !hasMoved;
    hasMoved ||= isMove;
    return isAllowed;
  });
  return { now, all: stages.length };
}

/** Going along some legs, and attacking from where that ends. `worth` is what arriving adds to later rounds. */
export function going(mover: Mover, legs: Leg[], why: string, worth: number): Approach[] {
  const { now, all } = stagesNow(mover, legs);
  const end = now.at(-1)?.area;
  if (!end) return [];
  const before = [...mover.first, ...now.map(({ step, chance }) => ({ step, chance, worth: worth / all }))];
  const after = mover.attacks.from(end);
  return [{ why, before, after: after.canReach ? after : undefined, failing: mover.staying }];
}

/** The enemies to whom a route leads, nearest first. */
export function byNearness({ routes }: Mover, enemies: Enemy[]): { enemy: Enemy; route: Route }[] {
  const found = enemies.flatMap((enemy) => {
    const route = enemy.area && routes.to(enemy.area.id);
    return route ? { enemy, route } : [];
  });
  return sortBy(found, [({ route }) => route.effort]);
}

/** The most that a round of attacks could gain. */
function bestRound({ limits }: Mover, attacks: Attacks): number {
  const counts = attacks.canReach ? range(1, Math.min(limits.attacks, limits.actions, 3) + 1) : [];
  return Math.max(0, ...counts.map((count) => attacks.expected(count, count)));
}

const areaAfter = ({ routes }: Mover, leg: Leg): Area => areaOf(routes.position.map, leg.to);

/** Towards the temperament's pick among the nearest enemies, as far as the first Area that gives a fair shot. */
export function closingIn(mover: Mover, enemies: Enemy[]): Approach[] {
  const found = byNearness(mover, enemies).filter(({ route }) => route.legs.length);
  const nearest = found.filter(({ route }) => route.effort === found[0]?.route.effort);
  const picked = pickTarget(
    mover.turn,
    nearest.map(({ enemy }) => enemy.character),
  );
  const { legs = [] } = (nearest.find(({ enemy }) => enemy.character === picked) ?? found[0])?.route ?? {};
  const stop = legs.findIndex((leg) => hasFairShot(mover.attacks.from(areaAfter(mover, leg))));
  const wanted = stop < 0 ? legs : legs.slice(0, stop + 1);
  const last = wanted.at(-1);
  if (!last) return [];
  const worth = bestRound(mover, mover.attacks.from(areaAfter(mover, last)));
  return going(mover, wanted, "Closes", Math.max(LEAST_PROGRESS, worth));
}

/** Into the nearest Area that holds no enemy and gives a fair shot, if one movement roll leads there. */
export function steppingAway(mover: Mover): Approach[] {
  const { turn, routes, attacks } = mover;
  const { map, area: here } = routes.position;
  const ways = neighbours(map, here.id).flatMap((area) => {
    const route = turn.opponents.some((each) => each.area?.id === area.id) ? undefined : routes.to(area.id);
    if (
      !route ||
      !hasFairShot(attacks.from(area)) ||
      hazardRisk(turn, area, "enter") + hazardRisk(turn, area, "roundEnd")
    )
      return [];
    const [stage] = routes.stagesOf(route.legs, 1);
    return stage?.isMove && stage.area === area ? { area, route } : [];
  });
  const best = minBy(ways, ({ route }) => route.effort);
  return best ? going(mover, best.route.legs, "KeepsAway", bestRound(mover, attacks.from(best.area)) / 2) : [];
}

/** Every move that could pay: to a neighbouring Area, or to one on the way to the nearest enemies. */
export function worthwhileMoves(mover: Mover, enemies: Enemy[]): Approach[] {
  const { turn, routes, attacks } = mover;
  const { map, area: here } = routes.position;
  const toEnemies = uniq(byNearness(mover, enemies).map(({ route }) => route)).slice(0, NEAREST);
  const onTheWay = toEnemies.flatMap(({ legs }) => legs.slice(-NEAREST).map((leg) => areaAfter(mover, leg)));
  const worthOf = (area: Area) =>
    bestRound(mover, attacks.from(area)) - WORTH.unharmed * hazardRisk(turn, area, "roundEnd");
  const worthHere = worthOf(here);
  return uniq([...onTheWay, ...neighbours(map, here.id)]).flatMap((area) => {
    const gain = worthOf(area) - worthHere;
    const route = gain > 0 ? routes.to(area.id) : undefined;
    if (!route) return [];
    const risk = sumBy(route.legs, (leg) => hazardRisk(turn, areaAfter(mover, leg), "enter"));
    const why =
      bestRound(mover, attacks.from(area)) <= bestRound(mover, attacks.from(here))
        ? "Hazard"
        : mover.staying.canReach
          ? "BetterPlace"
          : "Closes";
    // A place that takes many rounds to reach is worth less.
    return going(mover, route.legs, why, gain / Math.max(1, route.effort / 4) - WORTH.unharmed * risk);
  });
}
