import { overruling } from "../../documents/confirm";
import type { IntentType } from "../../engine";
import { fightInView } from "../../foundry/live/world";
import { submit, type SubmitOptions } from "../../foundry/socket/submit";

/** Fixes the fight now, because the user may view another one while the action's dialog is open. */
export function inFightInView(options: SubmitOptions = {}): SubmitOptions {
  return { ...options, fight: options.fight ?? fightInView() };
}

/** Submits an intent for a user who clicked. If a rule refuses a GM, they are offered to overrule it. */
export function act<Args>(type: IntentType<Args>, args: NoInfer<Args>, options?: SubmitOptions) {
  const withFight = inFightInView(options);
  return overruling((force) => submit(type, args, { force, ...withFight }));
}

export const isShifted = (event: Event): boolean => "shiftKey" in event && event.shiftKey === true;
