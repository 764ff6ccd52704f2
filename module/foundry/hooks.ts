import { SYSTEM_ID } from "./system";

interface AnyHooks {
  on(name: string, listener: (...args: never[]) => unknown): number;
  off(name: string, id: number): void;
  call(name: string, ...args: unknown[]): boolean;
  callAll(name: string, ...args: unknown[]): void;
}

// The types list core's hooks one by one, and we also build their names and add our own.
export const hooks = Hooks as unknown as AnyHooks;

/** Called on the client that submits an intent, with a copy of it. Return false to cancel it. */
export const PRE_EXCHANGE = `${SYSTEM_ID}.preExchange`;
/** Called on every client when a card's writes are done, with its message and a summary. */
export const EXCHANGE = `${SYSTEM_ID}.exchange`;

/** Listens to several hooks, and returns the function that stops listening. */
export function listen(names: readonly string[], listener: (...args: never[]) => void): () => void {
  const ids = names.map((name) => [name, hooks.on(name, listener)] as const);
  return () => ids.forEach(([name, id]) => hooks.off(name, id));
}

export const documentHooks = (...documents: string[]): string[] =>
  documents.flatMap((name) => [`create${name}`, `update${name}`, `delete${name}`]);
