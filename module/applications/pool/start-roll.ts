import { intersection } from "es-toolkit";
import { Refusal, type WorldReader } from "../../engine";
import { fightInView, liveWorld } from "../../foundry/live/world";
import type { RollAction, RollArgs } from "../../games/pool/roll-action";
import type { PoolCharacter } from "../../games/pool/schema/actor";
import { isShiftClick, startAction, type StartOptions } from "../base/click";
import { chosenTargets } from "../targets";
import { rollTargets } from "./pool-fields";
import { offeringMove } from "./reach";

/** Makes any roll of the dice pool. Penalties apply with or without the dialog. */
export function startRoll(action: RollAction, args: RollArgs, { mode, force, prompt, clicked, check }: StartOptions) {
  const options = { mode, prompt, clicked, check, ...(force && { force }), ...offeringMove(args, fightInView()) };
  return startAction(action, args, options, async (rest) =>
    (await import("./roll-dialog")).promptRoll(action, args, rest),
  );
}

/** P23, P25: a roll that helps goes to whoever is targeted and needs it, or else to the first who needs it. */
function targetsFor(action: RollAction, character: PoolCharacter, world: WorldReader): string[] {
  if (!action.canHelp) return chosenTargets();
  const choices = rollTargets(action, character, world).map(({ uuid }) => uuid);
  if (!choices.length) throw new Refusal(action.nobodyToHelp ?? "PNP.Refused.NotOffered");
  const targeted = intersection(choices, chosenTargets());
  return targeted.length ? targeted : choices.slice(0, 1);
}

/** A click on a sheet or on the board. Shift skips the dialog. */
export function clickRoll(
  action: RollAction,
  actor: string,
  event: Event,
  given?: Partial<RollArgs>,
): Promise<unknown> {
  const world = liveWorld();
  const character = world.character(actor, "pool");
  const prompt = !isShiftClick(event);
  // The dialog can switch to another kind of roll, so it always gets the target.
  const targets = prompt || action.fields.includes("target") ? targetsFor(action, character, world) : [];
  return startRoll(action, { actor, targets, ...(given ?? action.defaults?.(character)) }, { prompt, clicked: true });
}
