import { describe, expect, it } from "vitest";
import { overrule, undo } from "../../module/engine";
import { GAMES } from "../../module/games";
import { advance, withdraw } from "../../module/games/actions";
import { breakFree } from "../../module/games/cards/actions/conditions";
import { repullInitiative } from "../../module/games/cards/actions/initiative";
import { cover, delay, stepIn } from "../../module/games/cards/actions/order";
import { revive } from "../../module/games/cards/actions/scene";
import { turnStamp } from "../../module/games/common/fights";
import { CardGame, sword } from "./support";

const isOut = (game, uuid) => GAMES.cards.isOut(game.get(uuid), game.reader());

describe("C22: a harm limit of one's own", () => {
  /** +3 against −1 is a margin of 3, so a medium weapon does 5 harm. */
  async function struck(times, system) {
    const game = new CardGame();
    const [ann, vex] = [game.hero("Ann", [3, 3], { items: [sword] }), game.foe("Vex", [], system)];
    for (let hit = 0; hit < times; hit++) await game.attack(ann, vex);
    return { game, vex };
  }

  it.each([
    [2, { harmLimit: null }, true],
    [2, { harmLimit: 11 }, false],
    [2, { harmLimit: 10 }, true],
    [1, { harmLimit: 5 }, true],
    [1, { harmLimit: 11, rank: "mook" }, true],
  ])("after %i hits of 5 harm, %j is out: %s", async (times, system, out) => {
    const { game, vex } = await struck(times, system);
    expect(isOut(game, vex)).toBe(out);
  });

  it("reviving leaves the harm just below it", async () => {
    const { game, vex } = await struck(2, { harmLimit: 9 });
    await game.submit(revive, { actor: vex });
    expect([game.harm(vex), isOut(game, vex)]).toEqual([8, false]);
  });

  it("raising it wakes someone whom harm knocked out", () => {
    const game = new CardGame();
    const vex = game.foe("Vex", [], {
      harmLimit: 4,
      harm: { physical: { value: 5 } },
      conditions: { knockedOut: true },
    });
    const after = (harmLimit) => GAMES.cards.afterEdit(game.get(vex), { harmLimit }, game.reader());
    expect([5, 6, null].map((limit) => after(limit).conditions?.knockedOut)).toEqual([undefined, false, false]);
  });
});

/** Vex is on count 5, Ann on 3 and Zog on 1. Every pull is a −1 unless `pulls` says otherwise. */
async function fight({ vex = 3, zog = 1, order = "count", pulls = [], autoEndTurn = true } = {}) {
  const game = new CardGame({ rulings: { cards: { order } }, preferences: { autoEndTurn } });
  const cast = [game.foe("Vex", pulls, { turns: vex }), game.hero("Ann"), game.foe("Zog", [], { turns: zog })];
  await game.begin(cast, [5, 3, 1]);
  const endTurns = async (count) => {
    for (let ended = 0; ended < count; ended++) await game.endTurn();
  };
  return { game, vex: cast[0], ann: cast[1], zog: cast[2], endTurns };
}

