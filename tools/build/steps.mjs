import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { listFiles, readText, ROOT, write } from "../files.mjs";
import { ensurePackages } from "../packages.mjs";

/**
 * @typedef {object} Step
 * @property {string} name
 * @property {"system" | "node"} group
 * @property {string} source With no file here, there is nothing to build.
 * @property {string[]} reads Whatever else its result depends on.
 * @property {string[]} writes Removed before it runs.
 * @property {(root: string) => Promise<unknown>} run Imports late: the packages may only just have been installed.
 */

const COPIED = ["system.json", "LICENSE", "templates", "assets", "tours"];
const TOOLING = ["tools/build", "tools/files.mjs", "package-lock.json"];

/** @type {Step[]} */
const STEPS = [
  {
    name: "code",
    group: "system",
    source: "module/main.ts",
    // The code holds the list of partials.
    reads: ["module", "templates", "lang/en/rules", "system.json", "vite.config.ts", "tsconfig.json"],
    writes: ["dist/system.mjs", "dist/system.mjs.map", "dist/chunks", "dist/LIBRARIES.md"],
    run: async (root) => (await import("./code.mjs")).buildCode(root),
  },
  {
    name: "copies",
    group: "system",
    source: "system.json",
    reads: COPIED,
    writes: COPIED.map((place) => `dist/${place}`),
    run: async (root) => (await import("./static.mjs")).copy(root, COPIED),
  },
  {
    name: "styles",
    group: "system",
    source: "system.json",
    reads: ["styles"],
    writes: ["dist/styles"],
    run: async (root) => (await import("./static.mjs")).buildStyles(root),
  },
  {
    name: "lang",
    group: "system",
    source: "lang",
    reads: ["system.json"],
    writes: ["dist/lang"],
    run: async (root) => (await import("./lang.mjs")).buildLanguages(root),
  },
  {
    name: "library",
    group: "node",
    source: "module/games/rules.ts",
    reads: ["module/engine", "module/games", "module/sim", "lang/en", "packs/items.json", "tsconfig.pure.json"],
    writes: ["lib/rules", "lib/sim", "lib/chunks", "lib/types"],
    run: async (root) => (await import("./library.mjs")).buildLibrary(root),
  },
  {
    name: "forecast",
    group: "node",
    source: "tools/forecast",
    reads: ["module/engine", "module/games/cards/deck-file"],
    writes: ["lib/forecast"],
    run: async (root) => (await import("./forecast-command.mjs")).buildForecastCommand(root),
  },
  {
    name: "packs",
    group: "system",
    source: "system.json",
    reads: ["packs", "tools/packs", "docs", "assets", "lang", "module/engine", "module/games", "module/data"],
    writes: ["dist/packs", "dist/by-key.json", "lib/packs"],
    run: async (root) => (await import("../packs/build.mjs")).buildPacks(root),
  },
  {
    name: "icons",
    group: "system",
    source: "system.json",
    reads: ["module", "templates", "styles", "tours", "packs", "lib/packs"],
    writes: ["dist/icons"],
    run: async (root) => (await import("./icons.mjs")).buildIcons(root),
  },
  {
    name: "practice",
    group: "node",
    source: "practice/build.mjs",
    reads: ["practice"],
    writes: ["lib/practice"],
    run: async (root) => {
      /** @type {{ buildPractice(): Promise<unknown> }} */
      const practice = await import(pathToFileURL(path.join(root, "practice/build.mjs")).href);
      await practice.buildPractice();
    },
  },
];

/** The top-level files and folders that the build reads. */
export const SOURCES = [
  ...new Set(STEPS.flatMap((step) => [step.source, ...step.reads]).map((place) => place.replace(/\/.*/, ""))),
].filter((place) => place !== "lib");

/**
 * A hash of the names and contents of the files in `places`.
 * @param {string} root
 * @param {string[]} places
 */
export function fingerprint(root, places) {
  const hash = createHash("sha1");
  for (const file of places.flatMap((place) => listFiles(root, place))) {
    hash.update(`\0${file}\0`).update(readFileSync(path.join(root, file)));
  }
  return hash.digest("hex");
}

/**
 * Builds dist/ and lib/, skipping the steps that are up to date.
 * @param {{ only?: string[], force?: boolean, root?: string }} [options] `only` names steps or groups.
 * @returns {Promise<string[]>} The steps that ran.
 */
export async function build({ only, force = false, root = ROOT } = {}) {
  const known = new Set(STEPS.flatMap((step) => [step.group, step.name]));
  const unknown = only?.find((name) => !known.has(name));
  if (unknown !== undefined) throw new Error(`No build step is called “${unknown}”. Try: ${[...known].join(", ")}.`);
  ensurePackages();
  const ran = [];
  for (const step of STEPS) {
    if (only && !only.includes(step.name) && !only.includes(step.group)) continue;
    const stamp = path.join(root, "lib/.stamps", step.name);
    const inputs = fingerprint(root, [step.source, ...step.reads, ...TOOLING]);
    // The stamp covers the output too, so whatever was deleted or edited there is built again.
    if (!force && existsSync(stamp) && readText(stamp) === inputs + fingerprint(root, step.writes)) continue;
    for (const place of step.writes) rmSync(path.join(root, place), { recursive: true, force: true });
    if (listFiles(root, step.source).length === 0) continue;
    await step.run(root);
    write(stamp, inputs + fingerprint(root, step.writes));
    ran.push(step.name);
  }
  // Not on stdout, which `npm pack` keeps for the tarball's name.
  console.error(ran.length > 0 ? `Built ${ran.join(", ")}.` : "The build is up to date.");
  return ran;
}
