import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cards } from "../../module/games/rules";

const STEPS = [-3, -2, -1, 1, 2, 3];
const bumped = (result, bumps) =>
  STEPS.includes(result) ? STEPS[Math.max(0, Math.min(5, STEPS.indexOf(result) + bumps))] : result;
const results = (pull) =>
  (pull.pile?.map((card) => card[pull.column]) ?? [pull.result]).map((each) => bumped(each, pull.bumps));
const share = (list) => list.filter(Boolean).length / list.length;
const counted = (attack, defense) =>
  share(results(attack).flatMap((mine) => results(defense).map((theirs) => mine > 0 && mine > theirs)));

const result = fc.constantFrom(-4, ...STEPS, 4);
const bumps = fc.integer({ min: -3, max: 3 });
const pile = fc.array(fc.record({ combat: result, physical: result }), { minLength: 1 });
const future = fc.record({ pile, column: fc.constantFrom("combat", "physical"), bumps });
const pull = fc.oneof(future, fc.record({ result, bumps }));
const assertProperty = (...parts) => fc.assert(fc.property(...parts), { seed: 6, numRuns: 150 });

describe("odds of cards", () => {
  test("C12: the chance to hit matches a count of every pair of cards", () => {
    assertProperty(pull, pull, (attack, defense) => cards.hitChance(attack, defense) === counted(attack, defense));
  });

  test("C4: a test, like an attack with no defense, needs a positive result", () => {
    expect(cards.passChance({ pile: cards.standardDeck(), column: "mental" })).toBe(15 / 24);
    assertProperty(pull, (one) => cards.hitChance(one, null) === share(results(one).map((each) => each > 0)));
  });

  test("C12: the likelier defense is the one that lets fewer attacks through", () => {
    assertProperty(pull, future, future, (attack, parry, dodge) => {
      const expected = counted(attack, dodge) < counted(attack, parry) ? "dodge" : "parry";
      expect(cards.likelierDefense(attack, { parry, dodge })).toBe(expected);
    });
  });

  test("C12: the likelier defense depends on the attack's result, once that is known", () => {
    const left = [
      { combat: 1, physical: 3 },
      { combat: 1, physical: -2 },
    ];
    const offered = { parry: { pile: left, column: "combat" }, dodge: { pile: left, column: "physical" } };
    expect([1, 2].map((known) => cards.likelierDefense({ result: known }, offered))).toEqual(["parry", "dodge"]);
    expect(cards.likelierDefense({ result: 1 }, { dodge: offered.dodge })).toBe("dodge");
  });

  test("C5: a repull does better only if it is higher after bumps", () => {
    assertProperty(future, result, (repull, old) => {
      expect(cards.repullChance(repull, old)).toBe(
        share(results(repull).map((each) => each > bumped(old, repull.bumps))),
      );
    });
  });
});