describe("C22: further turns", () => {
  it.each([
    ["count", "Vex Ann Zog Vex Zog Vex"],
    ["pull", "Vex Ann Zog Vex Zog Vex"],
    ["informal", "Ann Vex Zog Vex Zog Vex"],
  ])("come after everyone's first, in the same %s order, in every round", async (order, expected) => {
    const { game } = await fight({ zog: 2, order });
    expect((await game.restOfRound()).join(" ")).toBe(expected);
    expect((await game.restOfRound()).join(" ")).toBe(expected);
  });

  it("are not for mooks", async () => {
    const game = new CardGame();
    await game.begin([game.hero("Ann"), game.mook("Thug", [], { turns: 3 })]);
    expect(await game.restOfRound()).toEqual(["Ann", "Thug"]);
  });

  it("each have an action of their own", async () => {
    const { game, vex, ann, endTurns } = await fight({ autoEndTurn: false });
    await endTurns(3);
    await game.attack(vex, ann);
    await expect(game.attack(vex, ann)).rejects.toThrow("already used this turn’s action");
    await game.endTurn();
    await game.attack(vex, ann);
    expect(await game.restOfRound()).toEqual(["Vex"]);
  });

  it("K15: a double click on Next Turn ends one of two turns in a row", async () => {
    const { game, endTurns } = await fight();
    await endTurns(3);
    const args = { fight: game.current, to: "turn", from: turnStamp(GAMES, game.get(game.current), game.reader()) };
    await game.submit(advance, args);
    await expect(game.submit(advance, args)).rejects.toThrow("moved on");
    expect([game.round, game.active]).toEqual([1, "Vex"]);
  });

  it("a late answer to the attack of one turn does not end the next", async () => {
    const { game, vex, ann, endTurns } = await fight({ pulls: [1] });
    game.edit(ann, { system: { standingDefense: "ask" } });
    await endTurns(3);
    const card = await game.attack(vex, ann);
    await game.endTurn();
    await game.answer(card, "dodge");
    expect([game.round, game.active, game.turns.acted]).toEqual([1, "Vex", false]);
  });

  it("wait for a latecomer's first turn", async () => {
    const { game, endTurns } = await fight();
    await endTurns(3);
    game.join(game.current, game.foe("Late", [], { turns: 2 }));
    expect(await game.restOfRound()).toEqual(["Vex", "Late", "Late", "Vex"]);
  });

  it("C9: wait for a player who waits for the foes", async () => {
    const { game, ann } = await fight({ vex: 2, order: "informal" });
    await game.does(ann, delay);
    expect(await game.restOfRound()).toEqual(["Vex", "Zog", "Ann", "Vex"]);
  });

  it("C9: do not wait for someone else's held action, which then takes the lowest count", async () => {
    const { game, ann, endTurns } = await fight();
    await game.endTurn();
    await game.does(ann, delay);
    await endTurns(1);
    await game.does(ann, stepIn);
    expect(game.fighter(ann).initiative).toBe(1);
    expect(await game.restOfRound()).toEqual(["Vex", "Ann", "Vex"]);
  });

  it("C9: wait for their owner's own held turn", async () => {
    const { game, vex, endTurns } = await fight({ vex: 2 });
    await game.does(vex, delay);
    await endTurns(2);
    expect([game.round, game.active]).toEqual([1, ""]);
    await game.does(vex, stepIn);
    expect(await game.restOfRound()).toEqual(["Vex", "Vex"]);
  });

  it("C9: move with their owner's count", async () => {
    const { game, vex, endTurns } = await fight({ vex: 2, zog: 2 });
    await endTurns(3);
    await game.does(vex, delay, { to: 0 });
    expect(await game.restOfRound()).toEqual(["Zog", "Vex"]);
    expect(await game.restOfRound()).toEqual(["Ann", "Zog", "Vex", "Zog", "Vex"]);
  });

  it("C10: end their owner's cover, as any turn does", async () => {
    const { game, vex, ann, endTurns } = await fight({ vex: 2 });
    const covers = () => game.system(game.current).cards.covers.length;
    await game.does(vex, cover, { subject: ann });
    await endTurns(1);
    expect(covers()).toBe(1);
    await endTurns(1);
    expect([game.active, covers()]).toEqual(["Vex", 0]);
  });

  it("C8, K1: are neither gained nor lost by a repull", async () => {
    const { game, vex, endTurns } = await fight({ vex: 2, zog: 2, order: "pull", pulls: [1, -4] });
    game.edit(game.fighter(vex).uuid, { initiative: 3 });
    await endTurns(2);
    await game.does(vex, repullInitiative);
    expect(await game.restOfRound()).toEqual(["Zog", "Zog", "Vex"]);
  });

  it.each([
    ["flees", (game, vex, isGone) => game.submit(withdraw, { targets: [vex], how: isGone ? "fled" : null })],
    ["is put out", (game, vex, out) => game.edit(vex, { system: { conditions: { out } } })],
  ])("are passed over for one who %s, and are still theirs if they come back", async (_, setGone) => {
    const { game, vex, endTurns } = await fight({ zog: 2 });
    await endTurns(1);
    await setGone(game, vex, true);
    await endTurns(2);
    await setGone(game, vex, false);
    expect(await game.restOfRound()).toEqual(["Zog", "Vex", "Vex"]);
  });

  it("that are added after the last turn has ended begin in the next round", async () => {
    const { game, vex } = await fight({ vex: 1 });
    await game.endTurn();
    game.edit(vex, { system: { turns: 2 } });
    expect(await game.restOfRound()).toEqual(["Ann", "Zog"]);
    expect(await game.restOfRound()).toEqual(["Vex", "Ann", "Zog", "Vex"]);
  });
});

