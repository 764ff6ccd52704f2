import { overruling } from "../../documents/confirm";
import type { IntentType } from "../../engine";
import { fightInView } from "../../foundry/live/world";
import { submit, type SubmitOptions } from "../../foundry/socket/submit";

/** Names the fight now, so that an action stays in the one that it was started from while its dialog is open. */
export function inFightInView(options: SubmitOptions = {}): SubmitOptions {
  return { ...options, fight: options.fight ?? fightInView() };
}

/** States an intent for a user who clicked. A GM whom a rule refuses is offered to overrule it. */
export function act<Args>(
  what: IntentType<Args>,
  args: NoInfer<Args>,
  options?: SubmitOptions,
): Promise<ChatMessage | undefined> {
  const settled = inFightInView(options);
  return overruling((force) => submit(what, args, { force, ...settled }));
}

export const isShifted = (event: Event): boolean => "shiftKey" in event && event.shiftKey === true;
