import { Refusal } from "../../engine/refusal";
import type { PoolCharacter } from "../../engine/world";
import type { WorldReader } from "../../engine/world-reader";
import { submit, type SubmitOptions } from "../../foundry/socket/submit";
import { type RollName, ROLLS } from "../../games/pool/actions/deeds";
import type { RollArgs } from "../../games/pool/roll-action";
import { fateOfCharacter } from "../../games/pool/status";
import { act, isShifted } from "../base/act";
import { chosenTargets, targetChoices } from "../targets";

export interface StartOptions extends SubmitOptions {
  /** Shows the dialog. Without it, every penalty still counts. */
  prompt: boolean;
  /** The user clicked, so a GM whom a rule refuses is offered to overrule it. */
  clicked?: boolean;
}

/** Makes any roll of the dice pool. Rejects with a Refusal, and gives nothing if a dialog is dismissed. */
export async function startRoll(name: RollName, args: RollArgs, how: StartOptions): Promise<ChatMessage | undefined> {
  const { mode, force } = how;
  const options = { mode, ...(force ? { force } : {}) };
  if (how.prompt) return (await import("./roll-dialog")).promptRoll(name, args, options);
  return (how.clicked ? act : submit)(ROLLS[name], args, options);
}

/** A click on a sheet or on the board. Shift skips the dialog. */
export function clickRoll(name: RollName, args: RollArgs, event: Event): Promise<unknown> {
  const prompt = !isShifted(event);
  const aims = name === "attack" || name === "grapple" || name === "maneuver" || name === "oppose";
  // The dialog can be turned to another kind of roll, so it is always told the target.
  const targets = aims || prompt ? chosenTargets() : [];
  return startRoll(name, { targets, ...args }, { prompt, clicked: true });
}

/** The dying whom this user can see to, the healer among them. */
export function patientsOf(character: PoolCharacter, world: WorldReader): { uuid: string; name: string }[] {
  return [...targetChoices(world, character.uuid, "pool"), character].filter(
    ({ uuid }) => fateOfCharacter(world.character(uuid, "pool"), world) === "dying",
  );
}

/** P23: Healing goes to the targeted patient, or else the first who needs it. */
export function clickHeal(healer: PoolCharacter, world: WorldReader, event: Event): Promise<unknown> {
  const patients = patientsOf(healer, world);
  const patient = patients.find(({ uuid }) => chosenTargets().includes(uuid)) ?? patients[0];
  if (!patient) throw new Refusal("PNP.Pool.Refused.NobodyDying");
  return clickRoll("heal", { actor: healer.uuid, targets: [patient.uuid] }, event);
}
