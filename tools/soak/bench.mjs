import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { readdirSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { ROOT } from "../files.mjs";
import { openHost } from "../host.mjs";

/** @import { Loose, Outcome, Plan, Step } from "./types.js" */

/** In real time. Only a hang takes this long. */
const LONGEST_CALL_MS = 120_000;

/** Code that no move reaches, and that every window is spared loading. */
const UNUSED =
  /^(deck-file|editor|import-file|layout|map-window|migration-writer|parse|samples|saved-maps|self-check-window|workbook)-/;

const REQUESTS = "http.server.request.start";

/**
 * The table has every window fetch and compile its code anew, which would be most of a run. No file changes during one.
 * @param {Loose} request
 */
function allowCaching({ response }) {
  const writeHead = response.writeHead.bind(response);
  response.writeHead = (/** @type {number} */ status, /** @type {object} */ headers) => {
    return writeHead(status, { ...headers, "Cache-Control": "max-age=86400, immutable" });
  };
}

async function pageScript() {
  const entry = fileURLToPath(new URL("page/main.mjs", import.meta.url));
  /** @type {Loose} */
  const built = await build({
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    build: { write: false, minify: false, lib: { entry, formats: ["iife"], name: "soakPage" } },
  });
  return `${built[0].output[0].code}`;
}

/**
 * A practice table on loopback, and one page that holds all the windows of a world.
 * @param {string} [dist] The built system, if not this checkout's.
 */
export async function openBench(dist = path.join(ROOT, "dist")) {
  const script = await pageScript();
  const chunks = readdirSync(path.join(dist, "chunks"))
    .filter((file) => file.endsWith(".mjs") && !UNUSED.test(file))
    .map((file) => `systems/pool-and-pull/chunks/${file}`);
  const host = await openHost({ dist, packs: path.join(ROOT, "lib/packs") });
  subscribe(REQUESTS, allowCaching);
  const page = await host.browser.newPage();
  let worlds = 0;

  /** @type {(name: string, argument: unknown) => Promise<Outcome>} */
  async function call(name, argument) {
    const timer = setTimeout(() => void page.close(), LONGEST_CALL_MS);
    try {
      return JSON.parse(await page.evaluate(`soak.${name}(${JSON.stringify(argument)}).then(JSON.stringify)`));
    } finally {
      clearTimeout(timer);
    }
  }

  return {
    /** @param {Plan} plan */
    async start(plan) {
      await page.goto(`${host.url}table/`);
      await page.evaluate(script);
      return call("start", { plan, chunks, world: `soak${++worlds}` });
    },
    play: (/** @type {Step} */ step) => call("play", step),
    close() {
      // This reaches every server in the process, and tests share one.
      unsubscribe(REQUESTS, allowCaching);
      return host.close();
    },
  };
}

/** @typedef {Awaited<ReturnType<typeof openBench>>} Bench */
