import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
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

/** The first runs of a process leave its code optimised, and do not count. */
const [WARM_UPS, RUNS] = [2, 5];

const FIGHTS = 2000;

/**
 * Four heroes against six foes, of whom some are the villain, or `times` as many.
 * @type {(game: Game, tactic: string, villains: number, times?: number) => object}
 */
function encounterOf(game, tactic, villains, times = 1) {
  const { heroes, villain, follower } = CASTS[game];
  const cast = [
    ...heroes.map((key) => ({ actor: `${game}-heroes/${key}`, side: "heroes", tactic, copies: times })),
    { actor: `${game}-foes/${villain}`, side: "foes", tactic, copies: villains * times },
    { actor: `${game}-foes/${follower}`, side: "foes", tactic, copies: (6 - villains) * times },
  ];
  return { game, cast };
}

/** @type {(runs: Run[]) => Run} */
const typical = (runs) => ({
  speed: median(runs.map(({ speed }) => speed)),
  rounds: median(runs.map(({ rounds }) => rounds)),
});

/**
 * Starts a process for an encounter, and warms it up. `first` is the speed of its first run.
 * @type {(encounter: object, fights: number) => Promise<{ first: number, run(): Promise<Run>, stop(): void }>}
 */
async function warmedUp(encounter, fights) {
  const child = fork(path.join(ROOT, "tools/bench/sim-process.mjs"), [JSON.stringify({ encounter, fights })]);
  const run = async () => {
    child.send("run");
    return (await once(child, "message"))[0];
  };
  const { speed: first } = await run();
  for (let count = 1; count < WARM_UPS; count++) await run();
  return { first, run, stop: () => child.disconnect() };
}

/** @type {<T>(measure: () => Promise<T>) => Promise<T[]>} */
async function repeated(measure) {
  const results = [];
  while (results.length < RUNS) results.push(await measure());
  return results;
}

/** @type {(folder: string) => Run & { unlogged: number }} */
function timedPeer(folder) {
  const env = { ...process.env, PYTHONPATH: folder, PYTHONDONTWRITEBYTECODE: "1" };
  return JSON.parse(execFileSync("python3", [path.join(ROOT, "tools/bench/peer.py")], { env, encoding: "utf8" }));
}

/** @param {Run} run */
const described = ({ speed, rounds }) => `${rounded(speed)} a second, of ${rounded(rounds, 2)} rounds`;

/** @type {(played: Game, villains: number, peer: string | undefined) => Promise<{ plain: Run, figures: Figure[] }>} */
async function speeds(played, villains, peer) {
  const careless = await warmedUp(encounterOf(played, "plain", villains), FIGHTS);
  const skilled = await warmedUp(encounterOf(played, "smart", villains), FIGHTS);
  const runs = await repeated(async () => ({
    peer: peer ? timedPeer(peer) : { speed: NaN, unlogged: NaN, rounds: NaN },
    plain: await careless.run(),
    smart: await skilled.run(),
  }));
  careless.stop();
  skilled.stop();
  const [plain, smart] = [typical(runs.map((each) => each.plain)), typical(runs.map((each) => each.smart))];
  const peers = runs.map((each) => each.peer);
  const overPeer = median(runs.map((each) => each.plain.speed / each.peer.speed));
  const overUnlogged = median(runs.map((each) => each.plain.speed / each.peer.unlogged));
  const overSmart = median(runs.map((each) => each.plain.speed / each.smart.speed));
  const target = TIMES_THE_PEER[played];
  const foes = villains ? "a villain and five minor foes" : "six minor foes";
  const figures = [
    { what: `${GAMES[played]}: plain fights, four against ${foes}`, target: "", measured: described(plain) },
    { what: "… in the first 2,000", target: "", measured: `${rounded(careless.first)} a second` },
    {
      what: "… against DnD-battler",
      target: `≥ ${target} ×`,
      measured: peer ? `${rounded(overPeer)} × (${described(typical(peers))})` : "Not measured without --peer",
      met: peer ? overPeer >= target : undefined,
    },
    ...(peer ? [{ what: "… if its logging is turned off", target: "", measured: `${rounded(overUnlogged)} ×` }] : []),
    {
      what: "… with everyone smart",
      target: "≤ 5 × the cost",
      measured: `${rounded(overSmart)} × (${described(smart)})`,
      met: overSmart <= 5,
    },
  ];
  return { plain, figures };
}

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
  const [minor, villain] = [await speeds(played, 0, peer), await speeds(played, 1, peer)];
  const tenfold = await warmedUp(encounterOf(played, "plain", 1, 10), 40);
  const large = typical(await repeated(tenfold.run));
  tenfold.stop();
  const [early = NaN, late = NaN] = await heapSizes(encounterOf(played, "plain", 1), 10_000);
  return [
    ...minor.figures,
    ...villain.figures,
    {
      what: "… plain, with ten times that cast",
      target: "",
      measured: `${rounded(villain.plain.speed / large.speed)} × the cost (${described(large)})`,
    },
    {
      what: "… growth of the heap from fight 1,000 to fight 9,500",
      target: "< 500 kB",
      measured: kB(late - early),
      met: late - early < 500_000,
    },
  ];
}
