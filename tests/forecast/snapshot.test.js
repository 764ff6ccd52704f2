import { expect, test } from "vitest";
import { poolActions } from "../../module/games/actions";
import { cover } from "../../module/games/cards/actions/order";
import { Simulation } from "../../module/sim";
import { PlayedFight } from "../../module/sim/played-fight";
import { fightRandom } from "../../module/sim/random";
import { restore } from "../../module/sim/snapshot";
import { Random } from "../../tools/soak/random.mjs";
import { CardGame, cardsOf, sword } from "../cards/support.js";
import { faces, PoolGame } from "../pool/support.js";
import { anyMove, castWorld, finishingMove, refusalOf } from "../sim/support.js";
import { entityIn, play, read } from "./support.js";

/** `FORECAST_SEEDS=200` plays more. */
const SEEDS = Number(process.env.FORECAST_SEEDS ?? 6);

const always = (result) => ({ deck: { cards: cardsOf(Array(6).fill(result)) } });

test("K29: allies, copies and the hidden count, and the hidden can be beaten", async () => {
  const game = new CardGame();
  const [ann, dog] = [game.hero("Ann", [], always(3)), game.foe("Dog", [], always(3))];
  const rats = [1, 2].map((number) => game.mook(`Rat ${number}`, [], { hidden: number === 2 }));
  game.foe("Bystander");
  const fight = await game.begin([ann, dog, ...rats]);
  game.befriend(dog);
  const { snapshot, notes } = read(game, fight);
  expect(snapshot.cast.map(({ name, side }) => `${name} ${side}`)).toEqual([
    "Ann heroes",
    "Dog heroes",
    "Rat 1 foes",
    "Rat 2 foes",
  ]);
  expect(notes.map((note) => game.localize(note))).toEqual([expect.stringMatching(/^Hidden.*: Rat 2\.$/)]);
  // A +3 always beats a −1, and any hit puts a mook out.
  expect(await play(snapshot)).toMatchObject({ heroesWin: 1, rounds: { p90: 1 } });
});

test("a fight goes on with the cards that are left, and from whoever is acting", async () => {
  const game = new CardGame();
  const deck = { cards: cardsOf([{ combat: 1, physical: -1 }, -1, -1, -1]), out: ["c1", "c2", "c3"] };
  const duelist = { rank: "mook", drama: 0, standingDefense: "dodge", tactic: "plain" };
  const bo = game.foe("Bo", [], { ...duelist, deck });
  const ann = game.hero("Ann", [], { ...duelist, deck: { cards: deck.cards.slice(0, 1) } });
  const fight = await game.begin([ann, bo], [5, 1]);
  // Each has one card left, which hits and cannot dodge. So whoever acts next wins.
  expect((await play(read(game, fight).snapshot)).heroesWin).toBe(1);
  await game.endTurn();
  expect((await play(read(game, fight).snapshot)).foesWin).toBe(1);
});

test("a fight with one side is refused by the side that it lacks", async () => {
  const game = new CardGame();
  expect(() => read(game, game.fight([game.hero("Ann")]))).toThrow("NoSide.foes");
  expect(() => read(game, game.fight([game.foe("Bo")]))).toThrow("NoSide.heroes");
});

test.each([
  ["an answer", {}, { standingDefense: "ask" }],
  ["the GM's Apply", { autoApply: false }, {}],
])("an attack that waits for %s is taken back, with its card and its turn", async (_what, preferences, defense) => {
  const game = new CardGame({ preferences });
  const [ann, bo] = [game.hero("Ann", [3], { items: [sword] }), game.foe("Bo", [], { items: [sword], ...defense })];
  const fight = await game.begin([ann, bo], [5, 1]);
  const before = read(game, fight);
  await game.attack(ann, bo, { weapon: "Sword" });
  expect(game.system(ann).deck.out).toHaveLength(1);
  const after = read(game, fight);
  expect([after.snapshot, after.notes[0].args]).toEqual([before.snapshot, { count: 1 }]);
});

