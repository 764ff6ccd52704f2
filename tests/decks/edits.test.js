import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { browse } from "../../module/applications/cards/decks/browse";
import { pilesOf, standardDeck } from "../../module/games/cards/rules/deck";
import { drawAndTake } from "./draw.js";
import {
  addCards,
  bestFirst,
  BLANK_FACE,
  changeCard,
  copyCard,
  freshDeck,
  removeCard,
  restoreCard,
  stacks,
} from "../../module/games/cards/rules/deck-edit";
import { cardList } from "../../module/games/cards/schema/deck";

function counter() {
  let last = 0;
  return () => `c${++last}`;
}
const ids = (cards) => cards.map(({ id }) => id);
const named = (...names) => names.map((name) => ({ ...BLANK_FACE, name }));
const deckOf = (count, newId = counter()) => freshDeck(Array(count).fill(BLANK_FACE), newId);

function refusalOf(work) {
  try {
    work();
  } catch (error) {
    return error.text.key;
  }
}

describe("C2: editing a deck", () => {
  test("a copy of a spent card lies beside it, and can be pulled", () => {
    const newId = counter();
    const cards = copyCard(freshDeck(named("A", "B"), newId).cards, "c1", newId);
    expect(cards.map(({ name }) => name)).toEqual(["A", "A", "B"]);
    expect(ids(pilesOf({ cards, out: ["c1"] }).left)).toEqual(["c3", "c2"]);
  });

  test("a change touches one card, and cannot give it another id", () => {
    const { cards } = deckOf(2);
    expect(changeCard(cards, "c2", { social: -3, id: "c1" })).toEqual([cards[0], { ...cards[1], social: -3 }]);
  });

  test("a deleted card comes back once, to its place", () => {
    const { cards } = deckOf(3);
    const once = restoreCard(removeCard(cards, "c2"), cards[1], 1);
    expect(once).toEqual(cards);
    expect(restoreCard(once, cards[1], 1)).toEqual(cards);
  });

  test("a spent card that was deleted is forgotten at the next reshuffle, and is spent if put back before", () => {
    const cards = removeCard(deckOf(3).cards, "c1");
    expect(drawAndTake({ cards, out: ["c1"] }, 0).out).toEqual(["c2", "c1"]);
    expect(drawAndTake({ cards, out: ["c2", "c3", "c1"] }, 0).out).toEqual(["c2"]);
  });

  test.each([
    ["name", 200],
    ["text", 1000],
    ["image", 500],
  ])("a card's %s holds %i characters", (field, limit) => {
    const change = (length) => changeCard(deckOf(1).cards, "c1", { [field]: "x".repeat(length) });
    expect(change(limit)[0][field]).toHaveLength(limit);
    expect(() => change(limit + 1)).toThrow(`at most ${limit} characters, and this one has ${limit + 1}`);
  });

  test("a card that was stored with longer text stays whole and editable, but cannot grow or be copied", () => {
    const long = { ...BLANK_FACE, text: "x".repeat(5000) };
    const { cards } = freshDeck([long, BLANK_FACE], counter());
    expect(refusalOf(() => cardList.check(cards, "cards"))).toBeUndefined();
    expect(changeCard(cards, "c1", { name: "Old", combat: 3 })[0]).toEqual({ ...cards[0], name: "Old", combat: 3 });
    expect(changeCard(cards, "c1", { text: "y".repeat(4000) })[0].text).toHaveLength(4000);
    expect(restoreCard(removeCard(cards, "c1"), cards[0], 0)).toEqual(cards);
    expect(() => changeCard(cards, "c1", { text: "x".repeat(5001) })).toThrow("at most 1000");
    expect(() => copyCard(cards, "c1", () => "c9")).toThrow("at most 1000");
  });

  test("a deck holds from 1 to 500 cards", () => {
    const newId = counter();
    const full = copyCard(deckOf(499, newId).cards, "c1", newId);
    expect(full).toHaveLength(500);
    expect(refusalOf(() => addCards(full, [BLANK_FACE], newId))).toBe("PNP.Deck.TooMany");
    expect(refusalOf(() => copyCard(full, "c1", newId))).toBe("PNP.Deck.TooMany");
    expect(refusalOf(() => removeCard(deckOf(1).cards, "c1"))).toBe("PNP.Deck.TooFew");
    expect(refusalOf(() => freshDeck([], newId))).toBe("PNP.Deck.TooFew");
  });

  test("a result of 0, a card that is gone and a shared id are refused", () => {
    const { cards } = deckOf(2);
    expect(refusalOf(() => changeCard(cards, "c1", { combat: 0 }))).toBe("PNP.Bad.ZeroResult");
    expect(refusalOf(() => changeCard(cards, "c9", { name: "Late" }))).toBe("PNP.Deck.CardGone");
    expect(refusalOf(() => copyCard(cards, "c1", () => "c2"))).toBe("PNP.Deck.SharedIds");
    expect(refusalOf(() => cardList.check([cards[0], cards[0]], "cards"))).toBe("PNP.Deck.SharedIds");
    expect(refusalOf(() => cardList.check([BLANK_FACE], "cards"))).toBe("PNP.Deck.SharedIds");
    expect(refusalOf(() => cardList.check(cards, "cards"))).toBeUndefined();
  });

  test("K14: no mix of edits and pulls, however they overlap, loses or doubles a card", () => {
    const edit = fc.constantFrom("none", "add", "copy", "change", "remove", "restore", "replace");
    const step = fc.record({ edit, n: fc.nat(999), pull: fc.constantFrom("none", "lands first", "lands last") });
    const play = (steps) => {
      const newId = counter();
      let deck = deckOf(3, newId);
      // Kept apart from the deck: the cards that should exist, and those pulled since the last reshuffle.
      let existing = new Set(ids(deck.cards));
      const pulled = new Set();
      let deleted;
      for (const { edit, n, pull } of steps) {
        const { cards } = deck;
        const card = cards[n % cards.length];
        const drawn = pull === "none" ? undefined : drawAndTake(deck, n / 1000);
        if (drawn) {
          const isSpent = [...existing].every((id) => pulled.has(id));
          expect(drawn.reshuffled).toBe(isSpent);
          if (isSpent) pulled.clear();
          expect(pulled.has(drawn.card.id)).toBe(false);
          pulled.add(drawn.card.id);
        }

        const recorded = () => {
          const id = newId();
          existing.add(id);
          return id;
        };
        let written = {};
        if (edit === "add") written = { cards: addCards(cards, named("A", "B"), recorded) };
        if (edit === "copy") written = { cards: copyCard(cards, card.id, recorded) };
        if (edit === "change") written = { cards: changeCard(cards, card.id, { mental: 3 }) };
        if (edit === "remove" && cards.length > 1) {
          written = { cards: removeCard(cards, card.id) };
          existing.delete((deleted = card).id);
        }
        if (edit === "restore" && deleted) {
          written = { cards: restoreCard(cards, deleted, n) };
          existing.add(deleted.id);
        }
        if (edit === "replace") {
          existing = new Set();
          deleted = undefined;
          written = freshDeck(cards, recorded);
        }

        const out = drawn && { out: drawn.out };
        deck = pull === "lands first" ? { ...deck, ...out, ...written } : { ...deck, ...written, ...out };
        expect(ids(deck.cards).sort()).toEqual([...existing].sort());
        expect(ids(pilesOf(deck).left).sort()).toEqual([...existing].filter((id) => !pulled.has(id)).sort());
      }
    };
    fc.assert(fc.property(fc.array(step, { maxLength: 40, size: "max" }), play), { seed: 5, numRuns: 200 });
  });
});

describe("C2: showing a deck", () => {
  test("a pile looks the same in whatever order its cards are stored", () => {
    const cards = standardDeck();
    const shown = (pile) => stacks([...pile].sort(bestFirst));
    expect(shown(cards).map(({ copies }) => copies)).toEqual([2, ...Array(20).fill(1), 2]);
    const shuffled = fc.shuffledSubarray(cards, { minLength: cards.length });
    fc.assert(
      fc.property(shuffled, (pile) => void expect(shown(pile)).toEqual(shown(cards))),
      { seed: 5, numRuns: 30 },
    );
  });

  test("the editor shows the page that holds the chosen card", () => {
    const { page, first } = browse(deckOf(130), { pile: "all", search: "", chosen: "c121" });
    expect([first, page.length]).toEqual([120, 10]);
  });

  test("a search lists only cards of its pile, and the card being edited", () => {
    const deck = { ...freshDeck(named("Red fox", "Owl", "FOXglove", "Hare"), counter()), out: ["c1"] };
    expect(ids(browse(deck, { pile: "left", search: " fox", chosen: "c4" }).found)).toEqual(["c3", "c4"]);
    expect(browse(deck, { pile: "left", search: "", chosen: "c1" }).card.name).toBe("Red fox");
  });
});
