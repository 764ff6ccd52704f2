import { unzipSync, zipSync } from "fflate";
import { readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { listFiles, write } from "../files.mjs";
import { missingFiles, readManifest } from "../manifest.mjs";

/**
 * Writes the zip and the manifest that Foundry installs from into release/.
 * @param {string} root
 * @param {string} tag
 * @param {string} [repository] Without one, the manifest gets no URLs.
 */
export function writeRelease(root, tag, repository) {
  const dist = path.join(root, "dist");
  const missing = missingFiles(dist);
  if (missing.length > 0) throw new Error(`The manifest names files that the build lacks: ${missing.join(", ")}.`);
  const built = readManifest(dist);
  if (`v${built.version}` !== tag) throw new Error(`dist/ holds version ${built.version}, which is not ${tag}.`);

  const zip = `${built.id}.zip`;
  const urls = repository && {
    url: repository,
    manifest: `${repository}/releases/latest/download/system.json`,
    download: `${repository}/releases/download/${tag}/${zip}`,
  };
  const manifest = Buffer.from(`${JSON.stringify({ ...built, ...urls }, null, 2)}\n`);
  const files = Object.fromEntries(listFiles(dist, ".").map((file) => [file, readFileSync(path.join(dist, file))]));
  files["system.json"] = manifest;

  const release = path.join(root, "release");
  rmSync(release, { recursive: true, force: true });
  // A fixed date, so that the same files always make the same zip.
  write(path.join(release, zip), zipSync(files, { level: 9, mtime: new Date(2020, 0, 1) }));
  const unzipped = unzipSync(readFileSync(path.join(release, zip)));
  const damaged = Object.entries(files).find(([file, bytes]) => !unzipped[file] || !bytes.equals(unzipped[file]));
  if (damaged) throw new Error(`${damaged[0]} did not come back out of ${zip} as it went in.`);
  write(path.join(release, "system.json"), manifest);
  return { zip, count: Object.keys(files).length, manifestUrl: urls && urls.manifest };
}
