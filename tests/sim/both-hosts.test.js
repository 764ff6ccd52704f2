import { expect, test } from "vitest";
import { Refusal } from "../../module/engine";
import { ACTIONS } from "../../module/games/actions";
import { seededRandom, Simulation } from "../../module/sim";
import { Random } from "../../tools/soak/random.mjs";
import { castWorld, nextMove } from "./support.js";

/** `SIM_SEEDS=500` plays more. */
const SEEDS = Number(process.env.SIM_SEEDS ?? 40);

/** The key of the refusal that some work ends in, if it does. */
async function refusalOf(work) {
  try {
    await work();
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    expect(error.message).not.toContain("PNP.");
    return error.text.key;
  }
}

/** Plays one fight to its end through both hosts, and adds what came up in it to `seen`. */
async function playThroughBoth(seed, seen) {
  const { game, fight, plan } = castWorld(seed);
  const sim = new Simulation({ seed, rulings: plan.rulings, preferences: plan.preferences });
  for (const [uuid, entity] of game.entities) sim.world.entities.set(uuid, structuredClone(entity));
  game.randomly = seededRandom(seed);
  const random = new Random(seed, 1);

  for (let step = 0; step < 400 && (!sim.result(fight) || sim.questions().length || random.odds(0.8)); step++) {
    const { as, ...intent } = nextMove(sim, fight, game, random, seen);
    const id = `intent${1000 + step}`;
    const where = `seed ${seed}, step ${step}: ${JSON.stringify(intent)}`;
    const refusal = await refusalOf(() => game.submit(intent, intent.args, { as, id }));
    expect(await refusalOf(() => sim.submit(intent, { byGM: as === "gm", id })), where).toBe(refusal);
    expect(JSON.stringify([...sim.world.entities]), where).toBe(JSON.stringify([...game.entities]));
    if (!refusal) seen.set(intent.kind, (seen.get(intent.kind) ?? 0) + 1);
  }
  const cards = game.exchanges();
  for (const { intent, inputs } of cards) {
    if (intent.id.includes("/")) seen.set("follow-up", 1);
    if (Object.hasOwn(inputs.releases, "landing")) seen.set("clash", 1);
    if (Object.keys(inputs.answers).some((key) => key.startsWith("interrupt"))) seen.set("interrupt", 1);
  }
  return sim.result(fight);
}

test("whole fights leave the referee and the simulation in the same state after every intent", async () => {
  const seen = new Map();
  const results = [];
  for (let seed = 0; seed < SEEDS; seed++) results.push(await playThroughBoth(seed, seen));
  const wanted = [...ACTIONS.keys(), "card.answer", "card.repull", "follow-up", "clash", "interrupt"];
  expect(wanted.filter((kind) => !seen.has(kind))).toEqual([]);
  expect(results.filter(Boolean).length).toBeGreaterThan(SEEDS * 0.8);
});