describe("C22, G1: corrections", () => {
  /** Each attacks on their turn, and misses. */
  async function play(game, count) {
    const cards = [];
    while (cards.length < count) cards.push(await game.attack(`Actor.${game.active}`, []));
    return cards;
  }
  const states = (game, cards) => new Set(cards.map((card) => game.now(card).state));

  it("undoing a first turn gives one turn back, and the second turn's card stands", async () => {
    const { game } = await fight();
    const [first, ...later] = await play(game, 4);
    await game.amend(undo, first);
    expect(states(game, later)).toEqual(new Set(["settled"]));
    expect(await game.restOfRound()).toEqual(["Vex", "Vex"]);
  });

  it("two turns undone in a round that is over are both owed, and each takes a click to end", async () => {
    const { game } = await fight({ vex: 2, order: "informal" });
    const cards = await play(game, 5);
    await game.amend(undo, cards[1]);
    await game.amend(undo, cards[3]);
    const stamps = new Set();
    for (let turn = 0; turn < 3; turn++) {
      expect(game.active).toBe("Vex");
      stamps.add(turnStamp(GAMES, game.get(game.current), game.reader()));
      await game.endTurn();
    }
    expect(stamps.size).toBe(3);
    expect([game.round, await game.restOfRound()]).toEqual([2, ["Zog", "Vex"]]);
  });

  it("the turns that the GM skipped stay skipped when an earlier one is given back", async () => {
    const { game } = await fight({ order: "informal" });
    const cards = await play(game, 3);
    await game.advance(game.current);
    await game.amend(undo, cards[1]);
    expect(await game.restOfRound()).toEqual(["Vex", "Ann", "Vex", "Zog", "Vex", "Vex"]);
  });

  it("undoing the end of a turn leaves the attack of the next standing", async () => {
    const { game, endTurns } = await fight({ autoEndTurn: false });
    await endTurns(3);
    await play(game, 1);
    const ending = await game.endTurn();
    const later = await play(game, 1);
    await game.amend(undo, ending);
    expect(states(game, later)).toEqual(new Set(["settled"]));
    expect(await game.restOfRound()).toEqual(["Vex"]);
  });

  it("an attack whose turn has been used up does not take a later turn", async () => {
    const { game, vex } = await fight({ vex: 2, pulls: [3] });
    game.edit(vex, { system: { heldBy: "something", drama: 0 } });
    const escape = await game.does(vex, breakFree);
    const [attack] = await play(game, 1);
    await game.amend(overrule, escape, { key: "margin pull", value: 1, also: [attack.intent.id] });
    expect(game.now(attack).state).toBe("undone");
    expect(await game.restOfRound()).toEqual(["Ann", "Zog", "Vex"]);
  });

  it("turns that are added later do not come up in a round that is worked out again", async () => {
    const { game, vex } = await fight({ vex: 1, pulls: [-2] });
    const [first] = await play(game, 4);
    game.edit(vex, { system: { turns: 3 } });
    await game.amend(overrule, first, { key: "attack result", value: 2 });
    expect(await game.restOfRound()).toEqual(["Ann", "Zog"]);
  });
});
