import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { listFiles, readText, write } from "../../tools/files.mjs";

export const MANIFEST = {
  id: "pool-and-pull",
  title: "Pool & Pull",
  version: "1.10.0",
  compatibility: { minimum: "13.347" },
  esmodules: ["system.mjs"],
  styles: [],
  languages: [{ path: "lang/en.json" }],
  license: "LICENSE",
  packs: [],
};

/** Writes `{ path: text or JSON }` under `root`. */
export function fill(root, files) {
  for (const [file, content] of Object.entries(files)) {
    write(path.join(root, file), typeof content === "string" ? content : JSON.stringify(content));
  }
  return root;
}

/** A folder that lasts for one test. */
export function scratch(files = {}) {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), "pool-and-pull-test-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  return fill(root, files);
}

export function builtSystem(changes) {
  return { "system.json": { ...MANIFEST, ...changes }, "system.mjs": "code", "lang/en.json": "{}", LICENSE: "MIT" };
}

export function contents(root) {
  return Object.fromEntries(listFiles(root, ".").map((file) => [file, readText(root, file)]));
}
