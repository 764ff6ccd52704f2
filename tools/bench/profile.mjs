import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { sum } from "./figures.mjs";

/** @import { Page } from "playwright-core" */

/**
 * @typedef {{ url: string, scriptId: string, lineNumber: number, columnNumber: number }} Frame
 * @typedef {{ id: number, callFrame: Frame & { functionName: string }, hitCount?: number, children?: number[] }} Node
 */

/**
 * Milliseconds of CPU on a window's main thread.
 * @typedef {object} Spent
 * @property {number} code With a function from the system's bundle as the innermost script on the stack.
 * @property {number} templates Inside a compiled template, and the host's helpers that it calls.
 * @property {number} calls In the host's functions, called by the system's.
 * @property {Map<string, number>} places All three by source line, each with all that it calls.
 */

const SAMPLE_MICROSECONDS = 500;
const BUNDLE = "/systems/pool-and-pull/";

/** @type {Map<string, SourceMap>} */
const maps = new Map();

/** @param {Frame} frame */
function sourceOf({ url, lineNumber, columnNumber }) {
  const file = new URL(`../../dist/${new URL(url).pathname.split(BUNDLE)[1]}.map`, import.meta.url);
  const map = maps.get(url) ?? new SourceMap(JSON.parse(readFileSync(file, "utf8")));
  maps.set(url, map);
  const entry = map.findEntry(lineNumber, columnNumber);
  if (!("originalSource" in entry) || !entry.originalSource) return "the bundler's helpers";
  return `${entry.originalSource.replace(/^.*?(module|node_modules)\//, "")}:${entry.originalLine + 1}`;
}

/**
 * Shares CPU time out by samples. Their own clock is the wall's, which also runs while another process has the core.
 * @param {Node[]} nodes
 * @param {number} whole
 * @returns {Spent}
 */
function attribute(nodes, whole) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const busy = sum(nodes.map(({ callFrame, hitCount = 0 }) => (callFrame.functionName === "(idle)" ? 0 : hitCount)));
  const spent = { code: 0, templates: 0, calls: 0, places: new Map() };

  /** @type {(node: Node | undefined, above: "code" | "templates" | "calls" | "host" | "none", places: string[]) => void} */
  function visit(node, above, places) {
    if (!node) return;
    const { url, scriptId } = node.callFrame;
    let kind = above;
    if (url.includes(BUNDLE)) {
      kind = "code";
      places = [...places, sourceOf(node.callFrame)];
    } else if (url) {
      kind = above === "code" ? "calls" : above === "none" ? "host" : above;
    } else if (scriptId !== "0" && above !== "none") {
      // A script with no address is a compiled template, unless it is the benchmark's own, at the foot of the stack.
      kind = "templates";
      places = [...places, "templates"];
    }
    const ms = ((node.hitCount ?? 0) / busy) * whole;
    if (kind !== "host" && kind !== "none") spent[kind] += ms;
    for (const place of new Set(places)) spent.places.set(place, (spent.places.get(place) ?? 0) + ms);
    for (const child of node.children ?? []) visit(byId.get(child), kind, places);
  }
  visit(nodes[0], "none", []);
  return spent;
}

/**
 * Starts to profile a window, and gives the function that stops.
 * @param {Page} page
 * @returns {Promise<() => Promise<Spent>>}
 */
export async function startProfile(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await session.send("Profiler.enable");
  await session.send("Profiler.setSamplingInterval", { interval: SAMPLE_MICROSECONDS });
  await session.send("Profiler.start");
  const cpu = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
  };
  const start = await cpu();
  return async () => {
    const whole = (await cpu()) - start;
    const { profile } = await session.send("Profiler.stop");
    await session.detach();
    return attribute(profile.nodes, whole);
  };
}
