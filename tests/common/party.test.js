import { describe, expect, test } from "vitest";
import { standingOf, tallyOf } from "../../module/applications/party/check-tally";
import { answer, overrule, repull, undo } from "../../module/engine";
import { addEffect, awardDrama, cardActions, groupCheck, refillDrama, restParty } from "../../module/games/actions";
import { groupChance, groupResult } from "../../module/games/common/group-result";
import { ActionProcessor } from "../../module/referee/action-processor";
import { exchangesIn } from "../../module/referee/exchange";
import { checkParts } from "../../module/referee/group-check";
import { CardGame, cardsOf } from "../cards/support.js";
import { diceLines, faces, PoolGame, skill } from "../pool/support.js";

/** Calls a check, and gives what a test does with it. `roll` submits a hero's offer, with any `args` on top. */
async function callCheck(game, heroes, asked, options) {
  const record = await game.submit(groupCheck, { heroes, ...asked }, options);
  const [call] = exchangesIn(record);
  const parts = () => checkParts(game.now(record));
  const partOf = (hero) => parts().find((each) => each.hero === hero);
  return {
    record,
    call,
    lineOf: (hero) => partOf(hero).roll,
    standings: () => parts().map((part) => standingOf(part, game.reader())),
    tally: () => tallyOf(parts(), game.reader()),
    roll(hero, { dice = [], args, ...how } = {}) {
      const { offer } = partOf(hero);
      game.faces = dice;
      return game.submit(offer, { ...offer.args, ...args }, { as: game.ownerOf(hero), check: call.intent.id, ...how });
    },
  };
}

describe("G6: the group succeeds if at least half do", () => {
  test.each([
    [1, 0, 0, "success"],
    [0, 1, 0, "failure"],
    [1, 1, 0, "success"],
    [1, 2, 0, "failure"],
    [2, 2, 0, "success"],
    [2, 3, 0, "failure"],
    [2, 0, 2, "success"],
    [0, 2, 2, "open"],
    [0, 3, 1, "failure"],
    [6, 6, 1, "open"],
    [0, 0, 0, "nobody"],
  ])("%i passed, %i failed and %i to come is %s", (passed, failed, due, result) => {
    expect(groupResult({ passed, failed, due })).toBe(result);
  });

  test("its chance is exact", () => {
    // Four coins give two heads or more in 11 of 16 ways.
    expect(groupChance([0.5, 0.5, 0.5, 0.5])).toBeCloseTo(11 / 16, 12);
    // Two of three: ab + ac + bc − 2abc.
    expect(groupChance([0.9, 0.5, 0.2])).toBeCloseTo(0.45 + 0.18 + 0.1 - 0.18, 12);
  });
});

