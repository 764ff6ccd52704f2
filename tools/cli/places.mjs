import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { isRecord, readJson } from "../files.mjs";

/** @typedef {{ platform: string, home: string, env: Record<string, string | undefined> }} Machine */

/** @returns {Machine} */
function thisMachine() {
  return { platform: process.platform, home: homedir(), env: process.env };
}

/** @param {string} place */
function isFolder(place) {
  return existsSync(place) && statSync(place).isDirectory();
}

/**
 * Where programs keep a user's data on this platform.
 * @param {Machine} machine
 */
function dataHome({ platform, home, env }) {
  if (platform === "win32") return env.LOCALAPPDATA || path.join(home, "AppData/Local");
  if (platform === "darwin") return path.join(home, "Library/Application Support");
  return env.XDG_DATA_HOME || path.join(home, ".local/share");
}

/**
 * Where the practice table keeps its worlds. An installed package's own folder would not outlast an update.
 * @param {string} root
 */
export function worldsFolder(root, machine = thisMachine()) {
  const checkout = existsSync(path.join(root, "tools/build.mjs"));
  return checkout ? path.join(root, ".practice") : path.join(dataHome(machine), "pool-and-pull");
}

/**
 * A user who moves Foundry's data leaves a note of the new place in the old one.
 * @param {string} folder
 */
function followMove(folder) {
  const file = path.join(folder, "Config/options.json");
  const options = existsSync(file) ? readJson(file) : undefined;
  const moved = isRecord(options) && options.dataPath;
  return moved && typeof moved === "string" ? path.resolve(folder, moved) : folder;
}

/** @param {Machine} machine */
function usualSystemsFolder(machine) {
  const usual = [dataHome(machine), ...(machine.platform === "linux" ? [machine.home] : [])];
  const places = usual.map((folder) => followMove(path.join(folder, "FoundryVTT")));
  const found = places.find((place) => isFolder(path.join(place, "Data")));
  if (found) return path.join(found, "Data/systems");
  throw new Error(`Found no Foundry data in ${places.join(" or ")}. Name the folder: pool-and-pull install <folder>`);
}

/**
 * Foundry's Data/systems folder, which need not exist yet.
 * @param {string | undefined} given Foundry's user data folder, or its Data or Data/systems.
 */
export function systemsFolder(given, machine = thisMachine()) {
  const named = given ?? machine.env.FOUNDRY_VTT_DATA_PATH;
  if (given === "") throw new Error("The folder's name is empty.");
  if (!named) return usualSystemsFolder(machine);
  const folder = path.resolve(named);
  if (!isFolder(folder)) throw new Error(`There is no folder at ${folder}.`);
  if (isFolder(path.join(folder, "Data"))) return path.join(folder, "Data/systems");
  if (path.basename(folder) === "systems") return folder;
  if (path.basename(folder) === "Data" || isFolder(path.join(folder, "systems"))) return path.join(folder, "systems");
  // Foundry fills an empty data folder when it first starts.
  if (readdirSync(folder).length === 0) return path.join(folder, "Data/systems");
  throw new Error(`${folder} is not Foundry's user data folder: it has no Data folder inside.`);
}
