import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { COLUMNS } from "../../module/engine";
import { pilesOf } from "../../module/games/cards/rules/deck";
import { drawAndTake } from "../decks/draw.js";
import { FRAME_COLUMNS } from "../../module/games/cards/rules/frames";
import { LADDER } from "../../module/games/cards/rules/ladder";
import { cards, Refusal } from "../../module/games/rules";

describe("cards and decks", () => {
  test("C1: the ladder runs from −4 to +4, with no 0", () => {
    expect(LADDER.map(({ result }) => result)).toEqual([-4, -3, -2, -1, 1, 2, 3, 4]);
    expect(() => cards.bump(0)).toThrow("no result of 0");
  });

  test.each(COLUMNS)("C2: the standard deck's spread in %s", (column) => {
    const counts = cards.spread(cards.standardDeck(), column).map(({ result, count }) => `${result}×${count}`);
    expect(counts.join(" ")).toBe("-4×2 -3×1 -2×2 -1×4 1×5 2×5 3×3 4×2");
  });

  test("C1, C2: of 24 standard cards, only the win and fail cards are alike in every column", () => {
    const deck = cards.standardDeck();
    expect(new Set(deck.map(({ id }) => id)).size).toBe(24);
    const alike = deck.filter((card) => COLUMNS.every((column) => card[column] === card.combat));
    expect(alike.map(({ combat }) => combat)).toEqual([4, 4, -4, -4]);
  });

  test("C2, K14: the last card, then a repull, is one reshuffle that leaves that card out", () => {
    const deck = cards.standardDeck().slice(0, 3);
    const last = drawAndTake({ cards: deck, out: ["s2", "s3"] }, 0.9);
    expect(last).toMatchObject({ card: { id: "s1" }, reshuffled: false });
    const repull = drawAndTake({ cards: deck, out: last.out }, 0, ["s1"]);
    expect(repull).toMatchObject({ card: { id: "s2" }, out: ["s1", "s2"], reshuffled: true });
  });

  test("C2: a deck with nothing to draw says why", () => {
    expect(() => drawAndTake({ cards: [], out: [] }, 0)).toThrow("is empty");
    expect(() => drawAndTake({ cards: cards.standardDeck().slice(0, 1), out: ["s1"] }, 0, ["s1"])).toThrow(
      "still in play",
    );
  });

  test("C2: no run of pulls loses or doubles a card", () => {
    const pulls = fc.array(fc.tuple(fc.double({ min: 0, max: 1, noNaN: true }), fc.boolean()), {
      maxLength: 60,
      size: "max",
    });
    const conserves = fc.property(fc.integer({ min: 2, max: 24 }), pulls, (size, steps) => {
      const deck = { cards: cards.standardDeck().slice(0, size), out: [] };
      let spent = [];
      for (const [chance, isRepull] of steps) {
        const inPlay = isRepull ? spent.slice(-1) : [];
        const { card, out, reshuffled } = drawAndTake(deck, chance, inPlay);
        expect(reshuffled).toBe(spent.length === size);
        if (reshuffled) spent = inPlay;
        expect(spent).not.toContain(card.id);
        spent = [...spent, card.id];
        deck.out = out;
        expect(out.toSorted()).toEqual(spent.toSorted());
        expect(pilesOf(deck).left).toHaveLength(size - spent.length);
      }
    });
    fc.assert(conserves, { seed: 2, numRuns: 60 });
  });
});

