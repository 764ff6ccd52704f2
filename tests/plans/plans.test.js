import { describe, expect, test } from "vitest";
import { overrule, stopPlan, undo } from "../../module/engine";
import { endScene } from "../../module/games/actions";
import { listNames } from "../../module/games/common/name-ranges";
import { cardFight, linesOf, MISS, poolFight, withDropOut } from "./support.js";

const actorsOn = (game, card) => linesOf(game, card).map(({ intent }) => game.get(intent.args.actor).name);
const asking = (options) => cardFight([2, 2, 2], { hero: { standingDefense: "ask" }, ...options });
const waitingLine = (game) => game.index.waiting()[0];

describe("K26: a player's question", () => {
  test("stops the plan, which goes on when it is answered, on the same card, up to the player's turn", async () => {
    const { game, fight, pip } = await asking();
    const [card] = await game.playFoes(fight);
    expect(actorsOn(game, card)).toEqual(["Goon 1"]);
    expect(waitingLine(game).questions[0].who).toBe(pip);
    await expect(game.playFoes(fight)).rejects.toThrow("waiting for an answer");

    for (const count of [2, 3, 3]) {
      await game.answer(waitingLine(game), "dodge", "Pip");
      expect(linesOf(game, card)).toHaveLength(count);
    }
    expect([game.active, game.round, game.turns.acted, game.index.playing()]).toEqual(["Pip", 1, false, []]);
    await expect(game.playFoes(fight)).rejects.toThrow("No foe has anything to do");
  });

  test("is taken up by the next referee, if this one drops out after the answer", async () => {
    const { game, fight } = await asking();
    const [card] = await game.playFoes(fight);
    expect(await withDropOut(game, 1, () => game.answer(waitingLine(game), "dodge", "Pip"))).toBe(true);
    expect(actorsOn(game, card)).toEqual(["Goon 1", "Goon 2"]);
  });

  test("lapses if the attacker is deleted, and the others go on", async () => {
    const { game, fight, goons } = await asking();
    const [card] = await game.playFoes(fight);
    for (const uuid of [game.fighter(goons[0]).uuid, goons[0]]) game.entities.delete(uuid);
    await game.processor.recover();
    expect(linesOf(game, card).map(({ intent }) => intent.args.actor)).toEqual(goons.slice(0, 2));
  });

  test.each([
    ["stops it", (game, card) => game.amend(stopPlan, card)],
    ["undoes one of its lines", (game) => game.amend(undo, waitingLine(game))],
    ["ends the round", (game) => game.advance(game.current)],
  ])("is the end of the plan if the GM %s", async (_, intervene) => {
    const { game, fight } = await asking();
    const [card] = await game.playFoes(fight);
    await intervene(game, card);
    game.playsUnasked = true;
    if (waitingLine(game)) await game.answer(waitingLine(game), "dodge", "Pip");
    expect([actorsOn(game, card), game.index.playing(), game.index.waiting()]).toEqual([["Goon 1"], [], []]);
  });
});

