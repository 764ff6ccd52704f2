import { openHost, settlePages } from "../host.mjs";
import { skipDirectories } from "../skip-directories.mjs";

/** @import { Page } from "playwright-core" */

/**
 * The part of a browser test's table that the benchmark needs too.
 * @typedef {object} Table
 * @property {(name: string) => Promise<Page>} seat
 * @property {(page: Page) => Promise<void>} leave
 * @property {() => Promise<void>} settle
 * @property {() => Promise<void>} close Throws if a window had a fault.
 */

/** Opens any number of worlds in one browser. */
export async function openTables() {
  const { browser, url, close } = await openHost();
  let worlds = 0;

  /**
   * An empty world.
   * @param {(page: Page) => void} [onPage] Sees each window before it loads.
   * @param {13 | 14} [generation]
   * @returns {Table}
   */
  function openTable(onPage, generation = 14) {
    const world = `bench${++worlds}`;
    /** @type {Set<Page>} */
    const pages = new Set();
    /** @type {Set<string>} */
    const faults = new Set();

    const settle = () => settlePages(pages);

    /** @param {Page} page */
    async function leave(page) {
      pages.delete(page);
      await page.evaluate("practice.disconnect()");
      await page.close();
    }

    return {
      settle,
      leave,
      async seat(seat) {
        // A page made this way has a process of its own, and so its own heap, profile and cache.
        const page = await browser.newPage({ viewport: { width: 1600, height: 1000 }, reducedMotion: "reduce" });
        page.on("pageerror", (error) => faults.add(`${seat}: ${error.message}`));
        page.on("console", (line) => line.type() === "error" && faults.add(`${seat}: ${line.text()}`));
        onPage?.(page);
        // The table's own directories redraw for every document of a batch, which can stall a window for seconds.
        await page.addInitScript(`(${skipDirectories})(window)`);
        await page.goto(
          `${url}table/?${new URLSearchParams({ seat, world, sample: "0", generation: `${generation}` })}`,
          {
            timeout: 120_000,
          },
        );
        await page.evaluate("practice.ready");
        // Drawing pixels without a graphics card would take most of the run, and none of it is script.
        // Turning images off would be quicker still, but Chromium then never frees an element that holds one.
        await page.addStyleTag({ content: "body { display: none !important }" });
        pages.add(page);
        await settle();
        return page;
      },
      async close() {
        for (const page of pages) await leave(page);
        if (faults.size) throw new Error(`The practice table found faults:\n${[...faults].join("\n")}`);
      },
    };
  }

  return { openTable, close, browser: `Chromium ${browser.version()}` };
}

/** @typedef {Awaited<ReturnType<typeof openTables>>} Host */
