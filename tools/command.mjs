import { spawnSync } from "node:child_process";
import { ROOT } from "./files.mjs";

/**
 * Runs a script's body. A failure prints its message alone, unless DEBUG is set.
 * @param {() => unknown} body
 */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    console.error(error instanceof Error && !process.env.DEBUG ? error.message : error);
    process.exitCode = 1;
  }
}

/**
 * Runs a program in the checkout, showing its output, and throws unless it succeeds.
 * @param {string} label
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(label, program, args, options) {
  const { status, signal, error } = spawnSync(program, args, { cwd: ROOT, stdio: "inherit", ...options });
  if (error && "code" in error && error.code === "ETIMEDOUT") throw new Error(`${label} ran past its time limit.`);
  if (status !== 0) throw new Error(`${label} failed (${error?.message ?? signal ?? `exit code ${status}`}).`);
}

/**
 * @param {string} label
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function runNode(label, args, options) {
  run(label, process.execPath, args, options);
}
