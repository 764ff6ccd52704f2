// Node's side of the threads. The library is also bundled for browsers, so Node's modules are asked for only when run.
import { once } from "es-toolkit";
import type { FromThread, ToThread } from "./serve";
import { ThreadPool } from "./thread-pool";

interface Port<In, Out> {
  postMessage(message: Out): void;
  on(event: "message", listener: (message: In) => void): void;
}

interface NodeWorker extends Port<FromThread, ToThread> {
  once(event: "error" | "exit" | "messageerror", listener: () => void): void;
  terminate(): unknown;
  unref(): void;
}

/** What we use of them. This folder is compiled without Node's types. */
interface NodeModules {
  os: { availableParallelism(): number };
  worker_threads: {
    Worker: new (file: URL, options: object) => NodeWorker;
    parentPort: Port<ToThread, FromThread> | null;
  };
}

export const fromNode = <Name extends keyof NodeModules>(name: Name) =>
  import(/* @vite-ignore */ `node:${name}`) as Promise<NodeModules[Name]>;

/** Only the built library has this file. Run from the source, no thread starts, so none can play an older build's rules. */
const WORKER = "../sim/worker.js";

/** Undefined outside Node. */
export const nodeThreads = once(async (): Promise<ThreadPool | undefined> => {
  const modules = await Promise.all([fromNode("worker_threads"), fromNode("os")]).catch(() => undefined);
  if (!modules) return undefined;
  const [{ Worker }, os] = modules;
  return new ThreadPool((onMessage, onEnd) => {
    // eslint-disable-next-line no-restricted-syntax -- `url` is standard JavaScript, and is none of Vite's additions.
    const file = new URL(WORKER, import.meta.url);
    // The program's own flags, such as --input-type, can keep a thread from starting.
    const worker = new Worker(file, { execArgv: [] });
    worker.on("message", onMessage);
    for (const event of ["error", "exit", "messageerror"] as const) worker.once(event, onEnd);
    worker.unref();
    return { post: (message) => worker.postMessage(message), stop: () => worker.terminate() };
  }, os.availableParallelism());
});