describe("pulls", () => {
  test("C3 example: one bump makes −1, +3 and a fail card +1, +3 and −4", () => {
    expect([-1, 3, -4].map((result) => cards.bump(result, 1))).toEqual([1, 3, -4]);
  });

  test("C3: bumps down skip 0, stop at −3 and leave a win card alone", () => {
    expect([cards.bump(1, -1), cards.bump(2, -9), cards.bump(4, -2)]).toEqual([-1, -3, 4]);
  });

  test("C3: the two sides' bumps do not cancel", () => {
    expect(cards.resolveAttack({ attack: 3, defense: 2, attackBumps: 1, defenseBumps: 1 }).hit).toBe(false);
  });

  test.each([
    [1, null, true, 1],
    [-1, null, false, 0],
    [3, 1, true, 2],
    [2, -4, true, 2],
    [4, 3, true, 1],
    [4, 4, false, 0],
    [-1, -2, false, 0],
  ])("C4: %i against %s wins: %s, with margin %i", (result, other, won, margin) => {
    expect(cards.contest(result, other)).toEqual({ won, margin });
  });

  test("C7 example: a light weapon, Quick, Agile, heavy armor and surprise count 5", () => {
    expect(cards.initiative({ lightWeapon: true, speedAbilities: 2, heavyArmor: true, surprise: true })).toBe(5);
  });

  test("C7: heavy armor and a heavy weapon cost one point, or one each by setting", () => {
    const laden = { heavyArmor: true, heavyWeapon: true };
    expect([
      cards.initiative({}),
      cards.initiative(laden),
      cards.initiative(laden, { heavyCountsTwice: true }),
    ]).toEqual([1, 0, -1]);
  });

  test("C8: the pull adds its Physical result", () => {
    expect([4, -1, -4].map((pull) => cards.initiative({ pull }))).toEqual([5, 0, -3]);
  });

  test.each([
    [2, 1, true, 1],
    [2, 2, false, 0],
    [-1, -3, false, 0],
    [1, null, true, 1],
  ])("C12 example: %i against %s hits: %s", (attack, defense, hit, margin) => {
    expect(cards.resolveAttack({ attack, defense })).toEqual({ hit, margin });
  });

  test("C15 example: +3 against −2, a medium weapon and light armor do 4 harm, or 2 reduced", () => {
    const { margin } = cards.resolveAttack({ attack: 3, defense: -2 });
    expect(margin).toBe(3);
    expect([0, 1].map((reductions) => cards.harm({ weapon: 2, margin, armor: 1, reductions }))).toEqual([4, 2]);
  });

  test("C15: harm is at least 1 until it is reduced", () => {
    expect([0, 1].map((reductions) => cards.harm({ weapon: 0, margin: 1, armor: 2, reductions }))).toEqual([1, 0]);
  });

  test("C20 example: a sweep of +2 against three pulls of −2 hits, hits and misses", () => {
    expect([1, 2, 3].map((bumps) => cards.bump(-2, bumps))).toEqual([-1, 1, 2]);
    const hits = [1, 2, 3].map((defenseBumps) => cards.resolveAttack({ attack: 2, defense: -2, defenseBumps }).hit);
    expect(hits).toEqual([true, true, false]);
  });

  test("C21: each frame picks the columns of its attack and two defenses", () => {
    const columns = Object.entries(FRAME_COLUMNS).map(
      ([frame, { attack, parry, dodge }]) => `${frame}: ${attack} ${parry} ${dodge}`,
    );
    expect(columns).toEqual([
      "physical: combat combat physical",
      "social: social social mental",
      "magical: mental mental physical",
      "psychic: mental mental social",
      "mass: combat combat mental",
    ]);
  });

  test.each([
    ["The attack must be given", () => cards.resolveAttack()],
    ["result must be given", () => cards.resolveAttack({ defense: 1 })],
    ["from -4 to 4, not 5", () => cards.resolveAttack({ attack: 1, defense: 5 })],
    ["Bumps must be a whole number", () => cards.resolveAttack({ attack: 1, defense: null, defenseBumps: 0.5 })],
    ["must be an object, not null", () => cards.initiative(null)],
    ["“surprise” must be true or false", () => cards.initiative({ surprise: 1 })],
    ["Speed abilities must be a whole number", () => cards.initiative({ speedAbilities: true })],
    ["no result of 0", () => cards.initiative({ pull: 0 })],
    ["The damage must be given", () => cards.harm()],
    ["one of combat, physical, social, mental", () => cards.spread([], "luck")],
    ["is empty", () => cards.passChance({ pile: [], column: "combat" })],
    ["The defenses must be given", () => cards.likelierDefense({ result: 1 }, {})],
  ])("refuses bad input: %s", (message, call) => {
    expect(call).toThrow(Refusal);
    expect(call).toThrow(message);
  });
});
