import { memoize } from "es-toolkit";
import { expect, test } from "vitest";
import { ACTIONS } from "../../module/games/actions";
import { seededRandom, Simulation } from "../../module/sim";
import { Random } from "../../tools/soak/random.mjs";
import { anyMove, castWorld, finishingMove, refusalOf } from "./support.js";

/** `SIM_SEEDS=500` plays more. */
const SEEDS = Number(process.env.SIM_SEEDS ?? 16);
const RANDOM_STEPS = 60;
const MAX_STEPS = 300;

// Entities are replaced and never changed in place, so each needs writing out only once.
const asJson = memoize(JSON.stringify, { cache: new WeakMap() });
const stateOf = (world) => [...world.entities.values()].map(asJson);

/** Plays one fight through both hosts, at random and then to its end. It adds what came up to `seen`. */
async function playThroughBoth(seed, seen) {
  const { game, fight, plan } = castWorld(seed);
  const sim = new Simulation({ seed, rulings: plan.rulings, preferences: plan.preferences });
  for (const [uuid, entity] of game.entities) sim.world.entities.set(uuid, structuredClone(entity));
  game.randomly = seededRandom(seed);
  const random = new Random(seed, 1);

  function nextMove(step) {
    const question = random.any(sim.questions());
    if (question && random.odds(0.9)) return [random.any(question.answers), game.ownerOf(question.who)];
    const move = step < RANDOM_STEPS ? anyMove(sim, fight, random, seen) : finishingMove(sim, fight, random);
    return [
      move,
      random.maybe(0.8, ACTIONS.get(move.kind)?.by === "owner" ? game.ownerOf(move.args.actor) : undefined),
    ];
  }

  const isOver = (step) => step >= RANDOM_STEPS && sim.result(fight) && !sim.questions().length;
  for (let step = 0; step < MAX_STEPS && !isOver(step); step++) {
    const [move, as = "gm"] = nextMove(step);
    const id = `intent${1000 + step}`;
    const where = `seed ${seed}, step ${step}: ${JSON.stringify(move)}`;
    const refusal = await refusalOf(() => game.submit(move, move.args, { as, id }));
    expect(await refusalOf(() => sim.submit(move, { byGM: as === "gm", id })), where).toBe(refusal);
    expect(stateOf(sim.world), where).toEqual(stateOf(game.memory));
    if (!refusal) seen.add(move.kind);
  }
  for (const { intent, inputs } of game.exchanges()) {
    if (intent.id.includes("/")) seen.add("follow-up");
    if (Object.hasOwn(inputs.releases, "landing")) seen.add("clash");
    if (Object.keys(inputs.answers).some((key) => key.startsWith("interrupt"))) seen.add("interrupt");
  }
  return sim.result(fight);
}

test("whole fights leave the referee and the simulation in the same state after every intent", async () => {
  const seen = new Set();
  const unfinished = [];
  for (let seed = 0; seed < SEEDS; seed++) if (!(await playThroughBoth(seed, seen))) unfinished.push(seed);
  const wanted = [...ACTIONS.keys(), "card.answer", "card.repull", "follow-up", "clash", "interrupt"];
  expect(wanted.filter((kind) => !seen.has(kind))).toEqual([]);
  expect(unfinished).toEqual([]);
});
