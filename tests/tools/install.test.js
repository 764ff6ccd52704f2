import fs from "node:fs";
import path from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { install } from "../../tools/cli/install.mjs";
import { systemsFolder, worldsFolder } from "../../tools/cli/places.mjs";
import { builtSystem, contents, fill, scratch } from "./scratch.js";

afterEach(() => vi.restoreAllMocks());

describe("finding Foundry's systems", () => {
  test.each([
    ["win32", "AppData/Local/FoundryVTT"],
    ["darwin", "Library/Application Support/FoundryVTT"],
    ["linux", ".local/share/FoundryVTT"],
    ["linux", "FoundryVTT"],
  ])("on %s, in %s", (platform, place) => {
    const home = scratch({ [`${place}/Data/worlds/README.txt`]: "" });
    expect(systemsFolder(undefined, { platform, home, env: {} })).toBe(path.join(home, place, "Data/systems"));
  });

  test("follows data that the user has moved", () => {
    const moved = scratch({ "Data/a": "" });
    const home = scratch({ "FoundryVTT/Config/options.json": { dataPath: moved }, "FoundryVTT/Data/a": "" });
    expect(systemsFolder(undefined, { platform: "linux", home, env: {} })).toBe(path.join(moved, "Data/systems"));
  });

  test.each([".", "Data", "Data/systems"])("takes the data folder given as %s", (inner) => {
    const data = scratch({ "Data/systems/README.txt": "" });
    expect(systemsFolder(path.join(data, inner))).toBe(path.join(data, "Data/systems"));
  });

  test("says where it looked, and does not guess", () => {
    const home = scratch({ "letter.txt": "" });
    expect(() => systemsFolder(undefined, { platform: "darwin", home, env: {} })).toThrow("Application Support");
    expect(() => systemsFolder(path.join(home, "typo"))).toThrow("There is no folder at");
    expect(() => systemsFolder(home)).toThrow("is not Foundry's user data folder");
  });
});

test("practice worlds stay in a checkout, and otherwise go to the user's data folder", () => {
  const machine = { platform: "linux", home: scratch(), env: {} };
  const checkout = scratch({ "tools/build.mjs": "" });
  expect(worldsFolder(checkout, machine)).toBe(path.join(checkout, ".practice"));
  expect(worldsFolder(scratch(), machine)).toBe(path.join(machine.home, ".local/share/pool-and-pull"));
});

describe("installing 1.10.0", () => {
  function over(files) {
    const systems = scratch({ "other/system.json": { id: "other" } });
    const target = fill(path.join(systems, "pool-and-pull"), files);
    return { dist: scratch(builtSystem()), systems, target, before: contents(systems) };
  }
  const older = { ...builtSystem({ version: "1.9.0" }), "gone.mjs": "old" };

  test.each([
    ["nothing", {}, "Installed Pool & Pull 1.10.0"],
    ["1.9.0", older, "from 1.9.0 to 1.10.0"],
  ])("over %s leaves exactly the new files", (_name, files, message) => {
    const { dist, systems, target } = over(files);
    expect(install(dist, systems)).toContain(message);
    expect(contents(target)).toEqual(contents(dist));
    expect(fs.readdirSync(systems).sort()).toEqual(["other", "pool-and-pull"]);
  });

  test("over itself changes nothing", () => {
    const { dist, systems, before } = over({ ...builtSystem(), "mine.txt": "" });
    expect(install(dist, systems)).toContain("is already in");
    expect(contents(systems)).toEqual(before);
  });

  test.each([
    ["a newer copy", builtSystem({ version: "1.11.0" }), "newer than 1.10.0"],
    ["an unknown version", builtSystem({ version: "next" }), "Cannot tell"],
    ["another system", builtSystem({ id: "other", version: "0.1.0" }), "is not a copy"],
    ["someone's files", { "notes.txt": "mine" }, "is not a copy"],
    ["a checkout", { ...older, ".git/HEAD": "" }, "is a git checkout"],
  ])("over %s is refused", (_name, files, message) => {
    const { dist, systems, before } = over(files);
    expect(() => install(dist, systems)).toThrow(message);
    expect(contents(systems)).toEqual(before);
  });

  test("over a link is refused", () => {
    const { dist, systems, target } = over({});
    fs.symlinkSync(scratch(older), target, "junction");
    expect(() => install(dist, systems)).toThrow("is a link");
  });

  test("from an incomplete build is refused", () => {
    const { dist, systems, before } = over(older);
    fs.rmSync(path.join(dist, "system.mjs"));
    expect(() => install(dist, systems)).toThrow("lacks system.mjs");
    expect(contents(systems)).toEqual(before);
  });

  test.each([
    ["copying", "readFileSync", 3],
    ["moving the old copy aside", "renameSync", 1],
    ["moving the new copy in", "renameSync", 2],
  ])("leaves the old copy whole if %s fails", (_name, method, failingCall) => {
    const { dist, systems, before } = over(older);
    const real = fs[method];
    let calls = 0;
    vi.spyOn(fs, method).mockImplementation((...args) => {
      if (++calls === failingCall) throw new Error("no space left");
      return real(...args);
    });
    expect(() => install(dist, systems)).toThrow("no space left");
    expect(contents(systems)).toEqual(before);
    expect(fs.readdirSync(systems).sort()).toEqual(["other", "pool-and-pull"]);
  });
});
