import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { readJson, readText } from "../../tools/files.mjs";
import { writeRelease } from "../../tools/release/archive.mjs";
import { checkTag, findRepository } from "../../tools/release/source.mjs";
import { builtSystem, fill, MANIFEST, scratch } from "./scratch.js";

function repository() {
  const version = { version: "1.10.0" };
  const root = scratch({ "system.json": MANIFEST, "package.json": version, "package-lock.json": version });
  const settings = ["user.name=Test", "user.email=test@example.invalid", "commit.gpgsign=false", "tag.gpgsign=false"];
  const git = (...args) =>
    execFileSync("git", [...settings.flatMap((each) => ["-c", each]), ...args], { cwd: root, stdio: "pipe" });
  git("init");
  git("add", ".");
  git("commit", "-m", "Start");
  return { root, git };
}

describe("the repository", () => {
  test.each([
    ["git@github.com:owner/game.git", "https://github.com/owner/game"],
    ["https://user:secret@github.com/owner/game.js/", "https://github.com/owner/game.js"],
    ["ssh://git@github.com/owner/game", "https://github.com/owner/game"],
    ["https://example.invalid/github.com/owner/game", undefined],
    ["../game", undefined],
  ])("with origin %s is %s", (origin, expected) => {
    const { root, git } = repository();
    git("remote", "add", "origin", origin);
    expect(findRepository(root, {})).toBe(expected);
  });

  test("can come from the workflow, or be given", () => {
    const env = { GITHUB_SERVER_URL: "https://example.invalid", GITHUB_REPOSITORY: "a/b" };
    expect(findRepository(scratch(), env)).toBe("https://example.invalid/a/b");
    expect(findRepository(scratch(), env, "c/d")).toBe("https://github.com/c/d");
    expect(() => findRepository(scratch(), env, "game")).toThrow("must be owner/name");
  });
});

describe("the tag", () => {
  test("must match the version", () => {
    const { root, git } = repository();
    expect(checkTag(root, {})).toEqual({ tag: "v1.10.0", exists: false });
    expect(() => checkTag(root, {}, "v2.0.0")).toThrow("must be tagged v1.10.0");
    expect(() => checkTag(root, { GITHUB_REF_TYPE: "tag", GITHUB_REF_NAME: "v3.0.0" })).toThrow("The tag is v3.0.0");
    git("tag", "v1.9.0");
    expect(() => checkTag(root, {})).toThrow("The tag is v1.9.0");
  });

  test("must name the files being released", () => {
    const { root, git } = repository();
    git("tag", "-a", "v1.10.0", "-m", "Release");
    expect(checkTag(root, {})).toEqual({ tag: "v1.10.0", exists: true });
    fill(root, { "new.txt": "" });
    expect(() => checkTag(root, {})).toThrow(/differ from v1.10.0:\n.*new.txt/);
    git("add", ".");
    git("commit", "-m", "More");
    expect(() => checkTag(root, {})).toThrow("names another commit");
  });

  test.each(["package.json", "package-lock.json"])("needs the same version in %s", (file) => {
    const root = fill(repository().root, { [file]: { version: "1.9.0" } });
    expect(() => checkTag(root, {})).toThrow(`${file} has version 1.9.0, but system.json has 1.10.0`);
  });
});

describe("the release", () => {
  function built(changes) {
    const root = scratch({ "lib/practice/server.js": "" });
    fill(path.join(root, "dist"), builtSystem(changes));
    return root;
  }

  test("is the system alone, with one manifest inside and beside the zip", () => {
    const root = built();
    writeRelease(root, "v1.10.0", "https://example.invalid/a/b");
    const files = unzipSync(readFileSync(path.join(root, "release/pool-and-pull.zip")));
    expect(Object.keys(files).sort()).toEqual(["LICENSE", "lang/en.json", "system.json", "system.mjs"]);
    expect(Buffer.from(files["system.json"]).toString()).toBe(readText(root, "release/system.json"));
    expect(readJson(root, "release/system.json")).toEqual({
      ...MANIFEST,
      url: "https://example.invalid/a/b",
      manifest: "https://example.invalid/a/b/releases/latest/download/system.json",
      download: "https://example.invalid/a/b/releases/download/v1.10.0/pool-and-pull.zip",
    });
  });

  test("has no URL when there is no repository", () => {
    const root = built();
    writeRelease(root, "v1.10.0");
    expect(readJson(root, "release/system.json")).toEqual(MANIFEST);
  });

  test("is refused if the build is incomplete or of another version", () => {
    expect(() => writeRelease(built({ packs: [{ path: "packs/foes" }] }), "v1.10.0")).toThrow("packs/foes");
    expect(() => writeRelease(built(), "v2.0.0")).toThrow("holds version 1.10.0");
  });
});