describe("G6 in the dice pool", () => {
  /** Ann has Stealth 2, and so 5 dice. Bo and Cy have 3. */
  async function sneaking(options) {
    const game = new PoolGame();
    const ann = game.add("Ann", { owner: "ann", items: [skill("Stealth", 2, { attribute: "finesse" })] });
    const [bo, cy] = ["Bo", "Cy"].map((name) => game.add(name, { owner: name.toLowerCase() }));
    const check = await callCheck(game, [ann, bo, cy], { skill: "Stealth", difficulty: 2 }, options);
    return { game, ann, bo, cy, check };
  }

  test("the rolls gather on one card, whose tally follows an overrule and an undo", async () => {
    const { game, ann, bo, cy, check } = await sneaking();
    await check.roll(bo, { dice: faces(1, 3) });
    await check.roll(ann, { dice: faces(2, 5) });
    expect(check.tally()).toEqual({ result: "open", passed: 1, failed: 1, due: 1, needed: 2 });
    await check.roll(cy, { dice: faces(0, 3), as: "gm" });
    expect(check.tally().result).toBe("failure");
    expect(game.records()).toHaveLength(1);

    await game.amend(overrule, check.lineOf(bo), { key: "difficulty", value: 1 });
    expect(check.tally().result).toBe("success");
    await game.amend(undo, check.lineOf(ann));
    expect(check.standings()).toEqual(["due", "passed", "failed"]);
    await check.roll(ann, { dice: faces(1, 5) });
    expect(check.tally()).toMatchObject({ result: "failure", passed: 1, failed: 2 });
  });

  test("a player picks the trait and the bonus, but not the difficulty, the privacy, or that it is an action", async () => {
    const { game, ann, bo, check } = await sneaking({ mode: "blind" });
    await game.begin([ann, bo]);
    const args = { skill: undefined, attribute: "might", bonus: 1, difficulty: 1, free: false };
    await check.roll(ann, { dice: faces(1, 4), args, mode: "public" });
    expect(diceLines(check.lineOf(ann))[0].against.value).toBe(2);
    expect([check.standings()[0], check.lineOf(ann).intent.mode]).toEqual(["failed", "blind"]);
    expect(game.roundActions(ann).used).toBe(0);
  });

  test("one who lacks the skill rolls its usual attribute", async () => {
    const game = new PoolGame();
    const dull = game.add("Dull", { attributes: { cunning: 1 } });
    const sage = game.add("Sage", { items: [skill("Lore", 2, { attribute: "will" })], attributes: { will: 4 } });
    const check = await callCheck(game, [dull, sage], { skill: "Lore", usual: "cunning" });
    await check.roll(dull, { dice: faces(1, 1), as: "gm" });
    await check.roll(sage, { dice: faces(1, 6), as: "gm" });
    expect([dull, sage].map((hero) => diceLines(check.lineOf(hero))[0].pool.value)).toEqual([1, 6]);
  });

  test("it takes one roll from each who was asked, and none from anyone else", async () => {
    const { game, ann, bo, check } = await sneaking();
    const stranger = game.add("Di", { owner: "di" });
    await check.roll(ann, { dice: faces(0, 5) });
    const { writes } = game;
    await expect(check.roll(ann)).rejects.toThrow("Ann already has a result in this check.");
    await expect(check.roll(ann, { as: "gm", force: true })).rejects.toThrow("Ann already has a result");
    await expect(check.roll(bo, { as: "ann" })).rejects.toThrow("You do not own Bo.");
    const notOffered = game.localize({ key: "PNP.Refused.NotOffered" });
    await expect(check.roll(bo, { as: "di", args: { actor: stranger } })).rejects.toThrow(notOffered);
    const how = { as: "bo", check: check.call.intent.id };
    await expect(game.do("attack", { actor: bo, targets: [ann] }, [], how)).rejects.toThrow(notOffered);
    await expect(check.roll(bo, { check: check.lineOf(ann).intent.id })).rejects.toThrow(notOffered);
    await expect(game.submit(groupCheck, { heroes: [bo], skill: "x" }, { as: "bo" })).rejects.toThrow("Only a GM");
    expect(game.writes).toBe(writes);
  });

  test("a hero who is left out, or deleted before rolling, no longer counts", async () => {
    const { game, ann, bo, cy, check } = await sneaking();
    await check.roll(ann, { dice: faces(2, 5) });
    await game.amend(answer, check.call, { key: bo, value: "out" });
    expect(check.tally()).toEqual({ result: "success", passed: 1, failed: 0, due: 1, needed: 1 });
    await expect(check.roll(bo)).rejects.toThrow("The GM has left Bo out of this check.");
    for (const hero of [ann, cy]) game.entities.delete(hero);
    await game.amend(answer, check.call, { key: bo, value: "in" });
    expect(check.standings()).toEqual(["passed", "due", "gone"]);
  });

  test("an earlier wound that is undone gives a roll its die back", async () => {
    const game = new PoolGame();
    const ann = game.add("Ann", { owner: "ann" });
    const fall = await game.do("hazard", { targets: [ann], damage: 4 }, [faces(4, 4)]);
    const check = await callCheck(game, [ann], { attribute: "will" });
    // A wound and a Stun leave her 1 die of 3.
    await check.roll(ann, { dice: faces(0, 1) });
    await game.rolling([faces(1, 2)], () => game.amend(undo, fall));
    expect(check.tally().result).toBe("success");
  });

  test.each([
    [{}, /skill or an attribute/],
    [{ attribute: "luck" }, /luck/],
    [{ attribute: "will", difficulty: 1.5 }, /Difficulty/],
  ])("%j is refused before there is a card", async (asked, refusal) => {
    const game = new PoolGame();
    await expect(callCheck(game, [game.add("Ann")], asked)).rejects.toThrow(refusal);
    expect(game.records()).toEqual([]);
  });

  test("with no GM, a player's window leaves the GM's card alone", async () => {
    const { game, ann, check } = await sneaking();
    game.processor = new ActionProcessor(game, game.findAction, { withoutGM: true, isReferee: () => true });
    await expect(check.roll(ann, { dice: faces(0, 5) })).rejects.toThrow(game.localize({ key: "PNP.Refused.NoGM" }));
    expect(check.tally().due).toBe(3);
  });
});

