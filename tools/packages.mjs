import { existsSync, lstatSync } from "node:fs";
import path from "node:path";
import { run } from "./command.mjs";
import { readJson, ROOT } from "./files.mjs";

/** @typedef {{ packages: Record<string, { version?: string, optional?: boolean }> }} Lock */

/** Both TypeScript packages call their program `tsc`, so it is run by path. */
export const FAST_TSC = path.join(ROOT, "node_modules/typescript-native/bin/tsc");

/** @param {string} root */
export function isInstalled(root) {
  const modules = path.join(root, "node_modules");
  if (!existsSync(modules)) return false;
  // A linked folder is shared with other checkouts, and `npm ci` would empty it.
  if (lstatSync(modules).isSymbolicLink()) return true;
  if (!existsSync(path.join(modules, ".package-lock.json"))) return false;
  const wanted = /** @type {Lock} */ (readJson(root, "package-lock.json")).packages;
  const present = /** @type {Lock} */ (readJson(modules, ".package-lock.json")).packages;
  return Object.entries(wanted).every(
    ([place, { version, optional }]) => !place || optional || present[place]?.version === version,
  );
}

/** Installs the locked packages if any is missing. Whatever runs before this may import only Node's own modules. */
export function ensurePackages() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    throw new Error(`Building needs Node 20.19 or later, and this is ${process.versions.node}.`);
  }
  if (isInstalled(ROOT)) return;
  console.error("Installing packages…");
  // An outer `npm install --global` or `npm pack --dry-run` hands its settings down to this one.
  const here = ["--global=false", "--location=project", "--dry-run=false", "--prefix=."];
  const args = ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", ...here];
  run("npm ci", "npm", args, { shell: process.platform === "win32", stdio: ["ignore", 2, 2] });
}
