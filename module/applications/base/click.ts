import { type Alternative, withOverrulePrompt } from "../../documents/confirm";
import type { IntentType, Text } from "../../engine";
import { fightInView } from "../../foundry/live/world";
import { submit, type SubmitOptions } from "../../foundry/socket/submit";

/** Fixes the fight now, because the user may view another one while the action's dialog is open. */
export function withViewedFight(options: SubmitOptions = {}): SubmitOptions {
  return { ...options, fight: options.fight ?? fightInView() };
}

export interface ClickOptions extends SubmitOptions {
  /** What to offer if a rule refuses the action. */
  alternativeTo?: (refusal: Text) => Alternative | undefined;
}

/** Submits an intent for a user who clicked. If a rule refuses a GM, they are offered to overrule it. */
export function submitFromClick<Args>(type: IntentType<Args>, args: NoInfer<Args>, options?: ClickOptions) {
  const withFight = withViewedFight(options);
  return withOverrulePrompt((force) => submit(type, args, { force, ...withFight }), options?.alternativeTo);
}

export interface StartOptions extends ClickOptions {
  /** Shows the action's dialog. */
  prompt: boolean;
  /** The user clicked, so if a rule refuses a GM, they are offered to overrule it. */
  clicked?: boolean;
}

/** Opens an action's dialog, or submits it at once. It gives undefined only if the dialog is dismissed. */
export function startAction<Args>(
  type: IntentType<Args>,
  args: NoInfer<Args>,
  { prompt, clicked, ...options }: StartOptions,
  openDialog: (options: SubmitOptions) => Promise<ChatMessage | undefined>,
): Promise<ChatMessage | undefined> {
  return prompt ? openDialog(options) : (clicked ? submitFromClick : submit)(type, args, options);
}

export const isShiftClick = (event: Event): boolean => "shiftKey" in event && event.shiftKey === true;
