import { spawnSync } from "node:child_process";
import { readJson } from "../files.mjs";
import { readManifest, VERSION } from "../manifest.mjs";

/** @typedef {Record<string, string | undefined>} Env */

const NAME = String.raw`([\w-]+/[\w.-]+?)(?:\.git)?/?$`;
const ON_GITHUB = new RegExp(String.raw`^(?:(?:https?|ssh|git)://)?(?:[^@/]+@)?github\.com[:/]${NAME}`);

/**
 * Git's answer, or nothing outside a repository.
 * @param {string} root
 * @param {string[]} args
 */
function git(root, ...args) {
  const { status, stdout } = spawnSync("git", args, { cwd: root, encoding: "utf8" });
  return status === 0 ? stdout.trim() : "";
}

/**
 * The web address of the GitHub repository that this release is for. Other hosts lay their releases out differently.
 * @param {string} root
 * @param {Env} env
 * @param {string} [given]
 */
export function findRepository(root, env, given) {
  if (given === undefined && env.GITHUB_REPOSITORY) {
    return `${env.GITHUB_SERVER_URL ?? "https://github.com"}/${env.GITHUB_REPOSITORY}`;
  }
  const name =
    given === undefined
      ? ON_GITHUB.exec(git(root, "config", "remote.origin.url"))?.[1]
      : (ON_GITHUB.exec(given) ?? new RegExp(`^${NAME}`).exec(given))?.[1];
  if (given !== undefined && !name) throw new Error(`--repository must be owner/name or a GitHub URL, not “${given}”.`);
  return name && `https://github.com/${name}`;
}

/**
 * Checks that the version is the same everywhere, and that any tag names that version and these very files.
 * @param {string} root
 * @param {Env} env
 * @param {string} [given]
 */
export function checkTag(root, env, given) {
  const { version } = readManifest(root);
  if (!VERSION.test(version)) throw new Error(`system.json's version must look like 1.2.3, not “${version}”.`);
  for (const file of ["package.json", "package-lock.json"]) {
    const other = /** @type {{ version: string }} */ (readJson(root, file)).version;
    if (other !== version) throw new Error(`${file} has version ${other}, but system.json has ${version}.`);
  }
  const tag = `v${version}`;
  const named = given ?? (env.GITHUB_REF_TYPE === "tag" ? env.GITHUB_REF_NAME : undefined);
  const claimed = named ?? git(root, "tag", "--points-at", "HEAD", "v[0-9]*");
  if (claimed && !claimed.split("\n").includes(tag)) {
    throw new Error(`The tag is ${claimed}, but version ${version} must be tagged ${tag}.`);
  }
  const commit = git(root, "rev-parse", "--verify", `refs/tags/${tag}^{commit}`);
  if (commit && commit !== git(root, "rev-parse", "HEAD")) {
    throw new Error(`${tag} names another commit. Check it out, or raise the version.`);
  }
  const changes = commit && git(root, "status", "--porcelain");
  if (changes) throw new Error(`These files differ from ${tag}:\n${changes}`);
  return { tag, exists: Boolean(commit) };
}
