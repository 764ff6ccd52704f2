import { describe, expect, it } from "vitest";
import { undo } from "../../module/engine";
import { cardActions } from "../../module/games/actions";
import { inOrder } from "../../module/games/cards/order";
import { nextToAct } from "../../module/games/cards/rounds";
import { armor, CardGame, weapon } from "./support";

const ordered = (order) => new CardGame({ rulings: { cards: { order } } });
const listed = (game) => inOrder(game.get(game.current), game.reader()).map(({ id }) => id);

describe("a friendly character whom no player owns is on the heroes' side", () => {
  /** The foe has the first seat. */
  async function withAlly(game) {
    const cast = { vex: game.mook("Vex"), ally: game.foe("Ally", [3]), ann: game.hero("Ann") };
    game.current = game.fight(Object.values(cast));
    game.befriend(cast.ally);
    await game.advance(game.current);
    return { game, ...cast };
  }

  it.each(["informal", "count"])("C6, C7: in %s order they go before a foe", async (order) => {
    const { game } = await withAlly(ordered(order));
    expect(await game.restOfRound()).toEqual(["Ally", "Ann", "Vex"]);
  });

  it("C6: they trade seats with a player's character, and not with a foe", async () => {
    const { game, ann, vex } = await withAlly(ordered("informal"));
    await expect(game.submit(cardActions.moveUp, { actor: vex })).rejects.toThrow("already first");
    await game.submit(cardActions.moveUp, { actor: ann });
    expect(listed(game)).toEqual(["Ann", "Ally", "Vex"]);
  });

  it("C9: in informal order their delay waits for the foes", async () => {
    const { game, ally } = await withAlly(ordered("informal"));
    await game.does(ally, cardActions.delay);
    expect(await game.restOfRound()).toEqual(["Ann", "Vex", "Ally"]);
    expect(await game.restOfRound()).toEqual(["Ann", "Ally", "Vex"]);
  });

  it("C19: they get the benefit of the doubt against a mook", async () => {
    const { game, ally, vex } = await withAlly(new CardGame());
    const offsets = [{ complication: "trickShot", kind: "bumps", by: "mook" }];
    const card = await game.attack(ally, vex, { complications: [{ id: "trickShot" }], offsets });
    expect(game.results(card)).toEqual([3, -1]);
  });

  it("C19: and they get it outside an encounter too", async () => {
    const game = new CardGame();
    const ally = game.foe("Ally", [3]);
    game.edit(ally, { friendly: true });
    const offsets = [{ complication: "trickShot", kind: "bumps", by: "mook" }];
    const card = await game.attack(ally, game.mook("Vex"), { complications: [{ id: "trickShot" }], offsets });
    expect(game.results(card)).toEqual([3, -1]);
  });
});

