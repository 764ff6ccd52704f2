import { Refusal, type WorldReader } from "../../engine";
import { liveWorld } from "../../foundry/live/world";
import { submit, type SubmitOptions } from "../../foundry/socket/submit";
import type { RollAction, RollArgs } from "../../games/pool/roll-action";
import type { PoolCharacter } from "../../games/pool/schema/actor";
import { act, isShifted } from "../base/act";
import { chosenTargets } from "../targets";
import { rollTargets } from "./pool-fields";

export interface StartOptions extends SubmitOptions {
  /** Shows the dialog. Penalties apply either way. */
  prompt: boolean;
  /** The user clicked, so a GM whom a rule refuses is offered to overrule it. */
  clicked?: boolean;
}

/** Makes any roll of the dice pool. Rejects with a Refusal, and gives undefined if a dialog is dismissed. */
export async function startRoll(
  action: RollAction,
  args: RollArgs,
  how: StartOptions,
): Promise<ChatMessage | undefined> {
  const options = { mode: how.mode, ...(how.force && { force: true }) };
  if (how.prompt) return (await import("./roll-dialog")).promptRoll(action, args, options);
  return (how.clicked ? act : submit)(action, args, options);
}

/** P23: a roll that helps goes to the targeted character, or else to the first who needs it. */
function targetsFor(action: RollAction, character: PoolCharacter, world: WorldReader): string[] {
  if (!action.canHelp) return chosenTargets();
  const choices = rollTargets(action, character, world);
  const choice = choices.find(({ uuid }) => chosenTargets().includes(uuid)) ?? choices[0];
  if (!choice) throw new Refusal("PNP.Pool.Refused.NobodyDying");
  return [choice.uuid];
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
  const prompt = !isShifted(event);
  // The dialog can switch to another kind of roll, so it always gets the target.
  const targets = prompt || action.fields.includes("target") ? targetsFor(action, character, world) : [];
  return startRoll(action, { actor, targets, ...(given ?? action.defaults?.(character)) }, { prompt, clicked: true });
}
