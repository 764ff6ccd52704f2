import { describe, expect, test } from "vitest";
import { parse, undo } from "../../module/engine";
import { poolActions } from "../../module/games/actions";
import { attackArgs } from "../../module/games/cards/attack/args";
import { asPlayersSee, attackChance } from "../../module/games/cards/attack/odds";
import { attackProfile } from "../../module/games/cards/attack/profile";
import { previewRoll } from "../../module/games/pool/preview";
import { cardsOf } from "../cards/support.js";
import { ALLY, everything, FOE, HERO, LURKER, SecretGame, USERS } from "./support.js";

async function fight(played, options) {
  const game = new SecretGame(played, options);
  await game.begin();
  return game;
}

const linesOf = (game, card, user, type) => game.view(card, user).lines.filter((line) => line.type === type);

describe("K10: a hidden combatant", () => {
  test("stays unnamed on old cards when the hidden mark goes with the encounter", async () => {
    const game = await fight("pool");
    const attack = await game.do("pool.attack", { actor: LURKER, targets: [HERO] });
    game.edit(LURKER, { system: { stun: { cause: "physical" } } });
    const end = await game.do("scene.end", { fight: game.combat });
    game.edit(LURKER, { hidden: false });
    expect(everything(game.view(end, "gm"))).toContain("GMONLY lurker");
    expect(game.view(attack, "ann").cast.get(LURKER)).toEqual({ name: null, img: null, gone: false });
    expect(everything(game.view(end, "ann"))).not.toMatch(/GMONLY|Lurker/);
  });

  test("is not listed as missing on a card that never showed them", async () => {
    const game = await fight("cards", { rulings: { cards: { order: "pull" } } });
    const card = game.exchanges().at(-1);
    game.entities.delete(LURKER);
    expect(game.view(card, "gm").cast.get(LURKER).gone).toBe(true);
    expect([...game.view(card, "ann").cast.keys()]).toEqual([HERO, ALLY, FOE]);
  });

  test("who joins late pulls for initiative unannounced", async () => {
    const game = await fight("cards", { rulings: { cards: { order: "pull" } } });
    game.join(game.combat, game.character("cards", "Spy", { deck: { cards: cardsOf([1, 2]) } }, { hidden: true }));
    await game.advance(game.combat, "turn");
    const card = game.exchanges().at(-1);
    expect(game.localize(game.view(card, "gm").title)).toBe("Initiative");
    expect(game.view(card, "ann").title).toBeNull();
  });

  test("does not change the odds of a shot at someone whom they are fighting", async () => {
    const game = await fight("cards");
    const chance = () => {
      const world = game.reader();
      const [attacker, target] = [HERO, FOE].map((uuid) => world.character(uuid, "cards"));
      const args = parse(attackArgs, { actor: HERO, targets: [FOE], weapon: "Bow" });
      const attempt = { attacker, targets: [target], args, profile: attackProfile(world, attacker, args), byGM: false };
      return attackChance(world, attempt, [], asPlayersSee(target), 0);
    };
    const clear = chance();
    game.edit(LURKER, { system: { conditions: { engaging: [FOE] } } });
    expect(chance()).toBe(clear);
    game.edit(LURKER, { hidden: false });
    expect(chance()).toBe(clear / 2);
  });
});

describe("K10: a foe's ratings", () => {
  test.each(["attack", "grapple", "maneuver", "oppose"])(
    "make no difference to the numbers of the %s dialog",
    async (name) => {
      const game = await fight("pool");
      const shown = (user) => {
        const args = { actor: HERO, targets: [FOE], skill: name === "maneuver" ? "athletics" : "fighting" };
        const { difficulty, against, odds, byActions, warnings } = previewRoll(
          game.reader(),
          poolActions[name],
          args,
          game.viewer(user).knows,
        );
        return { difficulty, against, odds, byActions, warnings };
      };
      const before = [shown("ann"), shown("observer")];
      game.edit(FOE, { system: { attributes: { might: 5, finesse: 5, will: 5, cunning: 5 } } });
      game.editItem(FOE, "Fighting", { rating: 5, countsAs: "fighting" });
      game.get(FOE).items.find(({ id }) => id === "Fighting").name = "FOEONLY art";
      expect(shown("ann")).toEqual(before[0]);
      expect(shown("observer")).not.toEqual(before[1]);
    },
  );

  test("keep the odds to wound from a player who knows only one of the two", async () => {
    const game = await fight("pool");
    const other = game.character("pool", "Other");
    const card = await game.do("pool.attack", { actor: other, targets: [FOE] });
    const odds = (user) => linesOf(game, card, user, "odds").length;
    expect([odds("gm"), odds("observer"), odds("ann")]).toEqual([2, 1, 0]);
  });
});

describe("K10: a private action", () => {
  test("does not tell outsiders that it has a result waiting", async () => {
    const game = await fight("pool", { preferences: { autoApply: false } });
    const card = await game.do("pool.attack", { actor: HERO, targets: [FOE], bonus: 30 }, { mode: "blind" });
    expect(USERS.filter((user) => game.view(card, user).state === "proposed")).toEqual(["gm", "gm2"]);
  });

  test("is not named to a GM who must agree to undo it", async () => {
    const game = await fight("pool");
    const hold = await game.do("pool.grapple", { actor: FOE, targets: [HERO], bonus: 30 });
    await game.do("pool.breakFree", { actor: HERO }, { mode: "self" });
    await expect(game.amend(undo, hold)).rejects.toThrow("could no longer stand: A private action.");
  });
});

test("K10: a roll that is held in a clash shows to nobody, even if it is undone before it lands", async () => {
  const game = await fight("pool");
  await game.do("pool.clash", { fight: game.combat, round: 1, clash: true });
  const [kept, undone] = [
    await game.do("pool.attack", { actor: HERO, targets: [FOE] }),
    await game.do("pool.attack", { actor: ALLY, targets: [FOE] }),
  ];
  await game.amend(undo, undone);
  const dice = (card) => USERS.filter((user) => linesOf(game, card, user, "dice").length);
  expect([dice(kept), dice(undone)]).toEqual([[], []]);
  await game.do("pool.land", { fight: game.combat, round: 1, how: "all", begun: true });
  expect([dice(kept), dice(undone)]).toEqual([USERS, []]);
});
