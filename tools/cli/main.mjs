#!/usr/bin/env node
import path from "node:path";
import { parseArgs } from "node:util";
import { main } from "../command.mjs";
import { ROOT } from "../files.mjs";
import { readManifest } from "../manifest.mjs";
import { DEFAULT_FIGHTS, DEFAULT_SEED, forecast } from "./forecast.mjs";
import { install } from "./install.mjs";
import { systemsFolder } from "./places.mjs";
import { DEFAULT_PORT, parsePort, serve } from "./serve.mjs";

const HELP = `Usage:
  pool-and-pull [--port N]        Serve the practice table on this computer (port ${DEFAULT_PORT} by default)
  pool-and-pull install [folder]  Put the system into Foundry's user data folder (the usual one by default)
  pool-and-pull forecast FILE     Play the encounter in a YAML or JSON file many times, and say how it goes
      --fights N                  How many times (${DEFAULT_FIGHTS} by default)
      --seed N                    The same seed gives the same figures (${DEFAULT_SEED} by default)
      --first SIDE                Who acts first in a dice-pool round: heroes, foes or either (the default)
      --workers N                 How many threads play (one for each core by default)
      --json                      Print the figures as JSON
  pool-and-pull --version
  pool-and-pull --help

There are encounter files to start from in ${path.join(ROOT, "examples")}.`;

const TEXT = /** @type {const} */ ({ type: "string" });
const FLAG = /** @type {const} */ ({ type: "boolean" });
const FORECAST_OPTIONS = { fights: TEXT, seed: TEXT, first: TEXT, workers: TEXT, json: FLAG };

await main(async () => {
  const { values, positionals } = parseArgs({
    options: { port: TEXT, ...FORECAST_OPTIONS, help: { ...FLAG, short: "h" }, version: FLAG },
    allowPositionals: true,
  });
  const [command, place, ...extra] = positionals;
  const dist = path.join(ROOT, "dist");
  if (values.help) return console.log(HELP);
  if (values.version) return console.log(readManifest(dist).version);
  if (command !== undefined && command !== "install" && command !== "forecast")
    throw new Error(`There is no command called “${command}”.\n${HELP}`);
  const stray = command !== "forecast" && Object.keys(FORECAST_OPTIONS).find((option) => option in values);
  if (stray) throw new Error(`--${stray} is for forecast, not for ${command ?? "the practice table"}.`);
  if (command === undefined) return serve(parsePort(values.port));
  if (values.port !== undefined) throw new Error(`--port is for the practice table, not for ${command}.`);
  const takes = command === "install" ? "folder" : "file";
  if (extra.length > 0) throw new Error(`${command} takes one ${takes}. Put quotes around a path with spaces in it.`);
  if (command === "install") return console.log(install(dist, systemsFolder(place)));
  if (!place) throw new Error(`forecast needs an encounter file, or - for standard input.\n${HELP}`);
  await forecast(place, values);
});
