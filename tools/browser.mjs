import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { run, runNode } from "./command.mjs";
import { readText } from "./files.mjs";

/** Keeps the browser off the network. Playwright adds the headless and sandbox flags itself. */
export const BROWSER_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

// The headless shell comes first: it draws no browser window around each page, which saves much of a test's time.
const COMMANDS = [
  "chromium-headless-shell",
  "google-chrome",
  "google-chrome-stable",
  "chromium",
  "chromium-browser",
  "microsoft-edge",
];
const MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge"];
const WINDOWS_APPS = [
  "Google/Chrome/Application/chrome.exe",
  "Chromium/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
];

function usualPlaces() {
  const { PATH = "", HOME = "", PROGRAMFILES, LOCALAPPDATA } = process.env;
  if (process.platform === "win32") {
    return [PROGRAMFILES, process.env["PROGRAMFILES(X86)"], LOCALAPPDATA].flatMap((folder) =>
      folder ? WINDOWS_APPS.map((app) => path.join(folder, app)) : [],
    );
  }
  const onPath = COMMANDS.flatMap((name) => PATH.split(path.delimiter).map((folder) => path.resolve(folder, name)));
  if (process.platform !== "darwin") return onPath;
  const apps = MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`);
  return [...apps, ...apps.map((app) => HOME + app), ...onPath];
}

/**
 * Ubuntu's `chromium-browser` can be a script that only says to install a snap.
 * @param {string} file
 */
function works(file) {
  return existsSync(file) && (!file.endsWith("chromium-browser") || spawnSync(file, ["--version"]).status === 0);
}

function playwrightsOwn() {
  const playwright = /** @type {typeof import("playwright-core")} */ (
    createRequire(import.meta.url)("playwright-core")
  );
  return [playwright.chromium.executablePath()].find(works);
}

function search() {
  const chosen = process.env.CHROME_PATH;
  if (chosen && !existsSync(chosen)) throw new Error(`CHROME_PATH names ${chosen}, which does not exist.`);
  return chosen || (usualPlaces().find(works) ?? playwrightsOwn());
}

/** The path of a Chrome, Chromium or Edge. CHROME_PATH overrides the search. */
export function findBrowser() {
  const found = search();
  if (!found) throw new Error("Found no Chrome, Chromium or Edge. Run `npm test` to install one, or set CHROME_PATH.");
  return found;
}

export function ensureBrowser() {
  if (search()) return;
  const debian = existsSync("/etc/os-release") && /^ID=debian$/m.test(readText("/etc/os-release"));
  const root = process.getuid?.() === 0;
  console.error("Found no Chrome, Chromium or Edge (CHROME_PATH can name one). Installing Chromium…");
  if (debian && (root || spawnSync("sudo", ["-v"], { stdio: "inherit" }).status === 0)) {
    for (const args of [
      ["update"],
      ["install", "--yes", "--no-install-recommends", "chromium", "chromium-headless-shell"],
    ]) {
      const apt = ["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args];
      run(`apt-get ${args[0]}`, root ? "env" : "sudo", root ? apt : ["env", ...apt]);
    }
  } else {
    runNode("Downloading Chromium", ["node_modules/playwright-core/cli.js", "install", "--no-shell", "chromium"]);
  }
}
