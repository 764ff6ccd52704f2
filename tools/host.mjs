import { chromium } from "playwright-core";
import { BROWSER_FLAGS, findBrowser } from "./browser.mjs";

/** @import { Page } from "playwright-core" */

const MAX_SETTLE_ROUNDS = 500;

/** @param {string[]} flags */
export const launchBrowser = (...flags) =>
  chromium.launch({ executablePath: findBrowser(), args: [...BROWSER_FLAGS, ...flags] });

/**
 * The built practice table on a free loopback port, and a browser.
 * @param {{ dist?: string, packs?: string, dataDir?: string }} [options]
 */
export async function openHost(options) {
  const { startTable } = await import(new URL("../lib/practice/server.js", import.meta.url).href);
  const server = await startTable({ port: 0, ...options });
  const browser = await launchBrowser().catch(async (error) => {
    await server.close();
    throw error;
  });
  return {
    browser,
    url: /** @type {string} */ (server.url),
    async close() {
      await browser.close();
      await server.close();
    },
  };
}

/**
 * Done when a whole round of the windows finds that none has done anything since the round before.
 * @param {() => Promise<unknown[]>} look Gives how much each has done so far.
 */
export async function settleBy(look) {
  let before;
  for (let round = 0; round < MAX_SETTLE_ROUNDS; round++) {
    const now = (await look()).join();
    if (now === before) return;
    before = now;
  }
  throw new Error("The table never settles: its windows keep writing or rendering.");
}

/** @param {Iterable<Page>} pages */
export const settlePages = (pages) =>
  settleBy(() => Promise.all([...pages].map((page) => page.evaluate("practice.idle()"))));
