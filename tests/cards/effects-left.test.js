import * as v from "valibot";
import { describe, expect, it } from "vitest";
import { overrule, undo } from "../../module/engine";
import { attackArgs } from "../../module/games/cards/attack/args";
import { effectChances } from "../../module/games/cards/attack/effect-odds";
import { previewComplications } from "../../module/games/cards/attack/pricing";
import { attackProfile } from "../../module/games/cards/attack/profile";
import { pull } from "../../module/games/cards/actions/tests";
import { CardGame, cardsOf, sword, weapon } from "./support";

const slowed = { name: "Slowed", modifiers: [{ target: "physical", value: -1 }] };
const dart = weapon("Dart", { weight: "light", effects: [slowed] });
const legShot = (cost = {}) => {
  const grades = [{ effect: "none", bumps: 0, ...cost }];
  return { type: "complication", name: "Leg shot", grades, effects: [slowed] };
};
const picks = (...all) => ({ complications: all.map((each) => (each.id ? each : { id: each })) });
const names = (game, uuid) => game.system(uuid).effects.map(({ name }) => name);

describe("G2: a weapon's effects", () => {
  it("are left by a hit, count in the target's next pull, and go when the card is undone", async () => {
    const game = new CardGame();
    const [ann, vex] = [game.hero("Ann", [1], { items: [dart] }), game.foe("Vex", [-1, 1])];
    const card = await game.attack(ann, vex);
    expect(game.phrases(card)).toContain("Vex takes 2 harm. Vex gains an effect: Slowed.");
    const test = await game.does(vex, pull, { column: "physical" });
    expect(game.results(test)).toEqual([-1]);
    await game.amend(undo, card);
    expect([names(game, vex), game.results(test)]).toEqual([[], [1]]);
  });

  it.each([
    ["a miss", [1], [2], {}],
    ["a hit that puts the target out", [1], [-1], { rank: "mook" }],
  ])("are not left by %s", async (_, attack, defense, system) => {
    const game = new CardGame();
    const [ann, vex] = [game.hero("Ann", attack, { items: [dart] }), game.foe("Vex", defense, system)];
    await game.attack(ann, vex);
    expect(names(game, vex)).toEqual([]);
  });

  it("are left on those whom an area attack hits, and not on those whom it grazes", async () => {
    const game = new CardGame();
    const ann = game.hero("Ann", [1], { items: [{ ...dart, weight: "medium", area: true }] });
    const targets = [game.foe("Vex", [-1]), game.foe("Zog", [3])];
    const card = await game.attack(ann, targets);
    await game.submit({ kind: "card.answer" }, { exchange: card.intent.id, key: "area", value: "reduces" });
    expect(game.outcomes(card)).toEqual(["Hit", "Grazed"]);
    expect(targets.map((each) => names(game, each))).toEqual([["Slowed"], []]);
  });

  it("are left once a miss is overruled into a hit", async () => {
    const game = new CardGame();
    const [ann, vex] = [game.hero("Ann", [1], { items: [dart] }), game.foe("Vex", [2])];
    await game.amend(overrule, await game.attack(ann, vex), { key: "attack result", value: 3 });
    expect(names(game, vex)).toEqual(["Slowed"]);
  });
});

