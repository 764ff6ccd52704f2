import { DiceRoll } from "@dice-roller/rpg-dice-roller";
import { duration, median, rounded, sum } from "./figures.mjs";

/** @import { Figure } from "./figures.mjs" */

const { areas, pool } = await import(new URL("../../lib/rules/index.js", import.meta.url).href);

const BATCH_MS = 40;
const PAIRS = 9;

/** @typedef {(call: number) => number} Job Its results are summed and checked, so no call can be optimised away. */

/** @type {(job: Job, calls: number) => number} */
function msPerCall(job, calls) {
  let total = 0;
  const start = process.cpuUsage();
  for (let call = 0; call < calls; call++) total += job(call);
  const { user, system } = process.cpuUsage(start);
  if (!(total > 0)) throw new Error(`A timed job added up to ${total}.`);
  return (user + system) / 1000 / calls;
}

/**
 * Warms a job up, and gives the function that times one batch of it.
 * @param {Job} job
 */
function warmed(job) {
  let calls = 1;
  while (msPerCall(job, calls) * calls < BATCH_MS) calls *= 2;
  return () => msPerCall(job, calls);
}

/** @type {(cheap: Job, dear: Job, pairs?: number) => { ratio: number, times: string }} */
function compare(cheap, dear, pairs = PAIRS) {
  const [timeCheap, timeDear] = [warmed(cheap), warmed(dear)];
  const runs = Array.from({ length: pairs }, () => ({ cheap: timeCheap(), dear: timeDear() }));
  return {
    ratio: median(runs.map((run) => run.dear / run.cheap)),
    times: `${duration(median(runs.map((run) => run.dear)))} against ${duration(median(runs.map((run) => run.cheap)))}`,
  };
}

const ATTACK = { dice: 6, difficulty: 2, damageDice: 4, toughness: 2 };
const TENFOLD = { dice: 60, difficulty: 20, damageDice: 40, toughness: 20 };
const SAMPLES = 10_000;

/** @type {(attack: typeof ATTACK) => Job} */
const exact = (attack) => () => pool.attackOdds({ ...attack }).noEffect;

/**
 * The library has no notation for a six that counts twice, so it rolls plain dice, which is also its quickest way.
 * @param {number} dice
 */
function successes(dice) {
  const [rolled] = /** @type {{ rolls: { value: number }[] }[]} */ (new DiceRoll(`${dice}d6`).rolls);
  return sum((rolled?.rolls ?? []).map(({ value }) => Number(value >= 4) + Number(value === 6)));
}

/** The shares of a miss, no effect, a bare Stun and each number of wounds, over many rolled attacks. */
function estimate() {
  /** @type {number[]} */
  const shares = [];
  for (let sample = 0; sample < SAMPLES; sample++) {
    const advantage = successes(ATTACK.dice) - ATTACK.difficulty;
    const outcome = advantage < 0 ? 0 : Math.max(1, 2 + successes(ATTACK.damageDice + advantage) - ATTACK.toughness);
    shares[outcome] = (shares[outcome] ?? 0) + 1 / SAMPLES;
  }
  return shares;
}

/** @returns {Figure[]} */
export function odds() {
  const { miss, noEffect, byWounds } = pool.attackOdds(ATTACK);
  const sampled = () => {
    const shares = estimate();
    // Five standard errors at the widest. Further apart, the two would not be answering one question.
    const agree = [miss, noEffect, ...byWounds].every((chance, at) => Math.abs(chance - (shares[at] ?? 0)) < 0.025);
    if (!agree) throw new Error("The sampled odds differ from the exact ones.");
    return sum(shares);
  };
  const { ratio, times } = compare(exact(ATTACK), sampled, 3);
  const what = "Exact odds of a 6-dice attack, against sampling 10,000";
  return [{ what, target: "≥ 2,000 × faster", measured: `${rounded(ratio)} × (${times})`, met: ratio >= 2000 }];
}

/** @returns {Figure[]} */
export function tenfold() {
  const { ratio, times } = compare(exact(ATTACK), exact(TENFOLD));
  const what = "Exact odds with ten times the dice and difficulties";
  return [{ what, target: "< 50 × the cost", measured: `${rounded(ratio)} × (${times})`, met: ratio < 50 }];
}

/**
 * A route between opposite corners of a grid with uneven costs, which has the search visit nearly every Area.
 * @type {(columns: number, rows: number) => Job}
 */
function crossing(columns, rows) {
  const count = columns * rows;
  const all = Array.from({ length: count }, (_, at) => at);
  const map = {
    areas: all.map((at) => ({ id: `a${at}`, cost: { foot: 1 + (((at * at) % 7) % 3) } })),
    links: all.flatMap((at) => {
      const ahead = [...((at + 1) % columns ? [at + 1] : []), ...(at + columns < count ? [at + columns] : [])];
      return ahead.map((to) => ({ from: `a${at}`, to: `a${to}` }));
    }),
  };
  return () => areas.route(map, "a0", `a${count - 1}`).cost;
}

/** @returns {Figure[]} */
export function route() {
  const { ratio, times } = compare(crossing(10, 5), crossing(25, 20));
  const what = "A route on 500 Areas against 50";
  return [{ what, target: "≤ 20 ×", measured: `${rounded(ratio)} × (${times})`, met: ratio <= 20 }];
}