test("an action that waits for an interruption is taken back, and the cover is unspent", async () => {
  const game = new CardGame();
  const [ann, vex] = [game.hero("Ann"), game.foe("Vex")];
  const fight = await game.begin([ann, vex], [5, 1]);
  await game.does(ann, cover, { subject: vex });
  const before = read(game, fight).snapshot;
  await game.answer(await game.attack(vex, ann), "other");
  expect(read(game, fight).snapshot).toEqual(before);
});

test("P8: held rolls are given back unseen, and those that have landed stay spent", async () => {
  async function afterRolls(successes) {
    const game = new PoolGame({ roundsStartAsClash: true });
    const [ann, bo] = [game.add("Ann", { owner: "ann" }), game.add("Bo")];
    const fight = await game.begin([ann, bo]);
    await game.do("attack", { actor: ann, targets: [bo], actions: 2 }, faces(successes, 5));
    await game.do("attack", { actor: ann, targets: [bo] }, faces(1, 5));
    await game.do("attack", { actor: bo, targets: [ann] }, faces(2, 6));
    const used = (actor) => entityIn(read(game, fight).snapshot, game.fighter(actor).uuid).system.pool.used;
    return { game, fight, used: () => [used(ann), used(bo)] };
  }
  const [poor, good] = [await afterRolls(0), await afterRolls(5)];
  expect(read(good.game, good.fight)).toEqual(read(poor.game, poor.fight));
  expect(poor.used()).toEqual([0, 0]);
  await poor.game.land("next");
  expect(poor.used()).toEqual([0, 1]);
});

test.each([false, true])("P8: a blow stands, unless a late clash has been called for it: %s", async (isCalled) => {
  const game = new PoolGame();
  const [ann, bo] = [game.add("Ann", { owner: "ann" }), game.add("Bo")];
  const fight = await game.begin([ann, bo]);
  game.randomly = () => 0.99;
  await game.submit(poolActions.attack, { actor: bo, targets: [ann], weapon: "Sword" });
  if (isCalled) await game.submit(poolActions.callLateClash, { actor: ann }, { as: "ann" });
  const { snapshot } = read(game, fight);
  const [hurt, attacker] = [entityIn(snapshot, ann), entityIn(snapshot, game.fighter(bo).uuid)];
  expect([hurt.system.wounds.value > 0, attacker.system.pool.used]).toEqual(isCalled ? [false, 0] : [true, 1]);
  for (let index = 0; index < 4; index++) {
    const played = new PlayedFight(restore(snapshot), fightRandom(1, index));
    expect([played.play("either").rounds < 50, played.refused]).toEqual([true, []]);
  }
});

test("from any point of a random fight at the table, the rules accept every choice to the end", async () => {
  let unfinished = 0;
  for (let seed = 0; seed < SEEDS; seed++) {
    const { game, fight, plan } = castWorld(seed);
    const random = new Random(seed, 4);
    game.preferences.autoApply = seed % 3 > 0;
    game.randomly = fightRandom(seed, 0);
    // It only lists the moves. The referee plays them.
    const lister = new Simulation(plan);
    for (let step = 0; step < 24; step++) {
      for (const [uuid, entity] of game.entities) lister.world.entities.set(uuid, entity);
      const move = (random.odds(0.5) ? anyMove : finishingMove)(lister, fight, random, new Set());
      if (move) await refusalOf(() => game.submit(move, { ...move.args, bonus: undefined, bumps: undefined }));
      if (step % 8 !== 7) continue;
      const { snapshot, notes } = read(game, fight);
      if (notes.some(({ key }) => key.endsWith("Unfinished"))) unfinished++;
      const played = new PlayedFight(restore(snapshot), fightRandom(seed, step));
      played.play("either");
      const refused = played.refused.map(({ choice, refusal }) => [choice.kind, refusal.text.key]);
      expect(refused, `seed ${seed}, step ${step}`).toEqual([]);
    }
  }
  expect(unfinished).toBeGreaterThan(0);
}, 600_000);