describe("G2: a complication's effects", () => {
  it.each([
    ["with nothing in its way", {}, [1], [-1], ["Slowed"]],
    ["after a failed test to resist", { resists: 1 }, [1], [-1, -1], ["Slowed"]],
    ["after a passed test to resist", { resists: 1 }, [1], [-1, 1], []],
    ["after a failed extra test", { tests: 1 }, [1, -1], [-1], []],
  ])("%s", async (_, cost, attack, defense, left) => {
    const game = new CardGame();
    const [vex, ann] = [game.foe("Vex", attack, { items: [sword, legShot(cost)] }), game.hero("Ann", defense)];
    await game.attack(vex, ann, picks("Leg shot"));
    expect([game.harm(ann), names(game, ann)]).toEqual([3, left]);
  });

  it("count in no test to resist the attack that leaves them", async () => {
    const game = new CardGame();
    const [vex, ann] = [game.foe("Vex", [2], { items: [sword, legShot()] }), game.hero("Ann", [-2, 1])];
    await game.attack(vex, ann, picks("Leg shot", "pinning"));
    expect([names(game, ann), game.conditions(ann).pinned]).toEqual([["Slowed"], false]);
  });

  it("are named when the GM is asked, and permission does not cover others that are swapped in", async () => {
    const game = new CardGame();
    const [ann, vex] = [game.hero("Ann", [2], { items: [legShot()] }), game.foe("Vex")];
    const card = await game.attack(ann, vex, picks("Leg shot"));
    expect(game.localize(card.questions[0].text)).toContain(
      "Effect: Leaves Slowed (−1 Physical tests, until the scene ends).",
    );
    const [item] = game.get(ann).items;
    const effects = [{ ...item.system.effects[0], harm: 99 }];
    game.edit(ann, { items: [{ ...item, system: { ...item.system, effects } }] });
    await game.answer(card, "yes");
    expect(game.phrases(card)).toContain("The GM does not allow Leg shot.");
    expect(names(game, vex)).toEqual([]);
  });
});

it("G1, G2: a card that comes to end two rounds is followed by the harm of both", async () => {
  const game = new CardGame({ preferences: { autoEndTurn: false } });
  const ann = game.hero("Ann", [1, 1], { effects: [{ id: "fire", name: "On fire", harm: 1 }] });
  await game.begin([ann]);
  await game.attack(ann, []);
  const first = await game.endTurn();
  game.preferences.autoEndTurn = true;
  const waiting = await game.attack(ann, game.foe("Vex", [], { standingDefense: "ask" }));
  await game.amend(undo, first);
  await game.answer(waiting, "dodge");
  expect([game.round, game.harm(ann)]).toEqual([3, 2]);
});

describe("G2: the chance to leave effects", () => {
  /** Half of the attacker's cards are +2, which beats the −1 and the −2 among the target's three. */
  function chances(complications, system = {}, isGuess = false) {
    const game = new CardGame();
    const actor = game.hero("Ann", [], { items: [dart, legShot({ resists: 1 })], deck: { cards: cardsOf([2, -1]) } });
    const target = game.foe("Vex", [], { deck: { cards: cardsOf([-1, -2, 3]) }, ...system });
    const [world, args] = [game.reader(), v.parse(attackArgs, { actor, targets: [target], ...complications })];
    const [attacker, targets] = [game.get(actor), [game.get(target)]];
    const attempt = { attacker, targets, args, byGM: true, profile: attackProfile(world, attacker, args) };
    const attack = { ...attempt, complications: previewComplications(world, attempt) };
    return effectChances(world, attack, 0, isGuess).left.map(({ name, chance }) => [name, chance]);
  }

  it("is that of a hit for a weapon, and of a hit that is not resisted for a complication", () => {
    expect(chances(picks("Leg shot"))).toEqual([
      ["Dart", expect.closeTo(1 / 3, 12)],
      ["Leg shot", expect.closeTo(1 / 6, 12)],
    ]);
  });

  it("is nothing where the harm, or a later complication, puts the target out", () => {
    // The margin is 2, so the dart does 3 harm.
    expect(chances({}, { harmLimit: 3 })).toEqual([["Dart", 0]]);
    const kill = { id: "calledShot", grade: 2, mix: { bumps: 0, tests: 0, resists: 0, reductions: 0 } };
    expect(chances(picks("Leg shot", kill)).map(([, chance]) => chance)).toEqual([0, 0]);
  });

  it("K10, C22: does not tell a player a foe's own harm limit", () => {
    const usual = chances({}, {}, true);
    expect(usual[0][1]).toBeGreaterThan(0);
    expect(chances({}, { harmLimit: 1 }, true)).toEqual(usual);
  });
});
