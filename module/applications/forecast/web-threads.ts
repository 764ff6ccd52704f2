// A browser's side of the threads.
import { clamp } from "es-toolkit";
import type { FromThread } from "../../sim/serve";
import { ThreadPool } from "../../sim/thread-pool";
// It is resolved against this code's own address, so it has any route prefix.
import workerUrl from "./worker?worker&url";

export const pool = new ThreadPool((onMessage, onEnd) => {
  const worker = new Worker(workerUrl, { name: "Pool & Pull forecast" });
  worker.addEventListener("message", ({ data }: MessageEvent<FromThread>) => onMessage(data));
  worker.addEventListener("messageerror", onEnd);
  worker.addEventListener("error", (event) => {
    // The page plays the same fights next, and reports any error in them itself.
    event.preventDefault();
    onEnd();
  });
  return { post: (message) => worker.postMessage(message), stop: () => worker.terminate() };
}, navigator.hardwareConcurrency || 2);

/** One core is left for the table. More than six would cost more memory than they save time. */
export const WORKERS = clamp(pool.cores - 1, 1, 6);

export const startWorkers = (): void => void pool.threads(WORKERS);
