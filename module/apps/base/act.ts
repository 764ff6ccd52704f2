import { overruling } from "../../documents/confirm";
import type { Statable } from "../../play/engine/procedure";
import { state, type StateOptions } from "../../play/referee/state";

/** States an intent for a user who clicked. A GM whom a rule refuses is offered to overrule it. */
export function act<Args>(
  what: Statable<Args>,
  args: NoInfer<Args>,
  options?: StateOptions,
): Promise<ChatMessage | undefined> {
  return overruling((force) => state(what, args, { force, ...options }));
}

export const isShifted = (event: Event): boolean => "shiftKey" in event && event.shiftKey === true;
