import { spawnSync } from "node:child_process";
import { rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { buildIcons } from "../../tools/build/icons.mjs";
import { buildLanguages } from "../../tools/build/lang.mjs";
import { buildStyles } from "../../tools/build/static.mjs";
import { build } from "../../tools/build/steps.mjs";
import { listFiles, readJson, readText } from "../../tools/files.mjs";
import { isInstalled } from "../../tools/packages.mjs";
import { fill, MANIFEST, scratch } from "./scratch.js";

const project = (files) => scratch({ "system.json": MANIFEST, ...files });

test("an entry loaded with a query string runs once, keeps class names and loads chunks on demand", async () => {
  const root = project({
    "module/roll.ts": "export class SomeRoll {}",
    "module/late.ts": `import { SomeRoll } from "./roll"; console.log("late"); export class Late extends SomeRoll {}`,
    "module/main.ts": `
      import { SomeRoll } from "./roll";
      console.log("main");
      void import("./late").then(({ Late }) => console.log(SomeRoll.name, Late.name, new Late() instanceof SomeRoll));`,
  });
  await build({ root, only: ["code"] });
  const run = spawnSync(process.execPath, ["-e", `import("./dist/system.mjs?v=1")`], { cwd: root, encoding: "utf8" });
  expect(run.stdout).toBe("main\nlate\nSomeRoll Late true\n");
  expect(readText(root, "dist/system.mjs").trim().split("\n")).toEqual([
    expect.not.stringContaining("  "),
    "//# sourceMappingURL=system.mjs.map",
  ]);
});

test("two classes may share a name, and the names of functions are left out", async () => {
  const root = project({
    "module/a.ts": "export class Sheet {}",
    "module/b.ts": "export class Sheet {} export function longFunctionName() { return Sheet.name; }",
    "module/main.ts": `
      import { Sheet } from "./a";
      import { longFunctionName } from "./b";
      console.log(Sheet.name, longFunctionName(), longFunctionName.name === "longFunctionName");`,
  });
  await build({ root, only: ["code"] });
  const run = spawnSync(process.execPath, ["dist/system.mjs"], { cwd: root, encoding: "utf8" });
  expect(run.stdout).toBe("Sheet Sheet false\n");
});

test("a step runs again only when its sources or its output change, and drops what is stale", async () => {
  const root = project({ "templates/a.hbs": "a", "styles/a.css": "a {}" });
  const again = () => build({ root, only: ["copies", "styles"] });
  expect(await again()).toEqual(["copies", "styles"]);
  expect(await again()).toEqual([]);
  rmSync(path.join(root, "templates/a.hbs"));
  fill(root, { "templates/b.hbs": "b" });
  expect(await again()).toEqual(["copies"]);
  expect(listFiles(root, "dist/templates")).toEqual(["dist/templates/b.hbs"]);
  rmSync(path.join(root, "dist/styles/system.css"));
  expect(await again()).toEqual(["styles"]);
  await expect(build({ root, only: ["stiles"] })).rejects.toThrow("No build step is called “stiles”");
});

test("styles are joined with tokens and base first", () => {
  const root = project({
    "styles/chat/card.css": ".d",
    "styles/actor.css": ".c",
    "styles/base.css": ".b",
    "styles/tokens.css": ".a",
  });
  buildStyles(root);
  expect(readText(root, "dist/styles/system.css").match(/^\.\w/gm)).toEqual([".a", ".b", ".c", ".d"]);
});

describe("translations", () => {
  test("are merged from every file", () => {
    const root = project({ "lang/en/a.json": { "A.B": 'Say "A.B": now' }, "lang/en/deep/b.json": { "A.BC": "two" } });
    buildLanguages(root);
    expect(readJson(root, "dist/lang/en.json")).toEqual({ "A.B": 'Say "A.B": now', "A.BC": "two" });
  });

  test.each([
    ["a key in two files", { "A.B": "x" }, "b.json: A.B is already defined in lang/en/a.json"],
    ["a key twice in one file", '{ "C": "x", "C": "y" }', "b.json: C is already defined in lang/en/b.json"],
    ["a key that prefixes another", { "A.B.C": "x" }, "a.json: A.B is also a prefix of A.B.C in lang/en/b.json"],
    ["nested keys", { C: { D: "x" } }, "b.json: C must be a string"],
    ["broken JSON", "{", "b.json is not valid JSON"],
  ])("refuse %s", (_name, second, message) => {
    const root = project({ "lang/en/a.json": { "A.B": "one" }, "lang/en/b.json": second });
    expect(() => buildLanguages(root)).toThrow(message);
  });
});

describe("icons", () => {
  test("are extracted, white and sized, for each way of naming one and no others", () => {
    const root = project({
      "module/a.ts": `icon("rank-3"); "systems/pool-and-pull/icons/anvil.svg"; lexicon("table");`,
      "templates/a.hbs": `{{pnp-icon "stairs"}}`,
      "styles/a.css": `a { mask: url("../icons/shield.svg") }`,
      "packs/gear/a.yml": "img: systems/pool-and-pull/icons/soda-can.svg",
    });
    buildIcons(root);
    expect(listFiles(path.join(root, "dist/icons"), ".").join(" ")).toBe(
      "CREDITS.txt anvil.svg rank-3.svg shield.svg soda-can.svg stairs.svg",
    );
    expect(readText(root, "dist/icons/anvil.svg")).toMatch(/^<svg xmlns=\S+ width="512" height="512".*fill="#fff"/);
    expect(readText(root, "dist/icons/CREDITS.txt")).toMatch(/Attribution 3\.0[^]*soda-can/);
  });

  test("must exist", () => {
    const root = project({ "module/a.ts": `icon("no-such-icon")` });
    expect(() => buildIcons(root)).toThrow("module/a.ts: game-icons has no icon called “no-such-icon”");
  });
});

test("packages count as installed when they match the lockfile, or are linked in", () => {
  const lock = (version) => ({ packages: { "node_modules/a": { version } } });
  const root = scratch({ "package-lock.json": lock("2.0.0") });
  expect(isInstalled(root)).toBe(false);
  expect(isInstalled(fill(root, { "node_modules/.package-lock.json": lock("1.0.0") }))).toBe(false);
  expect(isInstalled(fill(root, { "node_modules/.package-lock.json": lock("2.0.0") }))).toBe(true);
  const linked = scratch({ "package-lock.json": lock("3.0.0") });
  symlinkSync(path.join(root, "node_modules"), path.join(linked, "node_modules"), "junction");
  expect(isInstalled(linked)).toBe(true);
});
