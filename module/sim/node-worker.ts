// The entry point of a thread in Node. It is built as lib/sim/worker.js.
import { fromNode } from "./node-threads";
import { serve } from "./serve";

const { parentPort } = await fromNode("worker_threads");
parentPort?.on(
  "message",
  serve((message) => parentPort.postMessage(message)),
);