describe("a plan", () => {
  test("is a GM's, counts once, and is refused once the fight has moved on", async () => {
    const { game, fight, play } = await poolFight(2);
    await expect(play([], {}, { as: "Pip" })).rejects.toThrow("GM");
    const [card] = await play([MISS, MISS], {}, { id: "onlyOnce" });
    await expect(play([])).rejects.toThrow("No foe has anything to do");
    await game.advance(fight);
    expect(await play([], { from: "1 " }, { id: "onlyOnce" })).toEqual([card]);
    await expect(play([], { from: "1 " })).rejects.toThrow("moved on");
  });

  test("follows the GM's orders, and leaves those who are skipped", async () => {
    const { game, fight, goons, play } = await poolFight(3);
    const bram = game.add("Bram", { owner: "Bram" });
    game.join(fight, bram);
    const orders = [
      { actors: [goons[0]], action: "attack", target: bram },
      { actors: [goons[1]], action: "skip" },
      { actors: [goons[2]], action: "surrendered" },
    ];
    const [card] = await play([MISS], { orders });
    expect(linesOf(game, card).map(({ intent }) => intent.args.targets)).toEqual([[bram], [goons[2]]]);
    expect([game.roundActions(goons[1]).passed, game.system(goons[2]).withdrawn]).toEqual([false, "surrendered"]);
  });

  test("plays a hero only once they are handed to a tactic", async () => {
    const { game, pip, play } = await poolFight(1);
    await play([MISS]);
    expect(game.roundActions(pip)).toMatchObject({ used: 0, passed: false });
    game.edit(game.fighter(pip).uuid, { system: { tactic: "plain" } });
    const [card] = await play([MISS]);
    expect(actorsOn(game, card)).toEqual(["Pip"]);
  });

  test("asks modules about each line, and leaves out one that is cancelled", async () => {
    const { game, goons, play } = await poolFight(3);
    const asked = [];
    game.allows = ({ kind, args }) => asked.push([kind, args.actor]) !== 2;
    const [card] = await play([MISS, MISS]);
    expect(asked).toEqual(goons.map((each) => ["pool.attack", each]));
    expect(actorsOn(game, card)).toEqual(["Goon 1", "Goon 3"]);
    expect(game.warnings).toEqual([expect.stringContaining("Goon 2 could not do as planned")]);
  });

  test("ends a tactic that never does", async () => {
    const { game, goons, play } = await poolFight(1);
    const choice = { actor: goons[0], kind: "pool.declare", args: { actor: goons[0], actions: 2 }, group: "goons" };
    game.nextChoice = () => ({ ...choice, reason: { key: "PNP.Plan.Go" } });
    await play([]);
    expect(game.warnings).toEqual([expect.stringContaining("never came to an end")]);
  });

  test.each([true, false])(
    "gives nobody two rounds, and the round's note its own card (autoEndTurn %s)",
    async (autoEndTurn) => {
      const { game, fight, pip } = await cardFight([-1, -1], { preferences: { autoEndTurn } });
      game.edit(game.fighter(pip).uuid, { system: { tactic: "plain" } });
      const cards = await game.playFoes(fight);
      expect(cards.map((card) => new Set(actorsOn(game, card)).size)).toEqual([2, 1]);
      expect([game.round, game.active]).toEqual([2, "Goon1"]);
      expect(game.localize(game.records().at(-1).title)).toBe("Round 2");
    },
  );

  test("does not go on ending rounds for a foe who is alone, with nothing to do", async () => {
    const { game, fight, pip } = await cardFight([2]);
    game.entities.delete(game.fighter(pip).uuid);
    await game.playFoes(fight);
    // It may end the round that it began in, and the next.
    expect(game.round).toBeLessThanOrEqual(3);
  });
});

describe("foes who play with no click", () => {
  async function heroFirst() {
    const all = await cardFight([2, 2]);
    await all.game.endTurn();
    await all.game.endTurn();
    all.game.playsUnasked = true;
    return all;
  }

  test("take their turns as soon as a player's ends, and stop at the next", async () => {
    const { game, pip } = await heroFirst();
    await game.endTurn({ actor: pip, as: "Pip" });
    expect([game.round, game.active, actorsOn(game, game.records().at(-1))]).toEqual([2, "Pip", ["Goon 1", "Goon 2"]]);
  });

  test("do nothing after the scene has ended on their turn", async () => {
    const { game, fight } = await cardFight([2, 2]);
    game.playsUnasked = true;
    const ending = await game.submit(endScene, { fight });
    expect(game.records().at(-1).intent.id).toBe(ending.intent.id);
  });

  test("wait for the GM after an undo or an overrule", async () => {
    const { game, pip } = await heroFirst();
    await game.endTurn({ actor: pip, as: "Pip" });
    const card = game.records().at(-1);
    await game.amend(undo, linesOf(game, card)[1]);
    await game.amend(overrule, linesOf(game, card)[0], { key: "attack result", value: -1 });
    expect([game.active, game.records().at(-1).intent.id]).toEqual(["Goon2", card.intent.id]);
  });
});

test.each([
  [["Dock rat 2", "Dock rat 1", "Dock rat 3", "Dock rat 4"], "Dock rat 1–4"],
  [["Rat 1", "Rat 2", "Rat 9", "Rat 10", "Rat (11)"], "Rat 1, 2, 9–11"],
  [["Scarface", "Rat 2", "Rat 5"], "Scarface, Rat 2, 5"],
  [["Rat", "Rat 2"], "Rat, Rat 2"],
])("%j are listed as %s", (names, listed) => expect(listNames(names).join(", ")).toBe(listed));
