// G4: the dice pool's part in leaving a fight.
import type { ActionContext, Objection, WorldReader } from "../../../engine";
import { mention, objectUnless } from "../../../engine";
import { hasFled } from "../../common/withdrawal";
import { leavingObjections } from "../dice-pool";
import { endGrapple } from "../end-grapple";
import { isInLateClash, landIfDone } from "../late-clash";
import { runningFightOf } from "../round-actions";
import type { PoolCharacter } from "../schema/actor";
import { endGrapples, isGrappled, isOut, isStunned } from "../status";

export const fleeObjections = (world: WorldReader, character: PoolCharacter): Objection[] => [
  ...objectUnless(!isOut(character, world), "PNP.Pool.Refused.Out", { who: mention(character) }),
  ...leavingObjections(character, isStunned(character), isGrappled(character, world)),
];

export function leaveFight(context: ActionContext, character: PoolCharacter): void {
  endGrapples(context, character);
  if (hasFled(character) && character.system.heldBy) endGrapple(context, character);
  const inFight = runningFightOf(context, character);
  if (inFight && isInLateClash(context, inFight)) landIfDone(context, inFight);
}
