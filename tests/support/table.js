import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import axeCore from "axe-core";
import { startTable } from "../../lib/practice/server.js";
import { launchBrowser, settleBy } from "../../tools/host.mjs";
import { forgetPages, giveBack, isSpare, takePage } from "./pages.js";

/** A request from a frame that has gone may never be reported as finished. */
const SCRIPT_MS = 10_000;
/** A test's windows close too soon to repay optimising their code, and no core is spare for the engine's helpers. */
const SHORT_LIVED = "--js-flags=--max-opt=2 --single-threaded --min-semi-space-size=32";
const SCREEN = { width: 1600, height: 1000 };

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms).unref());

let launched;
let saves;
let worlds = 0;
const servers = new Map();

/** The key of the server for the usual build, with no saved worlds. */
const USUAL = "undefined undefined undefined";

/** Closes whatever a test file has left. The browser and the usual server stay, since a warm cache saves much time. */
export async function clearTables() {
  for (const context of (await launched)?.contexts() ?? []) if (!isSpare(context)) await context.close();
  for (const [key, server] of servers) if (key !== USUAL && servers.delete(key)) await (await server).close();
  if (saves) rmSync(saves, { recursive: true, force: true });
  saves = undefined;
}

export async function closeTables() {
  await clearTables();
  await (await launched)?.close();
  for (const server of servers.values()) await (await server).close();
  launched = undefined;
  servers.clear();
  forgetPages();
}

/** A fresh world, or a copy of the `saved` one. The browser and the server are shared by a worker's tables. */
export async function openTable({ generation = 14, sample = false, saved, dist, packs, lang = "en" } = {}) {
  const world = `test${++worlds}`;
  const dataDir = saved && (saves ??= mkdtempSync(join(tmpdir(), "practice-saves-")));
  if (saved) writeFileSync(join(dataDir, `${world}-${generation}.json`), JSON.stringify({ documents: saved }));
  const key = `${dist} ${packs} ${dataDir}`;
  if (!servers.has(key)) servers.set(key, startTable({ port: 0, dist, packs, dataDir, isCached: true }));
  const [browser, server] = await Promise.all([(launched ??= launchBrowser(SHORT_LIVED)), servers.get(key)]);
  const pages = [];
  const faults = [];
  const withTracker = new Set();
  // A page cannot tell that the system is waiting for an `import()`, but its requests show it.
  const scripts = [];
  function noteScript(request) {
    const loaded = async () => (await request.response())?.finished();
    if (request.resourceType() === "script") scripts.push(Promise.race([loaded().catch(() => {}), sleep(SCRIPT_MS)]));
  }

  async function seat(name, { theme = "dark", dice3d = false, tracker = false, viewport = SCREEN, mischief } = {}) {
    const page = await takePage(browser, viewport);
    pages.push(page);
    page.on("request", noteScript);
    if (mischief) await page.addInitScript((given) => void (globalThis.practiceMischief = given), mischief);
    if (tracker) withTracker.add(page);
    page.on("pageerror", (error) => faults.push(`${name}: ${error.stack ?? error.message}`));
    page.on("console", (message) => {
      const text = message.text();
      if (text.startsWith("Practice fault:")) faults.push(`${name}: ${text}`);
    });
    page.on("response", (response) => {
      if (response.status() >= 400) faults.push(`${name}: ${response.status()} for ${response.url()}`);
    });
    const query = new URLSearchParams({ seat: name, generation, world, theme, lang, sample: +sample, dice3d: +dice3d });
    await page.goto(`${server.url}table/?${query}`, { timeout: 60_000 });
    await ready(page);
    return page;
  }

  async function ready(page) {
    await page.evaluate(() => globalThis.practice.ready);
    if (withTracker.has(page)) await page.evaluate(async () => void (await globalThis.ui.combat.renderPopout()));
    await settle();
  }

  function settle() {
    return settleBy(async () => {
      await Promise.all(scripts);
      const idle = pages
        .flatMap((page) => page.context().pages())
        .map((page) => page.evaluate(() => globalThis.practice?.idle()));
      return [...(await Promise.all(idle)), scripts.length];
    });
  }

  return {
    url: server.url,
    world,
    seat,
    settle,
    async reload(page) {
      await page.reload();
      await ready(page);
    },
    /** Closes a window, and waits until the others know. */
    async leave(page) {
      await page.evaluate(() => globalThis.practice.disconnect());
      await page.close();
      await settle();
    },
    /** Returns the faults so far and forgets them, for a test that causes one on purpose. */
    async takeFaults() {
      await settle();
      return faults.splice(0);
    },
    async close() {
      try {
        await settle();
      } catch (error) {
        faults.push(error.message);
      }
      const found = [...new Set(faults)];
      await Promise.all(pages.splice(0).map((page) => (found.length ? page.context().close() : giveBack(page))));
      if (found.length) throw new Error(`The practice table found faults:\n${found.join("\n")}`);
    },
  };
}

/** The next dice rolled in this window show these faces, after which they are random again. */
export function loadDice(page, faces, sides = 6) {
  return page.evaluate(
    ([queue, sides]) => {
      globalThis.CONFIG.Dice.randomUniform = () => (queue.length ? 1 - (queue.shift() - 0.5) / sides : Math.random());
    },
    [faces, sides],
  );
}

/** The accessibility violations inside `selector`, one line each: expect them to equal []. */
export async function axe(page, selector = "html") {
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(axeCore.source);
  const { violations } = await page.evaluate(
    (within) => globalThis.axe.run(within, { resultTypes: ["violations"] }),
    selector,
  );
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}
