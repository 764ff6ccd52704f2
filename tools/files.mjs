import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/**
 * Every file at or under `place`, sorted, as paths from `root` with forward slashes. Hidden files are left out.
 * @param {string} root
 * @param {string} place
 * @param {RegExp} [pattern]
 * @returns {string[]}
 */
export function listFiles(root, place, pattern = /./) {
  const full = path.join(root, place);
  if (!existsSync(full)) return [];
  if (!statSync(full).isDirectory()) return pattern.test(place) ? [place] : [];
  return readdirSync(full)
    .filter((name) => !name.startsWith("."))
    .sort()
    .flatMap((name) => listFiles(root, path.posix.join(place, name), pattern));
}

/** @param {string[]} parts */
export function readText(...parts) {
  return readFileSync(path.join(...parts), "utf8");
}

/**
 * @param {string[]} parts
 * @returns {unknown}
 */
export function readJson(...parts) {
  const text = readText(...parts);
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`${path.join(...parts)} is not valid JSON: ${String(cause)}`, { cause });
  }
}

/**
 * @param {string} file
 * @param {string | Uint8Array} content
 */
export function write(file, content) {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, content);
}

/**
 * @param {string} file
 * @param {unknown} value
 */
export function writeJson(file, value) {
  write(file, `${JSON.stringify(value, null, 2)}\n`);
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
