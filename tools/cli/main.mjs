#!/usr/bin/env node
import path from "node:path";
import { parseArgs } from "node:util";
import { main } from "../command.mjs";
import { ROOT } from "../files.mjs";
import { readManifest } from "../manifest.mjs";
import { install } from "./install.mjs";
import { systemsFolder } from "./places.mjs";
import { DEFAULT_PORT, parsePort, serve } from "./serve.mjs";

const HELP = `Usage:
  pool-and-pull [--port N]        Serve the practice table on this computer (port ${DEFAULT_PORT} by default)
  pool-and-pull install [folder]  Put the system into Foundry's user data folder (the usual one by default)
  pool-and-pull --version
  pool-and-pull --help`;

await main(async () => {
  const { values, positionals } = parseArgs({
    options: { port: { type: "string" }, help: { type: "boolean", short: "h" }, version: { type: "boolean" } },
    allowPositionals: true,
  });
  const [command, folder, ...extra] = positionals;
  const dist = path.join(ROOT, "dist");
  if (values.help) return console.log(HELP);
  if (values.version) return console.log(readManifest(dist).version);
  if (command === undefined) return serve(parsePort(values.port));
  if (command !== "install") throw new Error(`There is no command called “${command}”.\n${HELP}`);
  if (values.port !== undefined) throw new Error("--port is for the practice table, not for install.");
  if (extra.length > 0) throw new Error("install takes one folder. Put quotes around a path with spaces in it.");
  console.log(install(dist, systemsFolder(folder)));
});
