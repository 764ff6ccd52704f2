import path from "node:path";
import { build } from "vite";
import { ROOT } from "../files.mjs";

/** @param {string} root */
export async function buildCode(root) {
  await build({ root, configFile: path.join(ROOT, "vite.config.ts") });
}
