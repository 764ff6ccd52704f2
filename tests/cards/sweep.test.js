import { describe, expect, it } from "vitest";
import { overrule } from "../../module/engine";
import { CardGame, sword, weapon } from "./support";

/** Ann's +3 against four foes. The second one's win card stops it, and the others' fail cards cannot. */
async function sweep({ rulings, items = [sword], pull = 3, foe = {} } = {}) {
  const game = new CardGame({ rulings });
  const foes = [-4, 4, -4, -4].map((card, at) => game.foe("ABCD"[at], [card], foe));
  const card = await game.attack(game.hero("Ann", [pull], { items }), foes);
  return { game, card, foes, harms: () => foes.map((each) => game.harm(each)) };
}

describe("C20: a sweep", () => {
  it("stops at the first defender that it fails to hit, and the rest pull no card", async () => {
    const { game, card, foes, harms } = await sweep();
    expect(harms()).toEqual([5, 0, 0, 0]);
    expect(foes.map((each) => game.system(each).deck.out.length)).toEqual([1, 1, 0, 0]);
    expect(game.localize(card.lines.findLast(({ type }) => type === "outcome").detail)).toBe(
      "The sweep stops short of C, D.",
    );
  });

  it("goes on when a correction turns that miss into a hit, and gives the cards back when it is taken away", async () => {
    const { game, card, foes, harms } = await sweep();
    const setDefense = (value) => game.amend(overrule, card, { key: `defense ${foes[1]} result`, value });
    await setDefense(2);
    expect(harms()).toEqual([5, 3, 5, 5]);
    await setDefense(4);
    expect([harms(), game.system(foes[2]).deck.out]).toEqual([[5, 0, 0, 0], []]);
  });

  it("asks all its defenders at once", async () => {
    const { card, foes } = await sweep({ foe: { standingDefense: "ask" } });
    expect(card.questions.map(({ who }) => who)).toEqual(foes);
  });

  it("asks nobody if it falls short of the first, though it would have reached the second", async () => {
    const game = new CardGame();
    const foes = [game.foe("Small"), game.foe("Large", [-4], { size: "large", standingDefense: "ask" })];
    const card = await game.attack(game.hero("Ann", [-1]), foes);
    expect([card.state, game.harm(foes[1])]).toEqual(["settled", 0]);
  });

  it.each([
    ["the world rules that it does not stop", { rulings: { cards: { sweepStops: false } } }],
    ["it is an area attack", { items: [weapon("Bomb", { kind: "thrown", area: true })] }],
  ])("goes past a miss if %s", async (_, given) => {
    expect((await sweep(given)).harms()).toEqual([5, 0, 5, 5]);
  });
});
