import { fault, guarded, strict } from "./faults";

type Callback = (...args: unknown[]) => unknown;

const listeners = new Map<string, { id: number; callback: Callback; once: boolean }[]>();
let lastId = 0;

function on(name: string, callback: Callback, { once = false } = {}): number {
  if (name === "renderChatMessage") throw fault("renderChatMessage is deprecated: use renderChatMessageHTML.");
  listeners.set(name, [...(listeners.get(name) ?? []), { id: ++lastId, callback, once }]);
  return lastId;
}

function off(name: string, which: number | Callback): void {
  const kept = listeners.get(name)?.filter(({ id, callback }) => id !== which && callback !== which);
  listeners.set(name, kept ?? []);
}

/** Listeners are not awaited, so only a synchronous `false` can cancel. */
function run(name: string, args: unknown[], cancellable: boolean): boolean {
  for (const { id, callback, once } of listeners.get(name) ?? []) {
    if (once) off(name, id);
    if (guarded(() => callback(...args)) === false && cancellable) return false;
  }
  return true;
}

export const Hooks = strict("Hooks", {
  on,
  off,
  once: (name: string, callback: Callback) => on(name, callback, { once: true }),
  call: (name: string, ...args: unknown[]) => run(name, args, true),
  callAll: (name: string, ...args: unknown[]) => run(name, args, false),
});
