import { ensureBrowser } from "./browser.mjs";
import { build } from "./build/steps.mjs";
import { main, runNode } from "./command.mjs";
import { listFiles, ROOT } from "./files.mjs";
import { ensurePackages, FAST_TSC } from "./packages.mjs";

const [name = "", ...args] = process.argv.slice(2);
const paths = args.some((arg) => !arg.startsWith("-")) ? args : [...args, "."];
const VITEST = "node_modules/vitest/vitest.mjs";
const PRETTIER = "node_modules/prettier/bin/prettier.cjs";

/** @param {string[]} command */
async function withBuild(...command) {
  ensureBrowser();
  await build();
  runNode(name, [...command, ...args]);
}

function typecheck() {
  const places = ["tsconfig.pure.json", "tsconfig.json", "tools", "practice"];
  const failures = [];
  for (const project of places.flatMap((place) => listFiles(ROOT, place, /(^|\/)tsconfig(\.pure)?\.json$/))) {
    try {
      // One wrong use of Foundry's types can keep the compiler busy for many minutes.
      runNode(`Type-checking ${project}`, [FAST_TSC, "-p", project, ...args], { timeout: 180_000 });
    } catch (error) {
      failures.push(error instanceof Error ? error.message : String(error));
    }
  }
  if (failures.length > 0) throw new Error(failures.join("\n"));
}

/** @type {Record<string, () => unknown>} */
const TASKS = {
  test: () => withBuild(VITEST, "run"),
  "test:fast": () => runNode(name, [VITEST, "run", "--project=fast", ...args]),
  bench: () => withBuild("tools/bench/run.mjs"),
  soak: () => withBuild("tools/soak/run.mjs"),
  pictures: () => withBuild("tools/pictures.mjs"),
  typecheck,
  lint: () => runNode("ESLint", ["node_modules/eslint/bin/eslint.js", "--max-warnings=0", ...paths]),
  format: () => runNode("Prettier", [PRETTIER, "--write", "--log-level=warn", ...paths]),
  "format:check": () => runNode("Prettier", [PRETTIER, "--check", ...paths]),
};

await main(() => {
  const task = TASKS[name];
  if (!task) throw new Error(`No task is called “${name}”. Try: ${Object.keys(TASKS).join(", ")}.`);
  ensurePackages();
  return task();
});
