import { describe, expect, test } from "vitest";
import { overrule, retarget, undo } from "../../module/engine";
import { addEffect, cardActions, endScene, removeEffect } from "../../module/games/actions";
import { CardGame, sword, armor } from "../cards/support.js";
import { diceLines, faces, modifier, PoolGame, skill, talent, weapon } from "../pool/support.js";

const INSPIRED = { name: "Inspired", modifiers: [{ target: "actions", value: 1 }] };
const forRounds = (rounds, effect = INSPIRED) => ({ ...effect, until: "rounds", rounds });
const add = (game, targets, effect, options) => game.submit(addEffect, { targets: [targets].flat(), effect }, options);
const names = (game, actor) => game.system(actor).effects.map(({ name }) => name);
const sum = (game, { parts }) => parts.map(({ label, value }) => `${game.localize(label)} ${value}`);

describe("G2 in the dice pool", () => {
  async function duel(options) {
    const game = new PoolGame(options);
    const [ann, foe] = [game.add("Ann", { owner: "ann" }), game.add("Foe")];
    await game.begin([ann, foe]);
    const dice = (args) => game.preview("roll", { actor: ann, attribute: "will", ...args }).pool.dice;
    return { game, ann, foe, dice };
  }

  test("+1D to actions for 2 rounds, added in round 1, counts in rounds 1, 2 and 3, and is back if round 4 is undone", async () => {
    const { game, ann, dice } = await duel();
    await add(game, ann, forRounds(2));
    const counted = [dice()];
    let note;
    for (let round = 2; round <= 4; round++) {
      note = await game.advance(game.combat);
      counted.push(dice());
    }
    expect(counted).toEqual([4, 4, 4, 3]);
    expect(game.phrases(note)).toEqual(["Ann no longer has: Inspired."]);
    await game.amend(undo, note);
    expect(dice()).toBe(4);
  });

  test.each([
    ["before the fight begins", true],
    ["before there is a fight", false],
  ])("added %s, 2 rounds are rounds 1 and 2", async (_, hasJoined) => {
    const game = new PoolGame();
    const ann = game.add("Ann");
    const fight = game.fight(hasJoined ? [ann] : []);
    await add(game, ann, forRounds(2));
    if (!hasJoined) game.join(fight, ann);
    const held = [];
    for (let round = 1; round <= 3; round++) {
      await game.advance(fight);
      held.push(names(game, ann).length);
    }
    expect(held).toEqual([1, 1, 0]);
  });

  test("a latecomer's effect counts from the round in which they join", async () => {
    const { game } = await duel();
    const late = game.add("Late");
    for (let round = 2; round <= 5; round++) await game.advance(game.combat);
    await add(game, late, forRounds(1));
    game.join(game.combat, late);
    await game.advance(game.combat);
    expect(names(game, late)).toEqual(["Inspired"]);
    await game.advance(game.combat);
    expect(names(game, late)).toEqual([]);
  });

  test("a modifier to actions is named in an attack, and touches neither damage nor a roll that is no action", async () => {
    const { game, ann, foe, dice } = await duel();
    await add(game, ann, INSPIRED);
    expect(dice({ free: true })).toBe(3);
    const card = await game.do("attack", { actor: ann, targets: [foe] }, [faces(3, 7), faces(0, 4)]);
    expect(sum(game, diceLines(card)[0].pool)).toEqual(["Finesse 3", "Fighting 3", "Inspired 1"]);
  });

  test("a modifier to an attribute counts in its rolls, damage and Toughness, and cannot take it below 0", async () => {
    const game = new PoolGame();
    const ann = game.add("Ann", {
      items: [skill("Fighting", 3), weapon("Sword", "melee"), talent("Giant", modifier("might", 2))],
    });
    const foe = game.add("Foe");
    await add(game, foe, { name: "Weak", modifiers: [{ target: "might", value: -2 }] });
    await add(game, ann, { name: "Numb", modifiers: [{ target: "finesse", value: -9 }] });
    const card = await game.do("attack", { actor: ann, targets: [foe] }, [faces(3, 3), faces(2, 6)]);
    expect(sum(game, diceLines(card)[1].against)).toEqual(["Might 3", "Weak -2"]);
    expect(game.injuries(foe)).toEqual({ stunned: true, wounds: 1 });
    expect(game.system(ann).attributes).toMatchObject({ might: 3, finesse: 3 });
  });

  test("G1: undoing an effect takes its die off a later roll", async () => {
    const { game, ann, foe } = await duel();
    const added = await add(game, ann, INSPIRED);
    await game.do("attack", { actor: ann, targets: [foe] }, [[1, 1, 1, 1, 4, 4, 4], faces(3, 4)]);
    await game.advance(game.combat);
    expect(game.injuries(foe).stunned).toBe(true);
    await game.amend(undo, added);
    expect([game.injuries(foe).stunned, names(game, ann)]).toEqual([false, []]);
  });

  test("damage comes as each round ends, the last included, from one roll for all, and goes with its round", async () => {
    const { game, ann, foe } = await duel();
    await add(game, [ann, foe], forRounds(1, { name: "On fire", damage: 4 }));
    await game.rolling([faces(3, 4)], () => game.advance(game.combat));
    expect([ann, foe].map((each) => game.injuries(each))).toEqual(Array(2).fill({ stunned: true, wounds: 0 }));
    // The fire spoils the quiet round, so they are still Stunned when it burns again.
    const note = await game.rolling([faces(3, 4)], () => game.advance(game.combat));
    expect([game.injuries(ann), names(game, ann)]).toEqual([{ stunned: true, wounds: 1 }, []]);
    await game.amend(undo, note);
    expect([game.injuries(ann), names(game, ann)]).toEqual([{ stunned: true, wounds: 0 }, ["On fire"]]);
  });

  test("P18: one who is Stunned as a round ends begins the next one Stunned, so that one can be quiet", async () => {
    const { game, ann } = await duel();
    await add(game, ann, forRounds(0, { name: "Acid", damage: 4 }));
    await game.rolling([faces(3, 4)], () => game.advance(game.combat));
    await game.advance(game.combat);
    expect(game.injuries(ann).stunned).toBe(false);
  });

  test("the scene's end takes all but those that last until they are removed", async () => {
    const { game, ann } = await duel();
    await add(game, ann, forRounds(50));
    await add(game, ann, { name: "Blinded" });
    await add(game, ann, { name: "Cursed", until: "removed" });
    await game.submit(endScene, { fight: game.combat });
    expect(names(game, ann)).toEqual(["Cursed"]);
    await game.submit(removeEffect, { actor: ann, effect: game.system(ann).effects[0].id }, { as: "ann" });
    expect(names(game, ann)).toEqual([]);
  });

  test("the same effect counts once and lasts the longer time, and another of the same name adds to it", async () => {
    const { game, ann, dice } = await duel();
    for (const rounds of [1, 3, 2]) await add(game, ann, forRounds(rounds));
    expect([dice(), game.system(ann).effects.map(({ rounds }) => rounds)]).toEqual([4, [3]]);
    await add(game, ann, { name: "Inspired", modifiers: [{ target: "will", value: 2 }] });
    expect(dice()).toBe(6);
  });

  test("K6: a player gives effects to their own characters alone", async () => {
    const { game, ann, foe } = await duel();
    await expect(add(game, [ann, foe], INSPIRED, { as: "ann" })).rejects.toThrow("You do not own Foe.");
    await add(game, ann, INSPIRED, { as: "ann" });
    const effect = game.system(ann).effects[0].id;
    await expect(game.submit(removeEffect, { actor: ann, effect }, { as: "bob" })).rejects.toThrow("do not own Ann");
  });

  test("K10: a card names nobody who is hidden, and one for the hidden alone is private", async () => {
    const { game, ann } = await duel();
    const spy = game.add("Spy", { hidden: true });
    const seen = game.view(await add(game, [ann, spy], INSPIRED), "ann");
    expect([game.localize(seen.title), seen.lines]).toEqual(["Inspired: Ann", []]);
    expect(game.view(await add(game, spy, { name: "Unseen" }), "ann").title).toBeNull();
  });

  test.each([
    [{ modifiers: [{ target: "luck", value: 1 }] }, /modifiers\.target .*luck/],
    [{ modifiers: [{ target: "skill", value: 1 }] }, /names none/],
    [{ modifiers: [{ target: "actions", value: 1.5 }] }, /modifiers\.value .*1\.5/],
    [{ modifiers: Array(1000).fill({ target: "actions", value: 1 }) }, /modifiers .*20/],
    [{ until: "rounds", rounds: -1 }, /rounds .*-1/],
    [{ until: "dawn" }, /until .*dawn/],
    [{ damage: 100 }, /damage .*99/],
    [{ name: " " }, /name/],
    [{ name: "x".repeat(201) }, /name .*200/],
  ])("bad input %# is refused by name", async (bad, message) => {
    const { game, ann } = await duel();
    await expect(add(game, ann, { ...INSPIRED, ...bad })).rejects.toThrow(message);
    expect(names(game, ann)).toEqual([]);
  });

  test("a 51st effect is refused, for everyone who was to get it", async () => {
    const { game, ann, foe } = await duel();
    for (let count = 0; count < 50; count++) await add(game, foe, { name: `Effect ${count}` });
    await expect(add(game, [ann, foe], INSPIRED, { force: true })).rejects.toThrow("Foe already has 50 effects");
    expect(names(game, ann)).toEqual([]);
  });
});

