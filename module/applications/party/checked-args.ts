import { type IntentType, parse } from "../../engine";

/** Stored arguments, such as those of a card's offer, once they are known to fit. */
export function checkedArgs<Args>(type: IntentType<Args>, args: unknown): Args {
  parse(type.args, args);
  // The schema's input type is `Args`, and it has just accepted this.
  return args as Args;
}
