import type { Alternative } from "../../documents/confirm";
import { type Text, text } from "../../engine";
import { currentUser } from "../../foundry";
import { liveWorld } from "../../foundry/live/world";
import { moveObjections } from "../../games/pool/areas/actions/move";
import { currentArea } from "../../games/pool/areas/location";
import { positionOf } from "../../games/pool/areas/position";
import type { RollArgs } from "../../games/pool/roll-action";
import { actionsSoFar, runningFightOf } from "../../games/pool/round-actions";
import { OUT_OF_REACH } from "../../games/pool/targeting";
import type { ClickOptions } from "../base/click";

export const isForReach = ({ key }: Text): boolean => key === OUT_OF_REACH;

/** A2: the move to a target's Area, if the character may make one and this user knows where that is. */
export function moveIntoReach(
  { actor, targets = [], ...args }: RollArgs,
  fight: string | undefined,
): Alternative | undefined {
  const world = liveWorld(fight);
  const character = world.character(actor, "pool");
  const goal = currentArea(world, { uuid: targets[0] ?? "" });
  if (!goal || !currentArea(world, character)) return undefined;
  const position = positionOf(world, character, currentUser().isGM);
  if (!position.map.areas.some(({ id }) => id === goal.id) || moveObjections(world, position).length) return undefined;
  // P5: the move's roll fixes the number of actions, so the dialog starts with one to spare for the attack.
  const actions =
    runningFightOf(world, character) && Math.max(2, Number(args.actions) || 0, actionsSoFar(world, character).declared);
  return {
    label: text("PNP.Pool.Form.MoveCloser"),
    take: async () => (await import("./areas/roll-forms")).promptMove({ actor, fight }, { to: goal.id, actions }),
  };
}

/** Has a refusal for reach offer that move. */
export const offeringMove = (args: RollArgs, fight: string | undefined): ClickOptions => ({
  alternativeTo: (refusal) => (isForReach(refusal) ? moveIntoReach(args, fight) : undefined),
});
