import { isModel } from "../data/model";
import { isRecord, valueAt } from "../engine";

/**
 * The arguments for an update of an actor or item. A compendium's entry may still be stored in an older format, and be
 * upgraded each time that it is read. So an edit saves its whole `system`, or the new text would be converted again.
 */
export function withWholeSystem<A extends [data?: object, options?: object]>(document: Actor | Item, args: A): A {
  const [data = {}, options] = args;
  const system: unknown = document.system;
  if (!document.pack || ("isToken" in document && document.isToken) || !isModel(system)) return args;
  const given = foundry.utils.expandObject(data);
  if (!isRecord(valueAt(given, "system"))) return args;
  const whole = foundry.utils.mergeObject({ system: system.toObject() }, given);
  return Object.assign(args, [whole, { ...options, diff: false }]);
}
