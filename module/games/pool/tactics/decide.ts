import { firstOption } from "../../../engine";
import type { Decision, Step } from "../../common/tactics/types";
import { shakeOff } from "../actions/recovery";
import { move } from "../areas/actions/move";
import { overcomeObstacle } from "../areas/actions/overcome-obstacle";
import { isDone, roundActionsOf } from "../round-actions";
import { fightsOnWhenMortal, isOut, isStunned } from "../status";
import { blockStep } from "./blocking";
import { planRound } from "./round";
import { because, stepLabel } from "./steps";
import { lateClash, survival } from "./survival";
import { NOT_STUNNED, playsToWin, type PoolSituation, type Turn, turnOf, withSystem } from "./turn";

/** P18, P22: Drama ends a Stun for no action. In the Epic genre a point can save a life, so the last is kept. */
function shakingOff(turn: Turn): Step | undefined {
  const { world, character, opponents } = turn;
  const kept = fightsOnWhenMortal(character, world) ? 1 : 0;
  if (!playsToWin(turn) || !isStunned(character) || character.system.drama <= kept || !opponents.length)
    return undefined;
  const option = turn.held ? undefined : firstOption(shakeOff, world, character.uuid, true);
  return option && { kind: shakeOff.kind, args: option.args, label: stepLabel("ShakeOff") };
}

const goesAnywhere = ({ kind }: Step): boolean => kind === move.kind || kind === overcomeObstacle.kind;

/** A4: someone who stays in their Area by choice blocks the way in first, since they have no step after their last action. */
function withBlock(turn: Turn, { steps, reason }: Decision): Decision {
  const isGuard = turn.temperament.stance === "holds";
  const stays = !turn.order && !turn.declared && !steps.some(goesAnywhere);
  const block = stays && (isGuard || (playsToWin(turn) && steps.length > 0)) ? blockStep(turn) : undefined;
  return { steps: block ? [block, ...steps] : steps, reason };
}

function act(turn: Turn): Decision {
  const drama = shakingOff(turn);
  if (!drama) return withBlock(turn, planRound(turn));
  const { steps, reason } = act(withSystem(turn, NOT_STUNNED));
  return steps.length ? { steps: [drama, ...steps], reason } : withBlock(turn, planRound(turn));
}

export function decide(situation: PoolSituation): Decision {
  const { world, character, temperament } = situation;
  const response = lateClash(situation) ?? survival(situation);
  if (response) return response;
  if (isOut(character, world)) return because("Out");
  const hasHadTheirOne = temperament.skill === "none" && roundActionsOf(situation).used > 0;
  return isDone(situation, world) || hasHadTheirOne ? because("Done") : act(turnOf(situation));
}
