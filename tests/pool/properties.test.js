import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal, undo } from "../../module/engine";
import { poolActions } from "../../module/games/actions";
import { isRoll } from "../../module/games/pool/roll-action";
import { isOut, isStunned } from "../../module/games/pool/status";
import { Simulation } from "../../module/sim";
import { seeded } from "../../tools/soak/random.mjs";
import { diceLines, modifier, PoolGame, skill, STUNNED, talent, weapon } from "./support";

const ROLLS = Object.keys(poolActions).filter((name) => isRoll(poolActions[name]));

const upTo = (max, min = 0) => fc.integer({ min, max });
const rulings = fc.record({
  genre: fc.constantFrom("gritty", "cinematic", "epic"),
  mortalWound: upTo(5, 1),
  emptyPoolRollsOne: fc.boolean(),
  addAttribute: fc.boolean(),
  roundsStartAsClash: fc.boolean(),
});

const step = fc.record({
  kind: fc.constantFrom(
    ...["attack", "attack", "attack", ...ROLLS, "survive", "shakeOff", "settle", "rest", "land", "land"],
    ...["round", "undo", "scene"],
  ),
  who: upTo(2),
  whom: upTo(2),
  actions: upTo(3, 1),
  bonus: upTo(8, -8),
  way: fc.constantFrom("might", "will", "drama"),
  force: fc.boolean(),
});

function playStep(game, cast, { kind, who, whom, force, ...rest }) {
  const { combat: fight } = game;
  if (kind === "round") return game.advance(fight, "round", { force });
  if (kind === "scene") return game.submit({ kind: "scene.end" }, { fight });
  if (kind === "undo") return game.amend(undo, game.exchanges().at(-1));
  const shared = { fight, round: game.get(fight).round, how: "all", dies: force, days: 9, attribute: "might" };
  return game.submit(
    { kind: `pool.${kind}` },
    { actor: cast[who], targets: [cast[whom]], ...shared, ...rest },
    { force },
  );
}

test("wounds, Drama and pools never leave their ranges, and a refusal changes nothing", async () => {
  const run = async (pool, seed, steps) => {
    const game = new PoolGame(pool);
    game.randomly = seeded(seed);
    const cast = [game.add("Ann"), game.add("Bo", { drama: 1 }), game.add("Cy", { rank: "minor", drama: 0 })];
    await game.begin(cast);
    for (const each of steps) {
      const before = game.snapshot();
      await playStep(game, cast, each).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        expect(game.snapshot()).toEqual(before);
      });
      cast.forEach((uuid, at) => {
        const { wounds, drama } = game.system(uuid);
        expect(wounds.value >= 0 && wounds.value <= (at < 2 ? pool.mortalWound : 1)).toBe(true);
        expect(drama >= 0 && drama <= [3, 1, 0][at]).toBe(true);
      });
    }
    for (const card of game.exchanges()) {
      game.phrases(card);
      for (const { dice, pool: rolled } of diceLines(card)) expect(dice.length).toBe(rolled.value);
    }
  };
  const steps = fc.array(step, { minLength: 20, maxLength: 30 });
  await fc.assert(fc.asyncProperty(rulings, fc.integer(), steps, run), { seed: 3, numRuns: 40 });
});

test("K11: the dialog's pool is the one rolled, part for part, at 0 and below too", async () => {
  const choices = fc.record({
    actions: upTo(5, 1),
    bonus: upTo(4, -8),
    complications: upTo(2),
    ticks: fc.subarray(["Knack:0"]),
  });
  const rolls = fc.constantFrom(...ROLLS);
  const run = async (pool, name, chosen, wounds) => {
    const game = new PoolGame({ ...pool, mortalWound: 4, roundsStartAsClash: false });
    game.randomly = seeded(wounds);
    const knack = talent("Knack", modifier("skill", 2, { skill: "Fighting", always: false }));
    const foe = game.add("Bo");
    const items = [skill("Fighting", 2), knack];
    const actor = game.add("Ann", { items, wounds: { value: wounds }, stun: STUNNED, heldBy: foe });
    const target = name === "heal" ? game.add("Cy", { wounds: { value: 4 } }) : foe;
    await game.begin([actor, foe]);
    const args = { actor, targets: [target], attribute: "finesse", ...chosen };
    const shown = game.preview(name, args).pool;
    const card = await game.submit(poolActions[name], { ...args, previewed: shown.dice });
    expect(diceLines(card)[0].pool.parts).toEqual(shown.parts);
    expect([diceLines(card)[0].dice.length, card.state]).toEqual([shown.dice, "settled"]);
  };
  await fc.assert(fc.asyncProperty(rulings, rolls, choices, upTo(3), run), { seed: 11, numRuns: 120 });
});

