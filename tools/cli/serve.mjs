import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../files.mjs";
import { worldsFolder } from "./places.mjs";

/** @typedef {(options: { port: number, dist: string, dataDir: string }) => Promise<Table>} StartTable */
/** @typedef {{ url: string, close(): Promise<void> }} Table */

/** One above Foundry's own, so that both can run. */
export const DEFAULT_PORT = 30001;

const SEATS = { GM: "gm", "Player 1": "player1", "Player 2": "player2" };

export function parsePort(text = String(DEFAULT_PORT)) {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new Error(`--port must be a whole number from 1 to 65535, or 0 for any free port, not “${text}”.`);
}

/** @param {Parameters<StartTable>[0]} options */
async function start(options) {
  const server = path.join(ROOT, "lib/practice/server.js");
  if (!existsSync(server)) throw new Error("The practice table has not been built. In a checkout, run `npm start`.");
  /** @type {{ startTable: StartTable }} */
  const { startTable } = await import(pathToFileURL(server).href);
  return startTable(options);
}

/**
 * Serves the practice table until the process is told to stop.
 * @param {number} port
 */
export async function serve(port) {
  const dataDir = worldsFolder(ROOT);
  const table = await start({ port, dist: path.join(ROOT, "dist"), dataDir });
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.on(signal, () => void table.close().finally(() => process.exit()));
  }
  const seats = Object.entries(SEATS).map(
    ([name, seat]) => `  ${name.padEnd(9)} ${new URL(`?seat=${seat}`, table.url)}`,
  );
  console.log(`The Pool & Pull practice table is ready. The GM's seat is enough to try everything.

${seats.join("\n")}

Worlds are kept in ${dataDir}. Press Ctrl+C to stop.`);
}
