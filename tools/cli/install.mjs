import fs from "node:fs";
import path from "node:path";
import { isRecord, listFiles, readJson, write } from "../files.mjs";
import { missingFiles, readManifest, VERSION } from "../manifest.mjs";

/**
 * The version of the copy at `target`, if there is one. Throws if something else is there.
 * @param {string} target
 * @param {string} id
 */
function installedVersion(target, id) {
  const found = fs.lstatSync(target, { throwIfNoEntry: false });
  if (!found) return undefined;
  if (found.isSymbolicLink()) throw new Error(`${target} is a link. Remove it to install a copy there.`);
  if (fs.existsSync(path.join(target, ".git"))) throw new Error(`${target} is a git checkout. Move it away first.`);
  const manifest = fs.existsSync(path.join(target, "system.json")) ? readJson(target, "system.json") : undefined;
  if (!isRecord(manifest) || manifest.id !== id)
    throw new Error(`${target} is not a copy of ${id}. Move it away first.`);
  if (typeof manifest.version === "string" && VERSION.test(manifest.version)) return manifest.version;
  throw new Error(
    `Cannot tell whether ${target}, version “${String(manifest.version)}”, is older. Move it away first.`,
  );
}

/**
 * Copies beside the target and then renames, so the target is never half written.
 * @param {string} dist
 * @param {string} target
 */
function replace(dist, target) {
  fs.mkdirSync(path.dirname(target), { recursive: true });
  const stage = fs.mkdtempSync(path.join(path.dirname(target), ".installing-"));
  const [fresh, old] = [path.join(stage, "new"), path.join(stage, "old")];
  try {
    for (const file of listFiles(dist, ".")) write(path.join(fresh, file), fs.readFileSync(path.join(dist, file)));
    if (fs.existsSync(target)) fs.renameSync(target, old);
    fs.renameSync(fresh, target);
  } catch (error) {
    // If this throws too, the stage stays, with the old copy whole inside it.
    if (fs.existsSync(old)) fs.renameSync(old, target);
    fs.rmSync(stage, { recursive: true, force: true });
    throw error;
  }
  fs.rmSync(stage, { recursive: true, force: true });
}

/**
 * Puts the built system among Foundry's systems, replacing only an older copy of itself.
 * @param {string} dist
 * @param {string} systems
 * @returns {string} What happened.
 */
export function install(dist, systems) {
  const missing = missingFiles(dist);
  if (missing.length > 0) throw new Error(`The built system lacks ${missing.join(", ")}. Nothing was installed.`);
  const { id, title, version } = readManifest(dist);
  const target = path.join(systems, id);
  const present = installedVersion(target, id);
  if (present === version) return `${title} ${version} is already in ${target}. To install it afresh, remove it first.`;
  if (present && present.localeCompare(version, "en", { numeric: true }) > 0) {
    throw new Error(`${target} holds version ${present}, which is newer than ${version}. It was left as it is.`);
  }
  try {
    replace(dist, target);
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`Could not install into ${target}. Is Foundry running, or the folder read-only?\n${reason}`, {
      cause,
    });
  }
  const done = present ? `Updated ${title} from ${present} to ${version}` : `Installed ${title} ${version}`;
  return `${done} in ${target}. Restart Foundry to see it.`;
}