describe("a latecomer", () => {
  /** C8 puts Ann on count 4, Vex on 2 and Zog on 0. A latecomer is on 1 until they pull. */
  async function pulled() {
    const game = ordered("pull");
    await game.begin([game.hero("Ann", [3]), game.foe("Vex", [1]), game.foe("Zog", [-1])]);
    return game;
  }

  it.each([
    [2, ["Ann", "Late", "Vex", "Zog"]],
    [-3, ["Ann", "Vex", "Zog", "Late"]],
  ])("C8: who pulls %i in the middle of a round is played where that lists them", async (result, order) => {
    const game = await pulled();
    if (result < 0) await game.endTurn();
    game.join(game.current, game.foe("Late", [result]));
    await game.endTurn();
    expect([listed(game), await game.restOfRound()]).toEqual([order, order.slice(result < 0 ? 2 : 1)]);
  });

  it("C8: who pulls the best count as a round begins goes first in it", async () => {
    const game = await pulled();
    game.join(game.current, game.foe("Late", [4]));
    await game.advance(game.current);
    expect(await game.restOfRound()).toEqual(["Late", "Ann", "Vex", "Zog"]);
  });

  it("C10: ends nobody's cover by pulling, except that of whoever then acts", async () => {
    const game = await pulled();
    await game.does("Actor.Ann", cardActions.cover, { subject: "Actor.Zog" });
    await game.does("Actor.Vex", cardActions.cover, { subject: "Actor.Zog" });
    const covering = () => game.system(game.current).cards.covers.map(({ id }) => id);
    game.join(game.current, game.foe("Fast", [4]));
    await game.advance(game.current);
    expect([game.active, covering()]).toEqual(["Fast", ["Ann", "Vex"]]);
    game.join(game.current, game.foe("Slow", [-4]));
    await game.endTurn();
    expect([game.active, covering()]).toEqual(["Ann", ["Vex"]]);
  });

  it("whose count has passed goes next, and is marked as doing so", async () => {
    const game = new CardGame();
    await game.begin([game.hero("Ann"), game.foe("Vex"), game.foe("Zog")], [4, 0, -1]);
    await game.endTurn();
    const marked = () => nextToAct(game.get(game.current), game.reader())?.id;
    expect(marked()).toBe("Zog");
    game.join(game.current, game.foe("Late"));
    expect([listed(game), marked()]).toEqual([["Ann", "Late", "Vex", "Zog"], "Late"]);
    expect(nextToAct(game.get(game.current), game.reader(), ["Late"]).id).toBe("Zog");
    expect(await game.restOfRound()).toEqual(["Vex", "Late", "Zog"]);
  });

  it("C7: joins on the count that their gear gives in the fight's frame", async () => {
    const game = new CardGame();
    game.current = game.fight([game.foe("Vex")], { cards: { frame: "social" } });
    const items = [armor("heavy"), weapon("Wit", { frame: "social", weight: "light" })];
    game.join(game.current, game.foe("Late", [], { items }));
    expect([game.fighter("Actor.Late").initiative, listed(game)]).toEqual([2, ["Late", "Vex"]]);
  });
});

describe("a new round gets one note that everyone sees", () => {
  const notes = (game) =>
    game.exchanges().flatMap((exchange) => {
      const { title, state } = game.view(exchange, "Ann");
      return title && state !== "undone" && /^Round/.test(game.localize(title)) ? game.localize(title) : [];
    });

  /** It is Vex's turn, the last of round 1. */
  async function lastTurn() {
    const game = new CardGame();
    const [ann, vex] = [game.hero("Ann"), game.foe("Vex", [2])];
    await game.begin([ann, vex]);
    await game.endTurn();
    return { game, ann, vex };
  }

  it.each([
    ["an attack", ({ game, ann, vex }) => game.attack(vex, ann)],
    ["a private attack", ({ game, ann, vex }) => game.attack(vex, ann, {}, { mode: "blind" })],
    ["aid", ({ game, ann, vex }) => game.does(vex, cardActions.aid, { column: "social", targets: [ann] })],
    ["covering", ({ game, ann, vex }) => game.does(vex, cardActions.cover, { subject: ann })],
    ["End turn", ({ game }) => game.endTurn()],
  ])("when %s ends the last one, and it is undone with that", async (_, act) => {
    const fight = await lastTurn();
    const card = await act(fight);
    expect(notes(fight.game)).toEqual(["Round 1", "Round 2"]);
    await fight.game.amend(undo, card);
    expect([notes(fight.game), fight.game.round]).toEqual([["Round 1"], 1]);
  });

  it("C5: which leaves the attack open to a repull, and does not come twice", async () => {
    const { game, ann, vex } = await lastTurn();
    await game.repull(await game.attack(vex, ann), "attack");
    expect([notes(game), game.harm(ann)]).toEqual([["Round 1", "Round 2"], 0]);
  });
});

it("G1: a miss that is repulled and then answered ends the round again, with its note and a latecomer's pull", async () => {
  const game = ordered("pull");
  const [ann, vex] = [game.hero("Ann", [3], { standingDefense: "ask" }), game.foe("Vex", [1, -1, 2])];
  await game.begin([ann, vex]);
  await game.endTurn();
  const late = game.foe("Late", [4, 4], { conditions: { out: true } });
  game.join(game.current, late);
  const card = await game.attack(vex, ann);
  await game.repull(card, "attack");
  expect([game.round, game.fighter(late).initiative]).toEqual([1, 1]);
  await game.answer(card, "parry", "Ann");
  const standing = game.exchanges().filter(({ state }) => state !== "undone");
  expect(standing.slice(-2).map(({ title }) => game.localize(title))).toEqual(["Round 2", "Initiative"]);
  expect([game.round, game.fighter(late).initiative]).toEqual([2, 5]);
});
