import { describe, expect, test } from "vitest";
import { answer, apply, overrule, retarget, undo } from "../../module/engine";
import { addEffect, cardActions } from "../../module/games/actions";
import { previewHazard } from "../../module/games/cards/actions/hazard";
import { hazardChance } from "../../module/games/pool/actions/hazard";
import { armor, CardGame, cardsOf } from "../cards/support.js";
import { diceLines, faces, PoolGame } from "../pool/support.js";

describe("G3 in the dice pool", () => {
  function party(preferences) {
    const game = new PoolGame({}, preferences);
    const [weak, mid, strong] = [2, 4, 5].map((might) => game.add(`Might ${might}`, { attributes: { might } }));
    const state = () => [weak, mid, strong].map((each) => Object.values(game.injuries(each)));
    return { game, weak, mid, strong, state };
  }

  test("one roll meets each Toughness, and each line can be corrected", async () => {
    const { game, weak, mid, strong, state } = party();
    const card = await game.do("hazard", { targets: [weak, mid, strong], name: "Pit", damage: 5 }, [faces(4, 5)]);
    expect(state()).toEqual([
      [true, 2],
      [true, 0],
      [false, 0],
    ]);
    await game.amend(overrule, card, { key: `toughness ${strong}`, value: 3 });
    await game.amend(retarget, card, { targets: [mid, strong] });
    expect(state()).toEqual([
      [false, 0],
      [true, 0],
      [true, 1],
    ]);
    await game.amend(undo, card);
    expect(state()).toEqual(Array(3).fill([false, 0]));
  });

  test("a save avoids it, and is no action: it is not counted, and neither P5 nor a modifier to actions touches it", async () => {
    const { game, weak, mid, state } = party();
    await game.begin([weak, mid]);
    await game.do("declare", { actor: weak, actions: 3 });
    await game.submit(addEffect, {
      targets: [weak],
      effect: { name: "Bold", modifiers: [{ target: "actions", value: 2 }] },
    });
    const save = { skill: "Athletics", difficulty: 2, bonus: 1 };
    await game.do("hazard", { targets: [weak, mid], damage: 5, save }, [faces(2, 4), faces(1, 4), faces(5, 5)]);
    expect(state().slice(0, 2)).toEqual([
      [false, 0],
      [true, 1],
    ]);
    expect(game.roundActions(weak).used).toBe(0);
  });

  test("no damage is rolled if all save, until the GM overrules a save", async () => {
    const { game, weak } = party();
    const card = await game.do("hazard", { targets: [weak], damage: 2, save: { attribute: "will" } }, [faces(1, 3)]);
    expect(diceLines(card)).toHaveLength(1);
    await game.rolling([faces(2, 2)], () => game.amend(overrule, card, { key: `save ${weak} difficulty`, value: 2 }));
    expect(game.injuries(weak).stunned).toBe(true);
  });

  test("it waits for Apply, as an attack does", async () => {
    const { game, weak } = party({ autoApply: false });
    const card = await game.do("hazard", { targets: [weak], damage: 2 }, [faces(2, 2)]);
    expect(game.injuries(weak).stunned).toBe(false);
    await game.amend(apply, card);
    expect(game.injuries(weak).stunned).toBe(true);
  });

  test("its odds are exact", () => {
    const { game, weak } = party();
    // Two dice show 3 successes with a 6 and a 4 or 5, in 4 ways of 36, and 4 with two 6s. Three dice all fail 1 time in 8.
    const chance = (save) => hazardChance(game.reader(), game.get(weak), 2, save);
    expect(chance()).toBeCloseTo(5 / 36, 12);
    expect(chance({ attribute: "will" })).toBeCloseTo(5 / 36 / 8, 12);
  });

  test("K10: players see nothing of a hidden target, nor a foe's Toughness", async () => {
    const { game, weak, mid } = party();
    const spy = game.add("Spy", { hidden: true });
    const args = { targets: [weak, spy], damage: 4, save: { attribute: "will" } };
    const seen = game.view(await game.do("hazard", args, [faces(0, 6), faces(4, 4)]), "ann");
    expect(seen.lines.map(({ type }) => type)).toEqual(["dice", "odds", "dice", "outcome"]);
    expect(JSON.stringify([seen.title, seen.subtitle, seen.lines])).not.toContain(spy);
    game.edit(spy, { system: { stun: { cause: "physical" }, wounds: { value: 0 } } });
    const avoided = game.view(
      await game.do("hazard", { ...args, targets: [mid, spy] }, [faces(1, 3), faces(0, 2), faces(0, 4)]),
      "ann",
    );
    expect(avoided.lines.map(({ type }) => type)).toEqual(["dice", "odds", "outcome"]);
  });

  test.each([
    [{ damage: 0 }, /Damage dice .*1/],
    [{ damage: 2.5 }, /Damage dice .*2\.5/],
    [{ damage: undefined }, /Damage dice|damage/],
    [{ save: { attribute: "luck" } }, /luck/],
    [{ save: { attribute: "will", difficulty: -1 } }, /Difficulty .*-1/],
    [{ targets: [] }, /targets/],
    [{ targets: ["Actor.gone"] }, /no longer exists/],
  ])("bad input %# is refused by name", async (bad, message) => {
    const { game, weak } = party();
    await expect(game.do("hazard", { targets: [weak], damage: 2, ...bad })).rejects.toThrow(message);
  });
});

describe("G3 in Action Cards", () => {
  const hazard = (game, targets, more) => game.submit(cardActions.hazard, { targets, damage: 2, ...more });

  test("the harm is fixed, less armor, and at least 1", async () => {
    const game = new CardGame();
    const all = [[], [armor("light")], [armor("heavy")]].map((items, at) => game.foe(`Foe${at}`, [], { items }));
    await hazard(game, all);
    expect(all.map((each) => game.harm(each))).toEqual([2, 1, 1]);
  });

  test("a save avoids it, and one that fails can be pulled again with Drama", async () => {
    const game = new CardGame();
    const [ann, bob] = [game.hero("Ann", [-1]), game.hero("Bob", [-2, 1])];
    const card = await hazard(game, [ann, bob], { save: { column: "physical", bumps: 1 } });
    expect([game.harm(ann), game.harm(bob)]).toEqual([0, 2]);
    await game.repull(card, `save ${bob}`, "Bob");
    expect([game.harm(bob), game.system(bob).drama]).toEqual([0, 2]);
  });

  test("its odds come from the cards that are left", () => {
    const game = new CardGame();
    const foe = game.foe("Foe", [], { deck: { cards: cardsOf([-2, -1, 1, 2]) }, items: [armor("light")] });
    const save = { column: "physical", bumps: 1 };
    expect(previewHazard(game.reader(), game.get(foe), 3, save)).toEqual({ harm: 2, chance: 1 / 4 });
  });

  test("C21: it is physical in a fight of any frame, unless the GM picks another track", async () => {
    const game = new CardGame();
    const foe = game.foe("Foe");
    game.fight([foe], { cards: { frame: "social" } });
    const card = await hazard(game, [foe]);
    expect([game.harm(foe, "social"), game.harm(foe)]).toEqual([0, 2]);
    await game.amend(answer, card, { key: `frame ${foe}`, value: "social" });
    expect([game.harm(foe, "social"), game.harm(foe)]).toEqual([2, 0]);
  });
});
