import { spawnSync } from "node:child_process";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { buildLanguages } from "../../tools/build/lang.mjs";
import { readJson, ROOT } from "../../tools/files.mjs";
import { MANIFEST, scratch } from "./scratch.js";

const ENGLISH = { "A.Hit": "{who} takes {count} wounds", "A.Miss": "Miss" };
const BOTH = { ...MANIFEST, languages: [{ path: "lang/en.json" }, { path: "lang/de.json" }] };
const project = (files, manifest = BOTH) => scratch({ "system.json": manifest, "lang/en/a.json": ENGLISH, ...files });

test("a partial translation is built, with its plural forms, and what it lacks is counted", () => {
  const german = { "A.Hit": "{count} Wunden für {who}", "A.Hit_one": "Eine Wunde für {who}", "A.Old": "Alt" };
  const root = project({ "lang/de/a.json": german });
  const said = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => said.mockRestore());
  buildLanguages(root);
  expect([readJson(root, "dist/lang/en.json"), readJson(root, "dist/lang/de.json")]).toEqual([ENGLISH, german]);
  expect(said.mock.calls).toEqual([[expect.stringContaining("lang/de: Keys left in English: 1. Keys not in use: 1.")]]);
});

test.each([
  [{ "A.Hit": "{wer}: {count}" }, "lang/de: A.Hit has {wer} and lacks {who}. The English is “{who} takes"],
  [{ "A.Hit": "{ who }: {count}" }, "A.Hit has { who }"],
  [{ "A.Hit_few": "{anzahl}" }, "A.Hit_few has {anzahl}."],
])("the wrong placeholder in %j is refused", (german, message) => {
  expect(() => buildLanguages(project({ "lang/de/a.json": german }))).toThrow(message);
});

test("a language needs both its folder and its entry in the manifest", () => {
  const entry = '{ "lang": "de", "name": "…", "path": "lang/de.json" }';
  expect(() => buildLanguages(project({ "lang/de/a.json": {} }, MANIFEST))).toThrow(entry);
  expect(() => buildLanguages(project({ "lang/de.json": {} }))).toThrow("files in lang/de/");
  expect(() => buildLanguages(project({}))).toThrow("lists lang/de.json, but lang/de/ has no files");
});

test("a module's one file can be checked", () => {
  const check = (german) => {
    const file = path.join(scratch({ "de.json": german }), "de.json");
    return spawnSync(process.execPath, [path.join(ROOT, "tools/check-language.mjs"), file], { encoding: "utf8" });
  };
  const partial = check({ "PNP.Pool.Dice": "{dice}W", "PNP.Gone": "Weg" });
  expect([partial.status, partial.stdout.includes("Missing: PNP.Pool.Dice\n")]).toEqual([0, false]);
  expect(partial.stdout).toMatch(/Missing: PNP.Form.Cancel\n.*Not in use: PNP.Gone\n/s);
  expect(check({ "PNP.Pool.Dice": "W" })).toMatchObject({ status: 1, stderr: expect.stringContaining("lacks {dice}") });
});
