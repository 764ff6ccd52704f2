import { stageFight } from "./fight.mjs";
import { GAMES, kB, sum } from "./figures.mjs";
import * as inPage from "./in-page.mjs";

/** @import { Page } from "playwright-core" */
/** @import { Fight } from "./fight.mjs" */
/** @import { Figure, Game } from "./figures.mjs" */
/** @import { Host } from "./table.mjs" */

const LAP = { attacks: 100, sheets: 20 };
const LAPS = 10;
/** The referee remembers its last 200 replies, and that memory must be full before the first reading. */
const WARM_LAPS = 2;
/** Keeping one object for each attack, or for each sheet, would pass the first. The second catches strings and numbers. */
const NOISE = { objects: 100, bytes: 100_000 };

/** The engine's own records grow as it optimises, and the DOM is counted apart. */
const NOT_DATA = ["code", "hidden", "object shape", "native"];
const KINDS_SHOWN = 15;

/**
 * Where the tables of weak maps and weak sets start in a snapshot's `nodes`. A table's size depends on when garbage was
 * last collected, and whatever is still in it is counted by itself.
 * @param {inPage.Loose} heap
 */
function weakTables({ snapshot, nodes, edges, strings }) {
  const { node_fields: fields, edge_fields: edgeFields, edge_types: edgeTypes } = snapshot.meta;
  const [name, edgeCount] = ["name", "edge_count"].map((field) => fields.indexOf(field));
  const [type, label, target] = ["type", "name_or_index", "to_node"].map((field) => edgeFields.indexOf(field));
  const tables = new Set();
  for (let at = 0, edge = 0; at < nodes.length; at += fields.length) {
    const isWeak = ["WeakMap", "WeakSet"].includes(strings[nodes[at + name]]);
    for (let left = nodes[at + edgeCount]; left > 0; left--, edge += edgeFields.length) {
      const isTable = edgeTypes[0][edges[edge + type]] === "internal" && strings[edges[edge + label]] === "table";
      if (isWeak && isTable) tables.add(edges[edge + target]);
    }
  }
  return tables;
}

/**
 * What a window holds once garbage is collected.
 * @param {Page} page
 */
async function holdings(page) {
  const session = await page.context().newCDPSession(page);
  let json = "";
  session.on("HeapProfiler.addHeapSnapshotChunk", ({ chunk }) => (json += chunk));
  await session.send("HeapProfiler.collectGarbage");
  await session.send("HeapProfiler.takeHeapSnapshot");
  const { nodes: elements, jsEventListeners: listeners } = await session.send("Memory.getDOMCounters");
  await session.detach();

  const heap = JSON.parse(json);
  const { snapshot, nodes, strings } = heap;
  const tables = weakTables(heap);
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const held = { bytes: 0, objects: 0, elements, listeners, kinds: /** @type {Map<string, number>} */ (new Map()) };
  for (let at = 0; at < nodes.length; at += fields.length) {
    const type = types[0][nodes[at + fields.indexOf("type")]];
    if (type === "object" || type === "closure") held.objects += 1;
    if (NOT_DATA.includes(type) || tables.has(at)) continue;
    const bytes = nodes[at + fields.indexOf("self_size")];
    const name = strings[nodes[at + fields.indexOf("name")]].replace(/ @\d+$/, "");
    const kind = type.includes("string") ? "string" : `${type} ${name}`;
    held.bytes += bytes;
    held.kinds.set(kind, (held.kinds.get(kind) ?? 0) + bytes);
  }
  return held;
}

/** @param {Fight} fight */
async function playLap({ table, gm, player, duels }) {
  for (let attacks = 0; attacks < LAP.attacks; attacks += duels.length) {
    for (const duel of duels) await player.evaluate(inPage.attack, duel);
    await gm.evaluate(inPage.healFoes, duels);
    await gm.evaluate(inPage.nextRound);
  }
  for (let sheets = 0; sheets < LAP.sheets; sheets += 2) {
    await player.evaluate(inPage.openSheet, { uuid: duels[1]?.hero ?? "", close: true });
    await gm.evaluate(inPage.openSheet, { uuid: duels[1]?.foe ?? "", close: true });
  }
  await table.settle();
}

/** @typedef {Awaited<ReturnType<typeof holdings>>[]} Reading */

/** @type {(played: Game, first: Reading, last: Reading) => void} */
function printGrowth(played, first, last) {
  /** @type {(reading: Reading, kind: string) => number} */
  const bytes = (reading, kind) => sum(reading.map(({ kinds }) => kinds.get(kind) ?? 0));
  const rows = [...new Set(last.flatMap(({ kinds }) => [...kinds.keys()]))]
    .map((kind) => ({ kind, added: bytes(last, kind) - bytes(first, kind) }))
    .sort((a, b) => b.added - a.added);
  console.error(`${GAMES[played]}: what grew most`);
  for (const { kind, added } of rows.slice(0, KINDS_SHOWN)) console.error(`${kB(added).padStart(12)}  ${kind}`);
}

/** @type {(host: Host, played: Game) => Promise<Figure[]>} */
export async function memory(host, played) {
  const fight = await stageFight(host.openTable(), played, { combatants: 8, messages: 0 });
  /** @param {number} laps */
  async function after(laps) {
    for (let lap = 0; lap < laps; lap++) {
      await playLap(fight);
      await fight.trim();
    }
    // A window keeps a card that has an offer for half a second, to see whether the offer is on screen.
    await fight.gm.waitForTimeout(1000);
    return Promise.all(fight.pages.map(holdings));
  }
  const [first, last] = [await after(WARM_LAPS), await after(LAPS)];
  await fight.table.close();

  /** @param {"bytes" | "objects" | "elements" | "listeners"} key */
  const growth = (key) => sum(last.map((held) => held[key])) - sum(first.map((held) => held[key]));
  const [bytes, objects, elements, listeners] = [
    growth("bytes"),
    growth("objects"),
    growth("elements"),
    growth("listeners"),
  ];
  const met = bytes < NOISE.bytes && objects < NOISE.objects && elements <= 0 && listeners <= 0;
  if (!met) printGrowth(played, first, last);
  return [
    {
      what: `${GAMES[played]}: growth over 1,000 attacks and 200 sheet openings`,
      target: "None but messages",
      measured: `${kB(bytes)}, ${objects} objects, ${elements} DOM nodes, ${listeners} listeners`,
      met,
    },
  ];
}
