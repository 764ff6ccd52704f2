import { describe, expect, test } from "vitest";
import { endScene } from "../../module/games/actions";
import { pull } from "../../module/games/cards/actions/tests";
import { faceDownIds } from "../../module/games/cards/face-down";
import { drawPile } from "../../module/games/cards/rules/deck";
import { knownDeck, pileCounts } from "../../module/games/cards/rules/known-deck";
import { passChance } from "../../module/games/cards/rules/odds";
import { CardGame, cardsOf } from "../cards/support";

const RESULTS = [3, 2, -1, -2];

/** Ann has four cards. A pull takes the one at a share of the way through those left. */
function play() {
  const game = new CardGame();
  const ann = game.hero("Ann", [], { deck: { cards: cardsOf(RESULTS) } });
  return {
    game,
    ann,
    pulls(chance, mode) {
      game.chances = [chance];
      return game.does(ann, pull, { column: "combat" }, { mode });
    },
    known(user = "Ann") {
      const { deck } = game.system(ann);
      const exchanges = game.index.thatUse(ann).map(({ exchange }) => exchange);
      return knownDeck(deck, faceDownIds(ann, deck.out, exchanges, game.sender(user).mayRead));
    },
  };
}

describe("K10: cards that were pulled out of sight", () => {
  test.each([0, 0.4, 0.9])("a blind pull at %f is face down to its owner, and not to the GM", async (chance) => {
    const { pulls, known } = play();
    await pulls(0, "public");
    await pulls(chance, "blind");
    expect(known()).toEqual({ cards: cardsOf(RESULTS), out: ["c0"], faceDown: 1 });
    expect(pileCounts(known())).toEqual({ all: 4, left: 2, spent: 2 });
    // Each of +2, −1 and −2 is as likely as the others to come next.
    expect(passChance({ pile: drawPile(known()).pile, column: "combat" })).toBe(1 / 3);
    expect(known("gm")).toMatchObject({ out: { length: 2 }, faceDown: 0 });
  });

  test("a pull for oneself is face down to the GM, and one for the GM to the other players", async () => {
    const { pulls, known } = play();
    await pulls(0, "self");
    await pulls(0, "gm");
    expect(["Ann", "gm", "Bo"].map((user) => known(user).out)).toEqual([["c0", "c1"], ["c1"], []]);
  });

  test("a repull of a blind pull is face down too", async () => {
    const { game, pulls, known } = play();
    const card = await pulls(0, "blind");
    await game.repull(card, game.pulls(card)[0].key);
    expect(known()).toMatchObject({ out: [], faceDown: 2 });
  });

  test("only a card's latest pull counts", async () => {
    const { game, pulls, known } = play();
    await pulls(0, "blind");
    await game.submit(endScene, {});
    expect(known().faceDown).toBe(0);
    await pulls(0, "public");
    expect(known()).toMatchObject({ out: ["c0"], faceDown: 0 });
  });

  test("when the deck runs out, the odds are those of the reshuffled deck", async () => {
    const { pulls, known } = play();
    for (const mode of ["blind", "public", "blind", "public"]) await pulls(0, mode);
    expect([pileCounts(known()).left, drawPile(known()).pile.length]).toEqual([0, 4]);
    await pulls(0.5, "blind");
    expect(known()).toMatchObject({ out: [], faceDown: 1 });
  });

  test.each([0.3, 0.9])("deleting a card does not show whether it was the one pulled at %f", async (chance) => {
    const { game, ann, pulls, known } = play();
    await pulls(chance, "blind");
    const cards = cardsOf(RESULTS).slice(0, 3);
    game.edit(ann, { system: { deck: { cards } } });
    await pulls(0, "public");
    expect(known()).toEqual({ cards, out: ["c0"], faceDown: 1 });
  });
});