describe("G2 in Action Cards", () => {
  test("a modifier to actions bumps an attack, and neither a defense nor the harm", async () => {
    const game = new CardGame();
    const [ann, foe] = [game.hero("Ann", [1], { items: [sword] }), game.foe("Foe", [1])];
    await add(game, [ann, foe], INSPIRED);
    const card = await game.attack(ann, foe);
    expect(game.pulls(card).map(({ bumps }) => sum(game, bumps))).toEqual([["Inspired 1"], []]);
    // +2 against +1 is a margin of 1, and a medium weapon adds 2.
    expect(game.harm(foe)).toBe(3);
    const save = await game.does(ann, cardActions.pull, { column: "physical", free: true });
    expect(game.pulls(save)[0].bumps.value).toBe(0);
  });

  test("an action that ends the round brings the harm, less armor, and then the effect's end", async () => {
    const game = new CardGame();
    const [ann, foe] = [game.hero("Ann", [], { items: [armor("light")] }), game.foe("Foe")];
    await game.begin([ann, foe], [2, 1]);
    await add(game, ann, forRounds(0, { name: "On fire", harm: 3 }));
    await game.endTurn();
    const last = await game.attack(foe, ann);
    expect([game.round, game.harm(ann), names(game, ann)]).toEqual([2, 2, []]);
    await game.amend(undo, last);
    expect([game.round, game.harm(ann), names(game, ann)]).toEqual([1, 0, ["On fire"]]);
  });

  test("whoever is put out as the round ends does not get the next round's first turn, unless that is overruled", async () => {
    const game = new CardGame();
    const [rat, ann] = [game.mook("Rat"), game.hero("Ann")];
    await game.begin([rat, ann], [2, 1]);
    await add(game, rat, { name: "On fire", harm: 1 });
    await game.advance(game.current);
    expect([game.round, game.active]).toEqual([2, "Ann"]);
    const burn = game.exchanges().at(-1);
    await expect(game.amend(retarget, burn, { targets: [ann] })).rejects.toThrow("Another card decides the targets");
    await game.amend(overrule, burn, { key: `harm ${rat}`, value: 0 });
    expect(game.active).toBe("Rat");
  });
});
