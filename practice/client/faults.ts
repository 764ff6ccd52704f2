import { messageOf } from "../shared/objects";

export const faults: string[] = [];
const recorded = new WeakSet<object>();

/** Records a breach of the table's rules, or an error that Foundry would only have logged. Returns it, to throw. */
export function fault(cause: unknown): Error {
  const error = cause instanceof Error ? cause : new Error(messageOf(cause));
  if (!recorded.has(error)) {
    recorded.add(error);
    faults.push(error.message);
    console.error(`Practice fault: ${error.stack?.includes(error.message) ? error.stack : error.message}`);
  }
  return error;
}

/** Runs somebody else's callback, whose failure must not stop the table. */
export function guarded(callback: () => unknown): unknown {
  try {
    const result = callback();
    if (result instanceof Promise) result.catch(fault);
    return result;
  } catch (error) {
    fault(error);
    return undefined;
  }
}

/** Read by promises, JSON and Handlebars on any object. */
const PROBES = ["then", "toJSON", "toHTML"];

/** Reading a member that the object lacks is a fault, even if the error is caught. */
export function strict<T extends object>(name: string, object: T): T {
  return new Proxy(object, {
    get(target, key, receiver) {
      if (typeof key === "symbol" || key in target || PROBES.includes(key)) return Reflect.get(target, key, receiver);
      throw fault(`The practice table does not offer ${name}.${key}.`);
    },
  });
}