test.each([
  ["a fresh foe", {}, {}],
  ["a Stunned, wounded foe, on other dice", { stun: STUNNED, wounds: { value: 2 } }, { sides: 10, target: 6 }],
])("real attacks on %s land within sampling error of the odds shown", (_, foe, pool) => {
  const runs = 1000;
  const game = new PoolGame(pool);
  // The fast host keeps no card to read a hit from. The Maul hits as often as the Axe, and its hits always wound.
  const maul = weapon("Maul", "melee", { modifiers: [modifier("damage", 20), modifier("damage", 20)] });
  const actor = game.add("Ann", { items: [skill("Fighting", 4), weapon("Axe", "melee"), maul] });
  const target = game.add("Bo", foe);
  const shown = game.preview("attack", { actor, targets: [target], weapon: "Axe" }).odds.chances;
  const before = game.get(target);

  const sim = new Simulation({ seed: 6, rulings: { pool } });
  sim.world.entities.set(actor, game.get(actor));
  const attackWith = (weapon) => {
    sim.world.entities.set(target, before);
    sim.submit({ kind: "pool.attack", args: { actor, targets: [target], weapon } });
    const after = sim.world.read(target);
    const wound = after.system.wounds.value > before.system.wounds.value;
    return { stun: wound || isStunned(after) !== isStunned(before), wound, putOut: isOut(after, game.reader()) };
  };
  const samples = Array.from({ length: runs }, () => ({ succeed: attackWith("Maul").wound, ...attackWith("Axe") }));

  for (const outcome of ["succeed", "stun", "wound", "putOut"]) {
    const chance = shown[outcome];
    const share = samples.filter((sample) => sample[outcome]).length / runs;
    expect(Math.abs(share - chance), outcome).toBeLessThan(3.5 * Math.sqrt((chance * (1 - chance)) / runs));
  }
});

test("odds for one, two and three actions stand side by side, and none reveals a hidden rating", () => {
  const game = new PoolGame({ topCountsTwice: false });
  const actor = game.add("Ann");
  const against = (fighting, knows) => {
    const targets = [game.add("Bo", { attributes: { might: fighting }, items: [skill("Fighting", fighting)] })];
    const { odds, byActions, difficulty } = game.preview("attack", { actor, targets }, knows);
    return { odds, byActions, difficulty };
  };
  // At least one success on 6, 5 and 4 coins.
  const { byActions } = against(1);
  expect(byActions.slice(0, 3).map(({ chances }) => chances.succeed)).toEqual([63 / 64, 31 / 32, 15 / 16]);
  const onlyOwn = (uuid) => uuid === actor;
  expect(against(1, onlyOwn)).toEqual(against(5, onlyOwn));
  expect(against(5, onlyOwn).odds).toEqual({ byDifficulty: [63, 57, 42, 22, 7, 1].map((ways) => ways / 64) });
});

test("the GM can turn odds off", async () => {
  const game = Object.assign(new PoolGame({}, { showOdds: false }), { randomly: seeded(1) });
  const args = { actor: game.add("Ann"), targets: [game.add("Bo")] };
  expect(game.preview("attack", args).odds).toBeUndefined();
  expect((await game.submit(poolActions.attack, args)).lines.map(({ type }) => type)).not.toContain("odds");
});
