import { existsSync } from "node:fs";
import path from "node:path";
import { readJson } from "./files.mjs";

/**
 * @typedef {{ name: string, label: string, path: string, type: string, system?: string }} Pack
 * @typedef {object} Manifest
 * @property {string} id
 * @property {string} title
 * @property {string} version
 * @property {{ minimum: string }} compatibility
 * @property {string[]} esmodules
 * @property {string[]} styles
 * @property {{ path: string }[]} languages
 * @property {string} license
 * @property {Pack[]} packs
 */

export const VERSION = /^\d+\.\d+\.\d+$/;

/** @param {string} folder */
export function readManifest(folder) {
  return /** @type {Manifest} */ (readJson(folder, "system.json"));
}

/**
 * What a built system's manifest promises and its folder lacks.
 * @param {string} folder
 */
export function missingFiles(folder) {
  const { esmodules, styles, languages, license, packs } = readManifest(folder);
  const databases = packs.map((pack) => `${pack.path}/CURRENT`);
  return [...esmodules, ...styles, ...languages.map((each) => each.path), license, ...databases].filter(
    (file) => !existsSync(path.join(folder, file)),
  );
}
