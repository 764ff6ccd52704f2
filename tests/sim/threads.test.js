import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { forecast, registerTactic } from "../../module/sim";
import { playFights } from "../../module/sim/play-fights";
import { serve } from "../../module/sim/serve";
import { setUp } from "../../module/sim/set-up";
import { snapshotOf } from "../../module/sim/snapshot";
import { ThreadPool } from "../../module/sim/thread-pool";

const duel = (tactic = "plain") => ({
  game: "pool",
  cast: ["heroes", "foes"].map((side) => ({
    actor: { name: side, system: { rank: "minor" }, items: [{ name: "Sword", type: "weapon" }] },
    side,
    tactic,
  })),
});
const jobOf = async (encounter, seed = 1) => ({ start: snapshotOf(await setUp(encounter)), seed, first: "either" });

const FIGHTS = 30;
let job, alone;
beforeAll(async () => ([job, alone] = [await jobOf(duel()), await forecast(duel(), { fights: FIGHTS, workers: 0 })]));
afterEach(() => vi.useRealTimers());

/** Threads that answer late, with copies, as real ones do. `fate` says what becomes of each thread's nth batch. */
function fakeThreads(fate = () => "played") {
  const started = [];
  const pool = new ThreadPool((onMessage, onEnd) => {
    const state = { number: started.length, batches: 0, fights: 0, isStopped: false };
    started.push(state);
    if (fate(state.number, 0) === "throws") throw new Error("No threads here");
    const soon = (work) => setTimeout(() => state.isStopped || work(), state.number);
    const listener = serve((reply) => soon(() => (fate(state.number, 0) === "dies" ? onEnd() : onMessage(reply))));
    function post(message) {
      const outcome = fate(state.number, ++state.batches);
      if (outcome === "dies") soon(onEnd);
      if (outcome !== "played") return;
      state.fights += message.batch.to - message.batch.from;
      listener(structuredClone(message));
    }
    return { post, stop: () => (state.isStopped = true) };
  }, 4);
  return { pool, started };
}

test.each([1, 3])("%i threads play every fight once, to the same figures as none", async (workers) => {
  const { pool, started } = fakeThreads();
  expect((await playFights(job, { fights: FIGHTS, workers, pool })).forecast()).toEqual(alone);
  expect([started.length, started.reduce((sum, { fights }) => sum + fights, 0)]).toEqual([workers, FIGHTS]);
});

test.each([
  ["cannot be made", () => "throws"],
  ["fail to load", () => "dies"],
  ["all die on the way", (_thread, batch) => (batch > 2 ? "dies" : "played")],
  ["lose one of their number", (thread, batch) => (thread && batch > 1 ? "dies" : "played")],
])("the figures are the same if the threads %s", async (_what, fate) => {
  const tally = await playFights(job, { fights: FIGHTS, workers: 2, pool: fakeThreads(fate).pool });
  expect(tally.forecast()).toEqual(alone);
});

test("more forecasts than a thread has slots for share it, and each gets its own figures", async () => {
  const { pool, started } = fakeThreads();
  const seeds = [...Array(8).keys()];
  const shared = seeds.map(async (seed) => playFights({ ...job, seed }, { fights: 4, workers: 1, pool }));
  expect((await Promise.all(shared)).map((tally) => tally.forecast())).toEqual(
    await Promise.all(seeds.map((seed) => forecast(duel(), { fights: 4, seed, workers: 0 }))),
  );
  expect(started).toHaveLength(1);
});

test("a registered tactic keeps a forecast on the calling thread", async () => {
  const choose = vi.fn(({ suggested }) => suggested);
  registerTactic("test.local", { name: "Local", choose });
  const { pool, started } = fakeThreads();
  await playFights(await jobOf(duel("test.local")), { fights: 2, workers: 2, pool });
  expect([started.length, choose.mock.calls.length > 0]).toEqual([0, true]);
});

test("an abort ends a thread that is still playing at once, and an idle one later", async () => {
  vi.useFakeTimers();
  const { pool, started } = fakeThreads((thread, batch) => (thread && batch ? "hangs" : "played"));
  const controller = new AbortController();
  const onProgress = () => controller.abort(new Error("Enough"));
  const playing = playFights(job, { fights: 1e6, workers: 2, pool, signal: controller.signal, onProgress });
  await Promise.all([expect(playing).rejects.toThrow("Enough"), vi.advanceTimersByTimeAsync(1000)]);
  expect(started.map(({ isStopped }) => isStopped)).toEqual([false, true]);
  await vi.advanceTimersByTimeAsync(30_000);
  expect([started[0].isStopped, vi.getTimerCount()]).toEqual([true, 0]);
});

test("a tally holds one entry for each way to end, however many fights there are", async () => {
  const tally = await playFights(job, { fights: FIGHTS });
  const { size } = tally.counts.endings;
  tally.merge(structuredClone(tally.counts));
  expect([tally.fights, tally.counts.endings.size]).toEqual([2 * FIGHTS, size]);
});