describe("G6 in Action Cards", () => {
  test("undoing only the call undoes the pulls that were made for it", async () => {
    const game = new CardGame();
    const [ann, bo] = [game.hero("Ann", [-2, 2]), game.hero("Bo", [-2])];
    const check = await callCheck(game, [ann, bo], { column: "social" });
    await check.roll(ann);
    await game.amend(undo, check.call);
    expect([game.now(check.record).state, game.system(ann).deck.out]).toEqual(["undone", []]);
  });

  test("a repull turns the check, and undoing the card returns every card and the Drama", async () => {
    const game = new CardGame();
    const [ann, bo] = [game.hero("Ann", [-2, 2]), game.hero("Bo", [-2])];
    const check = await callCheck(game, [ann, bo], { column: "social" });
    await check.roll(ann);
    await check.roll(bo);
    expect(check.tally().result).toBe("failure");
    // Bo's pull has come since, and does not close Ann's repull.
    await game.amend(repull, check.lineOf(ann), { key: "pull" }, { as: "Ann" });
    expect([check.tally().result, game.system(ann).drama]).toEqual(["success", 2]);

    await game.amend(undo, check.record);
    expect([ann, bo].map((hero) => [game.system(hero).drama, game.system(hero).deck.out])).toEqual([
      [3, []],
      [3, []],
    ]);
    await expect(check.roll(ann)).rejects.toThrow("That card has been undone.");
  });

  test("being asked closes nobody's repull", async () => {
    const game = new CardGame();
    const ann = game.hero("Ann", [-2, 2]);
    const earlier = await game.does(ann, cardActions.pull, { column: "mental" });
    await callCheck(game, [ann], { column: "social" });
    await game.repull(earlier, "pull", "Ann");
    expect(game.results(earlier)).toEqual([2]);
  });

  test("one check serves heroes of both games, and needs something for each", async () => {
    const game = new PoolGame();
    const ann = game.add("Ann", { owner: "ann" });
    const bo = game.character("cards", "Bo", { deck: { cards: cardsOf([-1, -1]) } }, { owner: "bo" });
    await expect(callCheck(game, [ann, bo], { attribute: "will" })).rejects.toThrow("Name the column");
    const check = await callCheck(game, [ann, bo], {
      name: " Hold  on ",
      attribute: "will",
      column: "mental",
      bumps: 1,
    });
    expect([check.call.title, check.call.subtitle].map((each) => game.localize(each))).toEqual([
      "Group check: Hold on",
      "Will, difficulty 1, Mental test at +1",
    ]);
    await check.roll(ann, { dice: faces(0, 3) });
    await check.roll(bo);
    expect(check.standings()).toEqual(["failed", "passed"]);
  });
});

