import { compilePack, extractPack } from "@foundryvtt/foundryvtt-cli";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { listFiles, readText, writeJson } from "../files.mjs";
import { readManifest } from "../manifest.mjs";
import { assemble } from "./assemble.mjs";
import { writeByKey } from "./by-key.mjs";

/** @import { Entry } from "./expand.mjs" */

/**
 * Writes entries to a LevelDB, and returns what can then be read from it, by id.
 * @param {Entry[]} entries
 * @param {string} database
 */
async function roundTrip(entries, database) {
  const scratch = mkdtempSync(path.join(tmpdir(), "pool-and-pull-"));
  try {
    mkdirSync(path.join(scratch, "in"));
    for (const [index, entry] of entries.entries()) writeJson(path.join(scratch, "in", `${index}.json`), entry);
    await compilePack(path.join(scratch, "in"), database);
    await extractPack(database, path.join(scratch, "out"));
    // LevelDB's lock and diaries belong to this run, not to the pack.
    for (const file of ["LOCK", "LOG", "LOG.old"]) rmSync(path.join(database, file), { force: true });
    /** @type {Omit<Entry, "_key">[]} */
    const stored = listFiles(scratch, "out").map((file) =>
      JSON.parse(readText(scratch, file), (name, value) => (name === "_key" ? undefined : value)),
    );
    return new Map(stored.map((entry) => [entry._id, entry]));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/**
 * Compiles each pack for Foundry, and gives the practice table, as JSON, what Foundry would read from it.
 * @param {string} root
 */
export async function buildPacks(root) {
  const manifest = readManifest(root);
  const stray = listFiles(root, "packs", /^packs\/.+\/.+\.ya?ml$/).find(
    (file) => !manifest.packs.some((pack) => file.startsWith(`packs/${pack.name}/`)),
  );
  if (stray) throw new Error(`${stray} belongs to no pack in system.json.`);
  const packs = await assemble(root, manifest);
  writeByKey(root, packs);
  for (const { pack, documents, folders } of packs) {
    const entries = [...documents, ...folders];
    const stored = await roundTrip(entries, path.join(root, "dist", pack.path));
    // The compiler skips what it does not understand, without a word.
    if (stored.size !== entries.length) {
      throw new Error(`The ${pack.name} pack holds ${stored.size} entries, but its sources have ${entries.length}.`);
    }
    writeJson(path.join(root, "lib/packs", `${pack.name}.json`), {
      documents: documents.map(({ _id }) => stored.get(_id)),
      folders: folders.map(({ _id }) => stored.get(_id)),
    });
  }
}
