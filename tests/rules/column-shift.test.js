import { expect, test } from "vitest";
import { shiftColumn, unshiftColumn } from "../../module/games/cards/rules/column-shift";
import { standardDeck } from "../../module/games/cards/rules/deck";
import { passChance } from "../../module/games/cards/rules/odds";

const LADDER = [-4, -3, -2, -1, 1, 2, 3, 4];
const deck = LADDER.map((combat, at) => ({ id: `c${at}`, name: "", combat, physical: 1, social: -1, mental: 2 }));
const combat = (cards) => cards.map((card) => card.combat);
const after = (steps, start = { cards: deck }) =>
  steps.reduce(({ cards, shifts }, step) => shiftColumn(cards, "combat", step, shifts), start);

test("C3: a step passes over 0, stops at ±3, and leaves wins, fails and the other columns alone", () => {
  expect(combat(after([1]).cards)).toEqual([-4, -2, -1, 1, 2, 3, 3, 4]);
  expect(combat(after([-1]).cards)).toEqual([-4, -3, -3, -2, -1, 1, 2, 4]);
  expect(after([1]).cards.map((card, at) => ({ ...card, combat: LADDER[at] }))).toEqual(deck);
});

test("C2: the standard deck passes with 15 cards of 24, with its four −1s when raised, and without its five +1s when lowered", () => {
  const passes = (step) =>
    24 * passChance({ pile: shiftColumn(standardDeck(), "social", step).cards, column: "social" });
  expect([0, 1, -1].map(passes)).toEqual([15, 19, 10]);
});

test("steps back give the deck that there was, though results had piled up at the top", () => {
  expect(combat(after([1, 1, 1, 1, 1]).cards)).toEqual([-4, 3, 3, 3, 3, 3, 3, 4]);
  expect(after([1, 1, 1, -1, -1, -1]).cards).toEqual(deck);
});

test("a card that was edited or added after a step keeps its result when the step is undone", () => {
  const { cards, shifts } = after([1, 1]);
  const edited = [...cards.with(1, { ...cards[1], combat: -2 }), { ...deck[5], id: "new" }];
  expect(combat(unshiftColumn(edited, "combat", shifts))).toEqual([-4, -2, -2, -1, 1, 2, 3, 4, 2]);
  expect(combat(after([-1], { cards: edited, shifts }).cards)).toEqual([-4, -3, -1, 1, 2, 3, 3, 4, 1]);
});