describe("G7", () => {
  test("in the dice pool it heals by its days and care, ends the scene, and passes over the dying", async () => {
    const game = new PoolGame();
    const ann = game.add("Ann", { wounds: { value: 3 }, stun: { cause: "physical" }, drama: 1 });
    const bo = game.add("Bo", { wounds: { value: 1 }, drama: 5 });
    const cy = game.add("Cy", { wounds: { value: 4 } });
    const away = game.add("Di", { wounds: { value: 1 }, drama: 0 });
    const targets = [ann, bo, cy];
    await game.submit(addEffect, { targets, effect: { name: "Shaken" } });
    await game.submit(addEffect, { targets: [ann], effect: { name: "Cursed", until: "removed" } });
    const state = () => structuredClone([...targets, away].map((each) => game.system(each)));
    const before = state();

    // Under care a wound takes 4 days, so 9 days heal two and leave one over.
    const card = await game.submit(restParty, { targets, days: 9, care: true, refill: true });
    expect(state().map(({ wounds, drama, effects }) => [wounds.value, drama, effects.map(({ name }) => name)])).toEqual(
      [
        [1, 3, ["Cursed"]],
        [0, 5, []],
        [4, 3, ["Shaken"]],
        [1, 0, []],
      ],
    );
    expect(game.injuries(ann).stunned).toBe(false);
    expect(game.phrases(card)).toEqual(
      expect.arrayContaining([
        "Ann. Days until the next one heals: 3.",
        "Cy must be stabilized before rest can heal them (P19, P23).",
      ]),
    );
    await game.amend(overrule, card, { key: `healed ${ann}`, value: 3 });
    expect(game.injuries(ann).wounds).toBe(0);
    await game.amend(undo, card);
    expect(state()).toEqual(before);
  });

  test("in Action Cards it clears harm and conditions and returns the cards, and who is out stays out", async () => {
    const game = new CardGame();
    const ann = game.hero("Ann", [1], { harm: { physical: { value: 3 } }, conditions: { knockedOut: true } });
    const bo = game.hero("Bo", [1], { harm: { social: { value: 2 } } });
    const cy = game.hero("Cy", [], { conditions: { out: true } });
    await game.does(bo, cardActions.pull, { column: "social" });
    const card = await game.submit(restParty, { targets: [ann, bo, cy] });
    expect([game.harm(ann), game.harm(bo, "social"), game.system(bo).deck.out]).toEqual([0, 0, []]);
    expect([game.conditions(ann).knockedOut, game.conditions(cy).out]).toEqual([false, true]);
    expect(game.outcomes(card)).toEqual(["Rested", "Still out"]);
    expect(game.standingOffers(card).map(({ kind }) => kind)).toEqual(["cards.revive"]);
  });

  test("it is refused in a fight unless the GM overrules that, and for a bad number of days", async () => {
    const game = new PoolGame();
    const [ann, foe] = [game.add("Ann", { wounds: { value: 2 } }), game.add("Foe")];
    await expect(game.submit(restParty, { targets: [ann], days: 0 })).rejects.toThrow(/Days of rest/);
    await game.begin([ann, foe]);
    await expect(game.submit(restParty, { targets: [ann] })).rejects.toThrow("Ann is in a fight");
    await game.submit(restParty, { targets: [ann] }, { force: true });
    expect(game.injuries(ann).wounds).toBe(1);
  });

  test("its card tells the players nothing of a hidden hero", async () => {
    const game = new PoolGame();
    const ann = game.add("Ann", { owner: "ann" });
    const spy = game.add("Spy", { owner: "bo", hidden: true, stun: { cause: "physical" } });
    const card = await game.submit(restParty, { targets: [spy, ann] });
    const seen = game.view(card, "ann").lines;
    expect(seen.map(({ text, detail }) => game.localize([text, detail]))).toEqual(["Rested, Ann"]);
  });
});

test("Drama is awarded and refilled for those who are named, up to its limit, and an undo takes it back", async () => {
  const game = new PoolGame();
  const [ann, bo, foe] = [0, 98, 0].map((drama, at) => game.add(`Number ${at}`, { drama }));
  const drama = () => [ann, bo, foe].map((each) => game.system(each).drama);
  const award = await game.submit(awardDrama, { targets: [ann, bo, ann], amount: 2 });
  expect(drama()).toEqual([2, 99, 0]);
  await game.submit(refillDrama, { targets: [ann, bo] });
  expect(drama()).toEqual([3, 99, 0]);
  await game.amend(undo, award);
  expect(drama()).toEqual([3, 98, 0]);
  await expect(game.submit(awardDrama, { targets: [ann], amount: -1 })).rejects.toThrow(/The Drama to award/);
});
