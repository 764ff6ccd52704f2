import { withLaterPrompt } from "../../documents/confirm";
import type { IntentType } from "../../engine";
import { submitFromClick } from "../base/click";

/** G1: submits a GM's correction, and asks about any later cards that could then no longer stand. */
export function correct<Args extends { also?: string[] }>(type: IntentType<Args>, args: NoInfer<Args>) {
  return withLaterPrompt((also) => submitFromClick(type, { ...args, also }));
}
