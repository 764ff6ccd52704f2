// The entry point of a Web Worker. It is bundled apart, with nothing of Foundry's in it.
import { serve, type ToThread } from "../../sim/serve";

const listener = serve((message) => postMessage(message));
addEventListener("message", ({ data }: MessageEvent<ToThread>) => listener(data));
