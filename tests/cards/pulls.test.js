import { describe, expect, it } from "vitest";
import { overrule, undo } from "../../module/engine";
import { endScene } from "../../module/games/actions";
import { aid, contest, pull } from "../../module/games/cards/actions/tests";
import { ActionProcessor } from "../../module/referee/action-processor";
import { ability, CardGame, cardsOf, sword } from "./support";

const test = (game, actor, args) => game.does(actor, pull, { column: "physical", ...args });

describe("cards and pulls", () => {
  it("C1: a pull reads the column asked for", async () => {
    const game = new CardGame();
    const card = { combat: 3, social: -2 };
    const ann = game.hero("Ann", [card, card]);
    expect(game.results(await test(game, ann, { column: "combat" }))).toEqual([3]);
    expect(game.results(await test(game, ann, { column: "social" }))).toEqual([-2]);
  });

  it("C2: pulled cards stay out until the scene ends", async () => {
    const game = new CardGame();
    const ann = game.hero("Ann");
    await test(game, ann);
    await test(game, ann);
    expect(game.system(ann).deck.out).toEqual(["c0", "c1"]);
    await game.submit(endScene, {});
    expect(game.system(ann).deck.out).toEqual([]);
  });

  it("C2: an empty deck, or bumps that are not whole, are refused and change nothing", async () => {
    const game = new CardGame();
    const [ann, bo] = [game.hero("Ann", [], { deck: { cards: [] } }), game.hero("Bo")];
    await expect(test(game, ann)).rejects.toThrow("The deck is empty");
    await expect(test(game, bo, { bumps: 1.5 })).rejects.toThrow("Bumps must be a whole number");
    expect(game.writes).toBe(0);
  });

  it("C3, worked example: −1, +3 and a fail card, each with one bump", async () => {
    const game = new CardGame();
    const ann = game.hero("Ann", [-1, 3, -4]);
    for (const result of [1, 3, -4]) expect(game.results(await test(game, ann, { bumps: 1 }))).toEqual([result]);
  });

  it("C3: bumps are itemised and netted, and an optional modifier counts only when ticked", async () => {
    const game = new CardGame();
    const modifiers = [{ target: "physical", skill: "", value: 2, always: false }];
    const ann = game.hero("Ann", [1, 1], {
      items: [ability("Acrobat", { modifiers })],
      conditions: { disabled: true },
    });
    expect(game.results(await test(game, ann))).toEqual([-1]);
    const [ticked] = game.pulls(await test(game, ann, { ticks: ["Acrobat:0"] }));
    expect(ticked.bumps.parts.map(({ label, value }) => `${game.localize(label)} ${value}`)).toEqual([
      "Acrobat 2",
      "Disabled -1",
    ]);
    expect(ticked.result.value).toBe(2);
  });

  it("C4: a test passes on a positive result, and the GM can overrule it", async () => {
    const game = new CardGame();
    const card = await test(game, game.hero("Ann", [-1]));
    expect(game.outcomes(card)).toEqual(["Failed"]);
    await expect(game.amend(overrule, card, { key: "pull result", value: 0 })).rejects.toThrow("no result of 0");
    await game.amend(overrule, card, { key: "pull result", value: 1 });
    expect(game.outcomes(card)).toEqual(["Passed"]);
  });

  it("C4: a plain pull needs no GM", async () => {
    const game = new CardGame();
    const ann = game.hero("Ann", [2]);
    game.processor = new ActionProcessor(game, game.findAction, { withoutGM: true, isReferee: () => true });
    const card = await test(game, ann);
    expect(game.isAuthoredByPlayer(game.index.get(card.intent.id).message)).toBe(true);
    expect(game.system(ann).deck.out).toEqual(["c0"]);
  });

  it.each([
    [2, 1, "Won"],
    [2, 2, "Lost"],
    [-1, -3, "Lost"],
  ])("C4: a contest of %i against %i is %s", async (own, other, outcome) => {
    const game = new CardGame();
    const targets = [game.foe("Vex", [{ mental: other }])];
    const card = await game.does(game.hero("Ann", [own]), contest, { column: "social", against: "mental", targets });
    expect(game.outcomes(card)).toEqual([outcome]);
  });

  it("C11: aid is a test, and gives the ally a bump on their next pull only", async () => {
    const game = new CardGame();
    const [ann, bo] = [game.hero("Ann", [-1, 1]), game.hero("Bo", [1, 1])];
    await game.does(ann, aid, { column: "mental", targets: [bo] });
    expect(game.conditions(bo).aided).toBe(0);
    await game.does(ann, aid, { column: "mental", targets: [bo] });
    expect(game.results(await test(game, bo))).toEqual([2]);
    expect(game.results(await test(game, bo))).toEqual([1]);
  });
});

describe("C5: Drama", () => {
  it("buys one repull, whose card is shown beside the old one, with the same bumps", async () => {
    const game = new CardGame();
    const ann = game.hero("Ann", [2, -2], { conditions: { aided: 1 } });
    const card = await test(game, ann);
    await game.repull(card, "pull", "Ann");
    expect(game.pulls(card)).toMatchObject([{ replaced: { id: "c0" }, card: { id: "c1" }, result: { value: -1 } }]);
    expect(game.system(ann).drama).toBe(2);
    await expect(game.repull(card, "pull", "Ann")).rejects.toThrow("repulled once");
  });

  it("recomputes a result that was already applied", async () => {
    const game = new CardGame();
    const [vex, ann] = [game.foe("Vex", [2], { items: [sword] }), game.hero("Ann", [-1, 3])];
    const card = await game.attack(vex, ann);
    expect(game.harm(ann)).toBe(4);
    await game.repull(card, `defense ${ann}`, "Ann");
    expect([game.harm(ann), game.outcomes(card)]).toEqual([0, ["Miss"]]);
  });

  it("is refused without Drama, and once anyone in the exchange has acted again", async () => {
    const game = new CardGame();
    const [ann, thug] = [game.hero("Ann", [1]), game.mook("Thug", [3])];
    const card = await game.attack(ann, thug);
    await expect(game.repull(card, `defense ${thug}`)).rejects.toThrow("no Drama left");
    await test(game, thug);
    await expect(game.repull(card, "attack", "Ann")).rejects.toThrow("too late");
  });

  it("K14: with one card left, a pull and a repull make one announced reshuffle", async () => {
    const game = new CardGame();
    const ann = game.hero("Ann", [], { deck: { cards: cardsOf([-3, 1, 2]), out: ["c1", "c2"] } });
    const card = await test(game, ann);
    await game.repull(card, "pull", "Ann");
    expect(game.phrases(card).filter((line) => line.includes("reshuffles"))).toHaveLength(1);
    expect(game.pulls(card)).toMatchObject([{ replaced: { id: "c0" }, card: { id: "c1" } }]);
    expect(game.system(ann).deck.out).toEqual(["c0", "c1"]);
    await game.amend(undo, card);
    expect(game.system(ann)).toMatchObject({ drama: 3, deck: { out: ["c1", "c2"] } });
  });
});
