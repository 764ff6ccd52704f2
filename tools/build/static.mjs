import { readFileSync } from "node:fs";
import path from "node:path";
import { listFiles, readText, write } from "../files.mjs";

const FIRST_STYLES = ["styles/tokens.css", "styles/base.css"];

/**
 * @param {string} root
 * @param {string[]} places
 */
export function copy(root, places) {
  for (const file of places.flatMap((place) => listFiles(root, place))) {
    write(path.join(root, "dist", file), readFileSync(path.join(root, file)));
  }
}

/**
 * URLs in every source are relative to the one file that this writes.
 * @param {string} root
 */
export function buildStyles(root) {
  const files = listFiles(root, "styles", /\.css$/);
  const ordered = new Set([...FIRST_STYLES.filter((file) => files.includes(file)), ...files]);
  const css = [...ordered].map((file) => `/* ${file} */\n${readText(root, file)}`).join("\n");
  write(path.join(root, "dist/styles/system.css"), css);
}
