import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../files.mjs";

export const DEFAULT_FIGHTS = 2000;
export const DEFAULT_SEED = 1;

/**
 * Prints the forecast for an encounter file. Ctrl+C is left to Node, which stops every thread at once, even mid-fight.
 * @param {string} file
 * @param {object} flags
 */
export async function forecast(file, flags) {
  const command = path.join(ROOT, "lib/forecast/command.js");
  if (!existsSync(command)) throw new Error("The forecast has not been built. In a checkout, run `npm run build`.");
  /** @type {{ printForecast(file: string, flags: object): Promise<void> }} */
  const { printForecast } = await import(pathToFileURL(command).href);
  await printForecast(file, { fights: String(DEFAULT_FIGHTS), seed: String(DEFAULT_SEED), ...flags });
}
