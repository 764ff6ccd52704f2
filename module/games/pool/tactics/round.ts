// How a character who can act spends their round.
import { once } from "es-toolkit";
import { orderedTarget } from "../../common/tactics/targets";
import type { Decision } from "../../common/tactics/types";
import { readyWeapons } from "../weapons";
import { bestOf, limitsOf } from "./approach";
import { type Approach, attacksOf, attackStep } from "./attacks";
import { gettingFree, healing } from "./care";
import { byNearness, closingIn, going, hasFairShot, type Mover, steppingAway, worthwhileMoves } from "./moving";
import { difficultyFrom, reachOf } from "./reach";
import { hazardRisk, routesOf } from "./routes";
import { seizing } from "./speed";
import { because } from "./steps";
import { type Enemy, playsToWin, type Turn } from "./turn";

const WHY_TARGET = { best: "Best", first: "First", spread: "Spread", strongest: "Strongest", weakest: "Weakest" };

const whyTarget = ({ order, temperament }: Turn): string => (order ? "Ordered" : WHY_TARGET[temperament.target]);

/** The target that an order or the plain tactic settles before reach is looked at. */
function settledTarget(turn: Turn): Enemy | undefined {
  const ordered = orderedTarget(turn);
  if (ordered) return turn.opponents.find(({ character }) => character.uuid === ordered.uuid);
  return turn.temperament.skill === "none" ? turn.opponents[0] : undefined;
}

/** What every way to spend the round is built from. Routes are found only if someone asks for them. */
function prepare(turn: Turn) {
  const only = settledTarget(turn);
  const attacks = attacksOf(turn, only);
  const limits = limitsOf(turn, attacks.weapons);
  const staying = attacks.from(turn.area);
  const { rolls, freed } = gettingFree(turn);
  const freedAttacks = once(() => (rolls.length ? attacksOf(freed, only) : attacks));
  const isAlone = turn.temperament.skill === "none" || turn.order?.action === "move";
  const mover = once((): Mover | undefined =>
    turn.area && !(rolls.length && isAlone)
      ? { turn: freed, limits, routes: routesOf(freed), attacks: freedAttacks(), first: rolls, staying }
      : undefined,
  );
  const attacking: Approach = { why: whyTarget(turn), before: [], after: staying };
  const freeing = (): Approach[] => {
    const after = freedAttacks().from(turn.area);
    const approach = { why: "Hindered", before: rolls, after: after.canReach ? after : undefined, failing: staying };
    return rolls.length && turn.temperament.skill !== "none" ? [approach] : [];
  };
  const choose = (approaches: Approach[], regardless = false) => bestOf(turn, limits, approaches, regardless);
  const moves = (find: (mover: Mover) => Approach[]) => {
    const found = mover();
    return found ? find(found) : [];
  };
  return { turn, only, attacks, staying, mover, attacking, freeing, choose, moves };
}

type Round = ReturnType<typeof prepare>;

/** Says why someone has nothing to do. */
function idle({ turn, staying, mover, only }: Round): Decision {
  if (turn.declared) return because("NothingLeft");
  if (staying.isAnyoneInReach) return because("Harmless");
  if (!turn.area) return because("NoArea");
  if (turn.temperament.stance === "holds" && !turn.order) return because("Holds");
  const found = mover();
  if (!found) return because("CannotLeave");
  return because(byNearness(found, only ? [only] : turn.opponents).length ? "CannotMove" : "NoRoute");
}

/** P8: two who each move to the other's Area in one clash would pass each other, so the second to roll waits. */
function waiting({ turn, only }: Round): Decision | undefined {
  const wanted = only ? [only] : turn.opponents.filter(({ isUp }) => isUp);
  const isAwaited = !turn.held && !turn.order && wanted.length > 0 && wanted.every(({ isMoving }) => isMoving);
  return isAwaited ? because("Waits") : undefined;
}

function orderedMove(round: Round): Decision {
  const { turn, mover, choose } = round;
  const found = mover();
  if (!found) return because(turn.area ? "CannotLeave" : "NoArea");
  const goal = turn.order?.area;
  const upright = turn.opponents.filter(({ isUp }) => isUp);
  const route = goal ? found.routes.to(goal) : byNearness(found, upright)[0]?.route;
  if (!route) return because(goal ? "NoRouteThere" : "NoRoute");
  if (!route.legs.length) return because("AlreadyThere");
  const approaches = going(found, route.legs, "Ordered", 1).map(({ why, before }) => ({ why, before }));
  return choose(approaches, true) ?? because("CannotMove");
}

