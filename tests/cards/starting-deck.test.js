import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { afterEdit } from "../../module/games/cards/after-edit";
import { standardDeck, startingDeck } from "../../module/games/cards/rules/deck";
import { CardGame, cardsOf } from "./support";

const resultsOf = (cards) => cards.map(({ combat, physical, social, mental }) => [combat, physical, social, mental]);
const decks = parse(readFileSync(new URL("../../packs/cards-traits/decks.yml", import.meta.url), "utf8"));
const { cards: written } = decks.find(({ key }) => key === "rabble-deck").system;
const rabble = cardsOf(written.map(([combat, physical, social, mental]) => ({ combat, physical, social, mental })));

function deckAfter(system, rank) {
  const game = new CardGame();
  return afterEdit(game.get(game.character("cards", "Vex", system)), { rank }, game.reader()).deck?.cards;
}

describe("C2: the starting deck", () => {
  it("of a mook has the results of the compendium's Rabble deck, unless they are given a deck", () => {
    const game = new CardGame();
    const deckOf = (name, system) => game.system(game.character("cards", name, { rank: "mook", ...system })).deck.cards;
    expect(resultsOf(deckOf("Thug"))).toEqual(resultsOf(rabble));
    expect(deckOf("Guard", { deck: { cards: standardDeck() } })).toEqual(standardDeck());
  });

  it("follows a change of rank, either way", () => {
    expect(resultsOf(deckAfter({}, "mook"))).toEqual(resultsOf(rabble));
    expect(deckAfter({ rank: "mook" }, "named")).toEqual(standardDeck());
  });

  it.each([
    ["has been replaced", { deck: { cards: cardsOf([1, 2]) } }, "mook"],
    [
      "has one card renamed",
      { deck: { cards: standardDeck().with(0, { ...standardDeck()[0], name: "Ace" }) } },
      "mook",
    ],
    ["has a card out", { deck: { cards: startingDeck("named"), out: ["s1"] } }, "mook"],
    ["came from the compendium", { rank: "mook", deck: { cards: rabble } }, "named"],
    ["is a stored mook's, whose rank is saved again", { rank: "mook", deck: { cards: standardDeck() } }, "mook"],
  ])("stays if it %s", (_, system, rank) => expect(deckAfter(system, rank)).toBeUndefined());
});
