import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { fingerprint, SOURCES } from "./build/steps.mjs";
import { parsePort } from "./cli/serve.mjs";
import { main } from "./command.mjs";
import { ROOT } from "./files.mjs";

/** What the table's server reads once, when it starts. */
const SERVER_INPUTS = ["lib/practice", "lib/packs", "dist/system.json"];

/** @type {Set<import("node:child_process").ChildProcess>} */
const children = new Set();

/**
 * Builds and servers get processes of their own, because Node never reloads a module.
 * @param {string[]} args
 */
function launch(...args) {
  const child = spawn(process.execPath, args, { cwd: ROOT, stdio: "inherit" });
  children.add(child);
  return { child, exit: once(child, "exit").finally(() => children.delete(child)) };
}

/** @param {string} known */
async function nextChange(known) {
  for (;;) {
    await sleep(500);
    try {
      const now = fingerprint(ROOT, SOURCES);
      if (now !== known) return now;
    } catch (error) {
      // Editors save by replacing a file, so one can vanish between being listed and being read.
      if (!(error instanceof Error && "code" in error && error.code === "ENOENT")) throw error;
    }
  }
}

process.on("exit", () => children.forEach((child) => child.kill()));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit());

await main(async () => {
  const port = parsePort(parseArgs({ options: { port: { type: "string" } } }).values.port);
  /** @type {(ReturnType<typeof launch> & { inputs: string }) | undefined} */
  let server;
  for (let sources = fingerprint(ROOT, SOURCES); ; sources = await nextChange(sources)) {
    const [status] = await launch("tools/build.mjs").exit;
    console.log(status === 0 ? "Reload the page to see each change." : "The build failed. Waiting for a change.");
    const inputs = fingerprint(ROOT, SERVER_INPUTS);
    if (status !== 0 || (server?.inputs === inputs && children.has(server.child))) continue;
    server?.child.kill();
    await server?.exit;
    const started = { ...launch("tools/cli/main.mjs", `--port=${port}`), inputs };
    // A first server that cannot start, on a busy port say, will not be mended by an edit.
    if (!server) void started.exit.then(([code]) => code && process.exit(1));
    server = started;
  }
});
