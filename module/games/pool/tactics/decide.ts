import { firstOption, type WorldReader } from "../../../engine";
import type { Decision, Step } from "../../common/tactics/types";
import { shakeOff } from "../actions/recovery";
import { move } from "../areas/actions/move";
import { overcomeObstacle } from "../areas/actions/overcome-obstacle";
import { isDone, roundActionsOf } from "../round-actions";
import type { PoolCharacter } from "../schema/actor";
import { fightsOnWhenMortal, isOut, isStunned } from "../status";
import { blockStep } from "./blocking";
import { planRound } from "./round";
import { because, stepLabel } from "./steps";
import { lateClash, survival } from "./survival";
import { NOT_STUNNED, playsToWin, type PoolSituation, type Turn, turnOf, withSystem } from "./turn";

/** P18, P22: whether they are Stunned, and can spare the Drama. In the Epic genre the last point can save a life. */
export const canSpareDrama = (world: WorldReader, character: PoolCharacter): boolean =>
  isStunned(character) && character.system.drama > Number(fightsOnWhenMortal(character, world));

function shakingOff(turn: Turn): Step | undefined {
  const { world, character, opponents, held } = turn;
  if (!playsToWin(turn) || !canSpareDrama(world, character) || !opponents.length || held) return undefined;
  const option = firstOption(shakeOff, world, character.uuid, true);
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
  if (!isDone(situation, world) && !hasHadTheirOne) return act(turnOf(situation));
  // P14: the next hit would wound them more, so a Stun is worth ending even after their last action.
  const drama = roundActionsOf(situation).used && playsToWin(situation) ? shakingOff(turnOf(situation)) : undefined;
  return drama ? because("Exposed", [drama]) : because("Done");
}