/** They attack a target in reach whatever the odds, and otherwise close in. */
function atSettledTarget(round: Round, only: Enemy): Decision | undefined {
  const { staying, attacking, choose, moves } = round;
  if (staying.canReach) return choose([attacking], true);
  return (
    waiting(round) ??
    choose(
      moves((mover) => closingIn(mover, [only])),
      true,
    )
  );
}

function withBasicSkill(round: Round): Decision | undefined {
  const { turn, attacks, staying, attacking, freeing, choose, moves } = round;
  const { stance } = turn.temperament;
  const isFresh = !turn.landed && !turn.order;
  const isInMelee = turn.opponents.some(({ area }) => area === turn.area);
  const canShoot = attacks.weapons.some(({ isRanged }) => isRanged);
  const isContent = staying.canReach && (isInMelee || hasFairShot(staying));
  const mayLeave = stance !== "holds" || turn.order;
  return (
    (isFresh && isContent ? choose(freeing()) : undefined) ??
    (isFresh && stance === "keepsAway" && isInMelee && canShoot ? choose(moves(steppingAway)) : undefined) ??
    (isContent ? choose([attacking]) : undefined) ??
    (mayLeave && !staying.canReach ? waiting(round) : undefined) ??
    (mayLeave && !isInMelee ? choose(moves((mover) => closingIn(mover, turn.opponents))) : undefined) ??
    choose(freeing()) ??
    choose([attacking])
  );
}

function withAllSkill(round: Round): Decision | undefined {
  const { turn, attacks, staying, attacking, freeing, choose, moves } = round;
  // Once the round is under way they keep to it, unless they have nobody to attack.
  if (turn.landed && staying.canReach) return choose([attacking]);
  const { area, opponents, order } = turn;
  const mayLeave = turn.temperament.stance !== "holds" || order;
  const patient = order ? undefined : healing(turn);
  const heals = patient
    ? [{ why: "Heals", before: [patient], after: staying.canReach ? staying : undefined, failing: staying }]
    : [];
  const couldGain =
    area &&
    (attacks.weapons.some(({ isRanged }) => isRanged) ||
      !opponents.some((each) => each.isUp && each.area === area) ||
      hazardRisk(turn, area, "roundEnd") > 0);
  const awaited = staying.canReach ? undefined : waiting(round);
  const isMobile = mayLeave && !awaited;
  const elsewhere = isMobile && couldGain ? moves((mover) => worthwhileMoves(mover, opponents)) : [];
  return (
    choose([attacking, ...elsewhere, ...freeing(), ...heals, ...seizing(turn, staying)]) ??
    awaited ??
    (isMobile && !staying.isAnyoneInReach ? choose(moves((mover) => closingIn(mover, opponents))) : undefined)
  );
}

/** Someone with no skill has one attack and one weapon, so with their target in reach there is nothing to weigh. */
function plainAttack(turn: Turn): Decision | undefined {
  const target = turn.temperament.skill === "none" && turn.order?.action !== "move" ? settledTarget(turn) : undefined;
  const [weapon] = readyWeapons(turn.character);
  if (!target || !difficultyFrom(turn, turn.area, reachOf(weapon), target)) return undefined;
  const chance = () => attacksOf(turn, target).from(turn.area).first(1)?.targets[0]?.odds.first.wound ?? 0;
  return because(whyTarget(turn), [attackStep(turn, weapon, [target], { actions: 1, times: 1, chance })]);
}

export function planRound(turn: Turn): Decision {
  const plain = plainAttack(turn);
  if (plain) return plain;
  const round = prepare(turn);
  if (turn.order?.action === "move") return orderedMove(round);
  if (!turn.opponents.length) return round.choose(round.freeing()) ?? because("NoEnemy");
  const bySkill = playsToWin(turn) ? withAllSkill : withBasicSkill;
  return (round.only ? atSettledTarget(round, round.only) : bySkill(round)) ?? idle(round);
}
