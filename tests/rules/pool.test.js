import { describe, expect, test } from "vitest";
import { pool, Refusal } from "../../module/games/rules";

describe("the dice pool", () => {
  test("P2 example: faces 1, 3, 4, 5 and 6 are 4 successes", () => {
    expect(pool.countSuccesses([1, 3, 4, 5, 6])).toBe(4);
  });

  test("P2: the die, its lowest success and its top face are settings", () => {
    expect(pool.countSuccesses([4, 6, 6], { topCountsTwice: false })).toBe(3);
    expect(pool.countSuccesses([6, 7, 9, 10], { sides: 10, target: 7 })).toBe(4);
  });

  test("P3: meeting the difficulty succeeds, and the rest is Advantage", () => {
    expect(pool.rollResult({ successes: 2, difficulty: 3 })).toEqual({ success: false, advantage: 0 });
    expect(pool.rollResult({ successes: 3, difficulty: 3 })).toEqual({ success: true, advantage: 0 });
    expect(pool.rollResult({ successes: 5, difficulty: 3 })).toEqual({ success: true, advantage: 2 });
  });

  test("P3: difficulty is never below 1", () => {
    expect(pool.rollResult({ successes: 0, difficulty: 0 }).success).toBe(false);
    expect(pool.rollResult({ successes: 2, difficulty: -2 }).advantage).toBe(1);
  });

  test("P12: a shot across the largest map misses, and is not refused", () => {
    expect(pool.rollResult({ successes: 9, difficulty: 500 }).success).toBe(false);
  });

  test("P4 example: 1 die, 2 wounds and a bonus of 2 leave 1 die", () => {
    expect(pool.actionDice({ dice: 1, wounds: 2, bonus: 2 })).toBe(1);
  });

  test("P4: an empty pool rolls nothing, or one die by setting or by the kind of roll", () => {
    expect(pool.actionDice({ dice: 1, wounds: 3 })).toBe(0);
    expect(pool.actionDice({ dice: 1, wounds: 3 }, { emptyPoolRollsOne: true })).toBe(1);
  });

  test("P5: each action beyond the first costs a die", () => {
    expect([1, 2, 3].map((actions) => pool.actionDice({ dice: 6, actions }))).toEqual([6, 5, 4]);
  });

  test("P6: complications stack", () => {
    expect(pool.actionDice({ dice: 6, complications: 2 })).toBe(4);
  });

  test("P17: Stunned costs a die", () => {
    expect(pool.actionDice({ dice: 6, stunned: true })).toBe(5);
  });

  test("P19: each wound costs a die", () => {
    expect(pool.actionDice({ dice: 6, wounds: 3 })).toBe(3);
  });

  test("P5, P17, P19 example: 7 dice, Stunned, 1 wound and 3 actions leave 3", () => {
    expect(pool.actionDice({ dice: 7, stunned: true, wounds: 1, actions: 3 })).toBe(3);
  });

  test("P9 example: with Seizing as a second action, 3 dice become 2 and 7 become 6", () => {
    expect([3, 7].map((dice) => pool.actionDice({ dice, actions: 2 }))).toEqual([2, 6]);
  });

  test.each([
    [2, false, { stunned: false, wounds: 0 }],
    [3, false, { stunned: true, wounds: 0 }],
    [5, false, { stunned: true, wounds: 2 }],
    [2, true, { stunned: true, wounds: 0 }],
    [3, true, { stunned: true, wounds: 1 }],
    [5, true, { stunned: true, wounds: 3 }],
  ])("P14 example: %i successes against Toughness 3, already Stunned: %s", (successes, stunned, result) => {
    expect(pool.damageResult({ successes, toughness: 3, stunned })).toEqual(result);
  });

  test("P14: new wounds are not capped, and Toughness 0 still takes a success", () => {
    expect(pool.damageResult({ successes: 12, toughness: 2 }).wounds).toBe(10);
    expect(pool.damageResult({ successes: 0, toughness: 0 })).toEqual({ stunned: false, wounds: 0 });
  });

  const attack = { dice: 6, difficulty: 3, damageDice: 4, toughness: 3 };
  test.each([
    ["The roll must be given", () => pool.actionDice()],
    ["must be an object, not null", () => pool.actionDice(null)],
    ["must be an object, not 6", () => pool.actionDice(6)],
    ["must be an object, not a list", () => pool.damageResult([])],
    ["The pool must be given", () => pool.actionDice({})],
    ["not the text “3”", () => pool.actionDice({ dice: "3" })],
    ["from 0 to 100, and what was given is not a number", () => pool.actionDice({ dice: NaN })],
    ["not an object", () => pool.actionDice({ dice: Object.create(null) })],
    ["Actions must be from 1", () => pool.actionDice({ dice: 3, actions: 0 })],
    ["Wounds must be from 0", () => pool.actionDice({ dice: 3, wounds: -1 })],
    ["“stunned” must be true or false", () => pool.actionDice({ dice: 3, stunned: "no" })],
    ["The settings must be an object", () => pool.actionDice({ dice: 3 }, null)],
    ["Toughness must be given", () => pool.damageResult({ successes: 3 })],
    ["face must be from 1 to 6", () => pool.countSuccesses([7])],
    ["must be a list", () => pool.countSuccesses("456")],
    ["The pool must be from 0 to 100", () => pool.attackOdds({ ...attack, dice: 1e9 })],
    ["Damage dice must be a whole number", () => pool.attackOdds({ ...attack, damageDice: 1.5 })],
    ["lowest success must be from 1 to 6", () => pool.attackOdds(attack, { target: 7 })],
    ["“topCountsTwice” must be true or false", () => pool.attackOdds(attack, { topCountsTwice: 1 })],
  ])("refuses bad input: %s", (message, call) => {
    expect(call).toThrow(Refusal);
    expect(call).toThrow(message);
  });
});
