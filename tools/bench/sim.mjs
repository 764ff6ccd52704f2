import { execFileSync } from "node:child_process";
import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { ROOT } from "../files.mjs";
import { GAMES, kB, median, rounded } from "./figures.mjs";

/** @import { Figure, Game } from "./figures.mjs" */
/** @typedef {{ speed: number, rounds: number }} Run */

const { forecast } = await import(new URL("../../lib/sim/index.js", import.meta.url).href);

/** The keys of four heroes, a villain and a follower in each game's compendiums. */
const CASTS = {
  pool: { heroes: ["isaude", "bram", "pip", "noor"], villain: "captain-roake", follower: "goon" },
  cards: { heroes: ["marisol", "tam", "mei", "ray"], villain: "count-orsolo", follower: "bravo" },
};

/** How many times the peer's speed `plain` must have. */
const TIMES_THE_PEER = { pool: 2, cards: 1 };
const FIGHTS = { plain: 3000, smart: 1000 };
const PAIRS = 5;

/**
 * Four against six, or `times` as many.
 * @type {(game: Game, tactic: string, times?: number) => object}
 */
function encounterOf(game, tactic, times = 1) {
  const { heroes, villain, follower } = CASTS[game];
  const cast = [
    ...heroes.map((key) => ({ actor: `${game}-heroes/${key}`, side: "heroes", tactic, copies: times })),
    { actor: `${game}-foes/${villain}`, side: "foes", tactic, copies: times },
    { actor: `${game}-foes/${follower}`, side: "foes", tactic, copies: 5 * times },
  ];
  return { game, cast };
}

/** @type {(encounter: object, fights: number) => Promise<Run>} */
async function timed(encounter, fights) {
  const start = process.cpuUsage();
  const { rounds } = await forecast(encounter, { fights, workers: 0 });
  const { user, system } = process.cpuUsage(start);
  return { speed: (fights / (user + system)) * 1e6, rounds: rounds.mean };
}

/** @type {(folder: string) => Run} */
function timedPeer(folder) {
  const env = { ...process.env, PYTHONPATH: folder, PYTHONDONTWRITEBYTECODE: "1" };
  return JSON.parse(execFileSync("python3", [path.join(ROOT, "tools/bench/peer.py")], { env, encoding: "utf8" }));
}

/** @type {(runs: Run[]) => string} */
const described = (runs) =>
  `${rounded(median(runs.map(({ speed }) => speed)))} a second, of ${rounded(median(runs.map(({ rounds }) => rounds)), 2)} rounds`;

/** @type {(fast: Run[], slow: Run[]) => number} */
const ratio = (fast, slow) => median(fast.map(({ speed }, at) => speed / (slow[at]?.speed ?? NaN)));

/**
 * The heap that is in use after a tenth of a forecast's fights, and after nearly all.
 * @type {(encounter: object, fights: number) => Promise<number[]>}
 */
async function heapSizes(encounter, fights) {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  /** @type {number[]} */
  const sizes = [];
  /** @param {{ fights: number }} soFar */
  function onProgress(soFar) {
    if (soFar.fights < fights * ([0.1, 0.95][sizes.length] ?? Infinity)) return;
    collect();
    sizes.push(process.memoryUsage().heapUsed);
  }
  await forecast(encounter, { fights, workers: 0, onProgress });
  return sizes;
}

/**
 * `peer` is the folder of a checkout of DnD-battler.
 * @type {(played: Game, options: { peer?: string }) => Promise<Figure[]>}
 */
export async function simulation(played, { peer }) {
  const [plain, smart] = [encounterOf(played, "plain"), encounterOf(played, "smart")];
  const cold = await timed(plain, 2000);
  await timed(smart, FIGHTS.smart);
  /** @type {Record<"plain" | "smart" | "peer" | "large", Run[]>} */
  const runs = { plain: [], smart: [], peer: [], large: [] };
  for (let pair = 0; pair < PAIRS; pair++) {
    runs.smart.push(await timed(smart, FIGHTS.smart));
    runs.plain.push(await timed(plain, FIGHTS.plain));
    if (peer) runs.peer.push(timedPeer(peer));
    runs.large.push(await timed(encounterOf(played, "plain", 10), FIGHTS.plain / 100));
  }
  const [early = NaN, late = NaN] = await heapSizes(plain, 20_000);
  const [overPeer, overSmart] = [ratio(runs.plain, runs.peer), ratio(runs.plain, runs.smart)];
  const target = TIMES_THE_PEER[played];
  return [
    { what: `${GAMES[played]}: plain fights of four against six`, target: "", measured: described(runs.plain) },
    { what: "… in the first 2,000", target: "", measured: described([cold]) },
    {
      what: "… against DnD-battler",
      target: `≥ ${target} ×`,
      measured: peer ? `${rounded(overPeer)} × (${described(runs.peer)})` : "Not measured without --peer",
      met: peer ? overPeer >= target : undefined,
    },
    {
      what: "… with everyone smart",
      target: "≤ 5 × the cost",
      measured: `${rounded(overSmart)} × (${described(runs.smart)})`,
      met: overSmart <= 5,
    },
    {
      what: "… with ten times the cast",
      target: "",
      measured: `${rounded(ratio(runs.plain, runs.large))} × the cost (${described(runs.large)})`,
    },
    {
      what: "… growth of the heap from fight 2,000 to fight 19,000",
      target: "< 500 kB",
      measured: kB(late - early),
      met: late - early < 500_000,
    },
  ];
}
