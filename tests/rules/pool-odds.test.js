import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { attackChances } from "../../module/games/pool/rules/odds";
import { pool } from "../../module/games/rules";

const { cases } = JSON.parse(readFileSync(new URL("../fixtures/attack-odds.json", import.meta.url), "utf8"));

const DICE = [
  { sides: 6, target: 4, topCountsTwice: true },
  { sides: 4, target: 3, topCountsTwice: false },
  { sides: 3, target: 3, topCountsTwice: true },
  { sides: 3, target: 1, topCountsTwice: true },
];

/** The successes of every way that the dice can fall. */
function everyRoll(dice, die) {
  if (!dice) return [0];
  const faces = Array.from({ length: die.sides }, (_, index) => index + 1);
  const worth = (face) => (face >= die.target ? 1 : 0) + (die.topCountsTwice && face === die.sides ? 1 : 0);
  return everyRoll(dice - 1, die).flatMap((rest) => faces.map((face) => rest + worth(face)));
}

const share = (list, wanted) => list.filter(wanted).length / list.length;

function expectSame(actual, expected) {
  expect(actual).toHaveLength(expected.length);
  actual.forEach((chance, index) => expect(Math.abs(chance - expected[index])).toBeLessThan(1e-12));
}

const flat = ({ miss, noEffect, byWounds }) => [miss, noEffect, ...byWounds];

describe("odds of dice", () => {
  test("attack odds match the icepool library's to 1e-12", () => {
    expect(cases.length).toBeGreaterThan(60);
    for (const { attack, die, odds } of cases) expectSame(flat(pool.attackOdds(attack, die)), flat(odds));
  });

  test.each(DICE)("P2, P3: plain and opposed odds match a count of every roll of %o", (die) => {
    for (const dice of [0, 1, 2, 4]) {
      const rolls = everyRoll(dice, die);
      const counted = Array.from({ length: Math.max(...rolls) + 1 }, (_, n) => share(rolls, (each) => each === n));
      expectSame(pool.successOdds(dice, die), counted);
      for (const difficulty of [0, 1, 3, 9]) {
        const expected = share(rolls, (each) => each >= Math.max(1, difficulty));
        expect(pool.successChance({ dice, difficulty }, die)).toBeCloseTo(expected, 12);
      }
      for (const against of [0, 2]) {
        const leads = rolls.flatMap((mine) => everyRoll(against, die).map((theirs) => mine - theirs));
        expect(pool.opposedChance({ dice, against }, die)).toBeCloseTo(
          share(leads, (lead) => lead > 0),
          12,
        );
      }
    }
  });

  test.each(DICE)("P13, P14: the chances to hit, Stun, wound and put out match a count for %o", (die) => {
    for (const stunned of [false, true]) {
      const attacks = everyRoll(2, die);
      const chance = (damage) =>
        attacks
          .filter((successes) => successes >= 2)
          .reduce((sum, successes) => sum + share(everyRoll(successes - 1, die), (each) => each >= damage), 0) /
        attacks.length;
      const odds = pool.attackOdds({ dice: 2, difficulty: 2, damageDice: 1, toughness: 2, stunned }, die);
      const { hit, stun, wound, putOut } = attackChances(odds, 3);
      expectSame([hit, stun, wound, putOut], (stunned ? [0, 2, 2, 4] : [0, 2, 3, 5]).map(chance));
    }
  });

  test("Advantage stops adding damage dice at 100", () => {
    // On this die every face is one success, so 30 dice have Advantage 29 for certain.
    const certain = { sides: 2, target: 1, topCountsTwice: false };
    expect(pool.attackOdds({ dice: 30, difficulty: 1, damageDice: 90, toughness: 98 }, certain).byWounds).toEqual([
      0, 0, 1,
    ]);
    // Of three coins, one head rolls 99 dice, and two or three heads (4 ways in 8) roll 100.
    const coin = { sides: 2, target: 2, topCountsTwice: false };
    const { byWounds } = pool.attackOdds({ dice: 3, difficulty: 1, damageDice: 99, toughness: 100 }, coin);
    expect(byWounds).toEqual([(4 / 8) * 2 ** -100]);
  });

  test("the odds of the largest attack add up to 1", () => {
    const odds = pool.attackOdds({ dice: 100, difficulty: 60, damageDice: 80, toughness: 55 });
    expect(flat(odds).reduce((sum, each) => sum + each)).toBeCloseTo(1, 12);
  });
});
