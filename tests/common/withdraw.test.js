import { describe, expect, test } from "vitest";
import { undo } from "../../module/engine";
import { fightResult, GAMES } from "../../module/games";
import { addEffect, cardActions, endScene, withdraw } from "../../module/games/actions";
import { engagedWith } from "../../module/games/cards/status";
import { CardGame } from "../cards/support.js";
import { faces, PoolGame } from "../pool/support.js";

const leave = (game, targets, how, options) => game.submit(withdraw, { targets: [targets].flat(), how }, options);
const winner = (game, fight) => fightResult(GAMES, game.get(fight), game.reader())?.winner;

describe("G4 in the dice pool", () => {
  async function duel() {
    const game = new PoolGame();
    const [ann, foe] = [game.add("Ann", { owner: "ann" }), game.add("Foe", { wounds: { value: 1 } })];
    await game.begin([ann, foe]);
    return { game, ann, foe };
  }

  test.each(["fled", "surrendered"])(
    "one who has %s keeps their state, holds nobody, cannot act and is beaten, until they come back",
    async (how) => {
      const { game, ann, foe } = await duel();
      game.edit(ann, { system: { heldBy: foe } });
      await leave(game, foe, how);
      expect([game.injuries(foe).wounds, game.fate(foe), game.system(ann).heldBy]).toEqual([1, "well", ""]);
      expect(winner(game, game.combat)).toBe("heroes");
      expect(GAMES.pool.stillToAct(game.get(game.combat), game.reader())).toEqual(["Ann"]);
      await expect(game.do("attack", { actor: foe, targets: [ann] })).rejects.toThrow(`Foe has ${how}`);
      await leave(game, foe, null);
      expect(winner(game, game.combat)).toBeUndefined();
      await game.do("attack", { actor: foe, targets: [ann] }, [faces(0, 5)]);
    },
  );

  test("one who has fled cannot be attacked, takes no damage from effects, and is back when the scene ends", async () => {
    const { game, ann, foe } = await duel();
    await game.submit(addEffect, { targets: [foe], effect: { name: "On fire", damage: 4 } });
    await leave(game, foe, "fled");
    game.faces = faces(6, 6);
    await expect(game.submit(game.findAction("pool.attack"), { actor: ann, targets: [foe] })).rejects.toThrow(
      "Foe has fled",
    );
    await game.rolling([], () => game.advance(game.combat));
    expect(game.exchanges().at(-1).intent.kind).toBe("fight.advance");
    await game.submit(endScene, { fight: game.combat });
    expect(game.system(foe).withdrawn).toBe("none");
  });

  test("P10: an action that is held in a clash is lost if its character leaves before it lands", async () => {
    const { game, ann, foe } = await duel();
    await game.do("callClash", { fight: game.combat, round: 1, clash: true });
    await game.do("attack", { actor: foe, targets: [ann] }, [faces(5, 5)]);
    await leave(game, foe, "surrendered");
    await game.do("pass", { actor: ann });
    await game.land("all");
    expect(game.injuries(ann)).toEqual({ stunned: false, wounds: 0 });
  });

  test("P17: a player's Stunned character can surrender but not flee, and the GM decides for anyone", async () => {
    const { game, ann, foe } = await duel();
    game.edit(ann, { system: { stun: { cause: "physical" } } });
    await expect(leave(game, ann, "fled", { as: "ann" })).rejects.toThrow("Stunned");
    await expect(leave(game, foe, "fled", { as: "ann" })).rejects.toThrow("You do not own Foe.");
    await leave(game, ann, "surrendered", { as: "ann" });
    await leave(game, [ann, foe], "fled");
    expect([ann, foe].map((each) => game.system(each).withdrawn)).toEqual(["fled", "fled"]);
  });
});

describe("G4 in Action Cards", () => {
  async function brawl() {
    const game = new CardGame();
    const [one, two, ann] = [game.foe("One"), game.foe("Two"), game.hero("Ann")];
    await game.begin([one, two, ann], [3, 2, 1]);
    return { game, one, two, ann };
  }

  test("the turn passes over all who leave, and one who comes back still has theirs", async () => {
    const { game, one, two } = await brawl();
    await leave(game, [one, two], "fled");
    expect([game.active, winner(game, game.current)]).toEqual(["Ann", "heroes"]);
    await leave(game, two, null);
    expect(await game.restOfRound()).toEqual(["Ann", "Two"]);
    expect(await game.restOfRound()).toEqual(["Two", "Ann"]);
  });

  test("the round does not move on when the last of all leave", async () => {
    const { game, one, two, ann } = await brawl();
    await leave(game, [one, two, ann], "surrendered");
    await leave(game, [two, ann], null);
    expect([game.round, await game.restOfRound()]).toEqual([1, ["Two", "Ann"]]);
  });

  test("holds, melees and covers end, and an undo brings them back", async () => {
    const { game, one, two, ann } = await brawl();
    await game.attack(one, ann);
    await game.does(two, cardActions.cover, { subject: ann });
    game.edit(ann, { system: { heldBy: one } });
    const state = () => [
      game.system(ann).heldBy,
      engagedWith(game.get(ann), game.reader()).length,
      game.get(game.current).system.cards.covers.length,
    ];
    const card = await leave(game, [one, two], "surrendered");
    expect(state()).toEqual(["", 0, 0]);
    await game.amend(undo, card);
    expect(state()).toEqual([one, 1, 1]);
  });

  test("C17: a player's character must leave a melee before they flee", async () => {
    const { game, one, ann } = await brawl();
    await game.attack(one, ann);
    await expect(leave(game, ann, "fled", { as: "Ann" })).rejects.toThrow(/melee/);
  });
});
