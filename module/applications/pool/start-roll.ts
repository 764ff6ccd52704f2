import type { Stage } from "../../engine/world-reader";
import type { PoolCharacter } from "../../engine/world";
import { fate } from "../../games/pool/status";
import type { DeedArgs } from "../../games/pool/roll-action";
import { DEEDS, type DeedName } from "../../games/pool/actions/deeds";
import { state, type StateOptions } from "../../foundry/socket/submit";
import { Refusal } from "../../engine/refusal";
import { act, isShifted } from "../base/act";
import { chosenTargets, targetChoices } from "../targets";

export interface Manner extends StateOptions {
  /** Shows the dialog. Without it, every penalty still counts. */
  prompt: boolean;
  /** The user clicked, so a GM whom a rule refuses is offered to overrule it. */
  clicked?: boolean;
}

/** Makes any roll of the dice pool. Rejects with a Refusal, and gives nothing if a dialog is dismissed. */
export async function startRoll(deed: DeedName, args: DeedArgs, manner: Manner): Promise<ChatMessage | undefined> {
  const { mode, force } = manner;
  const options = { mode, ...(force ? { force } : {}) };
  if (manner.prompt) return (await import("./roll-dialog")).promptRoll(deed, args, options);
  return (manner.clicked ? act : state)(DEEDS[deed], args, options);
}

/** A click on a sheet or on the board. Shift skips the dialog. */
export function clickRoll(deed: DeedName, args: DeedArgs, event: Event): Promise<unknown> {
  const prompt = !isShifted(event);
  const aims = deed === "attack" || deed === "grapple" || deed === "maneuver" || deed === "oppose";
  // The dialog can be turned to another kind of roll, so it is always told the target.
  const targets = aims || prompt ? chosenTargets() : [];
  return startRoll(deed, { targets, ...args }, { prompt, clicked: true });
}

/** The dying whom this user can see to, the healer among them. */
export function patientsOf(character: PoolCharacter, stage: Stage): { uuid: string; name: string }[] {
  return [...targetChoices(stage, character.uuid, "pool"), character].filter(
    ({ uuid }) => fate(stage.character(uuid, "pool"), stage) === "dying",
  );
}

/** P23: Healing goes to the targeted patient, or else the first who needs it. */
export function clickHeal(healer: PoolCharacter, stage: Stage, event: Event): Promise<unknown> {
  const patients = patientsOf(healer, stage);
  const patient = patients.find(({ uuid }) => chosenTargets().includes(uuid)) ?? patients[0];
  if (!patient) throw new Refusal("PNP.Pool.Refused.NobodyDying");
  return clickRoll("heal", { actor: healer.uuid, targets: [patient.uuid] }, event);
}
