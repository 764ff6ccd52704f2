import { parseArgs } from "node:util";
import { build } from "./build/steps.mjs";
import { parsePort, serve } from "./cli/serve.mjs";
import { main } from "./command.mjs";

await main(async () => {
  const port = parsePort(parseArgs({ options: { port: { type: "string" } } }).values.port);
  await build();
  await serve(port);
});
