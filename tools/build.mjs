import { parseArgs } from "node:util";
import { build } from "./build/steps.mjs";
import { main } from "./command.mjs";

await main(async () => {
  const { values } = parseArgs({ options: { only: { type: "string" }, force: { type: "boolean" } } });
  await build({ only: values.only?.split(","), force: values.force });
});
