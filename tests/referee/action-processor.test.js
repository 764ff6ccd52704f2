import { describe, expect, test } from "vitest";
import { answer, apply, overrule, retarget, undo } from "../../module/engine";
import { ActionProcessor } from "../../module/referee/action-processor";
import { RefereeReplaced } from "../../module/referee/replaced";
import { duel, melee, rewrite, strike } from "./actions.js";

describe("an intent", () => {
  test("counts once, however often it is submitted", async () => {
    const { game, zed, abe, dramaAndWounds } = duel();
    game.faces = [2, 2];
    for (let tries = 0; tries < 2; tries++)
      await game.submit(strike, { actor: zed, targets: [abe] }, { id: "sameintent" });
    expect(dramaAndWounds()).toBe("2/0 3/2 3/0");
    expect(game.exchanges()).toHaveLength(1);
  });

  test("K6: is refused from someone who does not own the actor", async () => {
    const { game, zed, abe } = duel();
    await expect(game.submit(strike, { actor: zed, targets: [abe] }, { as: "bob" })).rejects.toThrow(
      "You do not own Zed",
    );
    await expect(game.submit(melee, { all: [] }, { as: "bob" })).rejects.toThrow("Only a GM");
    expect(game.writes).toBe(0);
  });

  test("K15: cannot spend what is not there, unless a GM overrules", async () => {
    const { game, zed, abe, dramaAndWounds } = duel();
    game.edit(zed, { system: { drama: 0 } });
    const args = { actor: zed, targets: [abe] };
    await expect(game.submit(strike, args, { as: "ann", force: true })).rejects.toThrow("Zed has no Drama left");
    game.faces = [1];
    await game.submit(strike, args, { force: true });
    expect(dramaAndWounds()).toBe("0/0 3/1 3/0");
  });

  test("with malformed arguments or an unknown kind names the cause", async () => {
    const { game, zed } = duel();
    await expect(game.submit(strike, { actor: zed, targets: 7 })).rejects.toThrow("targets must be a list, not 7");
    await expect(game.submit({ kind: "nonsense" }, {})).rejects.toThrow("kind cannot be nonsense");
  });

  test("cannot change a path that is not on the allowed list", async () => {
    const { game, zed } = duel();
    await expect(game.submit(rewrite, { actor: zed })).rejects.toThrow("may not change system.attributes.might");
    expect(game.writes).toBe(0);
  });
});

describe("an exchange", () => {
  test("waits for its question, which only the asked character's owner or a GM answers, once", async () => {
    const { game, zed, kit, dramaAndWounds } = duel();
    const card = await game.submit(strike, { actor: zed, targets: [kit], ask: true }, { as: "ann" });
    expect([card.state, dramaAndWounds()]).toEqual(["waiting", "2/0 3/0 3/0"]);
    const reply = (as, value = "yes") => game.amend(answer, card, { key: "brace", value }, { as });
    await expect(reply("ann")).rejects.toThrow("You do not own Kit");
    await expect(reply("bob", "no")).rejects.toThrow("does not offer");
    game.faces = [3];
    await reply("bob");
    await expect(reply("gm")).rejects.toThrow("already been answered");
    expect(dramaAndWounds()).toBe("2/0 3/0 2/3");
  });

  test("is resolved when it is applied, with the actors' values at that time", async () => {
    const { game, zed, abe, dramaAndWounds } = duel({ preferences: { autoApply: false } });
    game.faces = [2];
    const card = await game.submit(strike, { actor: zed, targets: [abe] });
    expect([card.state, dramaAndWounds()]).toEqual(["proposed", "2/0 3/0 3/0"]);
    game.edit(abe, { system: { wounds: { value: 1 } } });
    await expect(game.amend(apply, card, {}, { as: "ann" })).rejects.toThrow("Only a GM");
    await game.amend(apply, card);
    await expect(game.amend(apply, card)).rejects.toThrow("already been applied");
    expect(dramaAndWounds()).toBe("2/0 3/3 3/0");
  });

  test("takes an overrule or a new target without rolling or paying again", async () => {
    const { game, zed, abe, kit, dramaAndWounds } = duel();
    game.faces = [2];
    const card = await game.submit(strike, { actor: zed, targets: [abe] });
    await game.amend(overrule, card, { key: "wounds", value: 4 });
    expect(dramaAndWounds()).toBe("2/0 3/4 3/0");
    await expect(game.amend(overrule, card, { key: "wounds", value: 1.5 })).rejects.toThrow(
      "Wounds must be a whole number",
    );
    await game.amend(retarget, card, { targets: [kit] });
    await game.amend(overrule, card, { key: "wounds", value: null });
    expect(dramaAndWounds()).toBe("2/0 3/0 3/2");
    await game.amend(undo, card);
    expect(dramaAndWounds()).toBe("3/0 3/0 3/0");
  });

  test("can be corrected after a later card has changed the same value", async () => {
    const { game, zed, abe, kit, dramaAndWounds } = duel();
    game.faces = [1, 2];
    const card = await game.submit(strike, { actor: zed, targets: [abe] });
    await game.submit(strike, { actor: kit, targets: [abe] });
    await game.amend(overrule, card, { key: "wounds", value: 0 });
    expect(dramaAndWounds()).toBe("2/0 3/2 2/0");
  });
});

describe("undo", () => {
  function shakeOff(game, actor) {
    game.edit(actor, { system: { stun: { cause: "physical" } } });
    return game.submit({ kind: "pool.shakeOff" }, { actor });
  }

  async function declaredAfterOneRoll(actions) {
    const { game, zed, abe } = duel();
    game.randomly = () => 0;
    await game.advance(game.fight([zed, abe]));
    const roll = () => game.submit({ kind: "pool.roll" }, { actor: zed, attribute: "will" });
    await roll();
    const declared = await game.submit({ kind: "pool.declare" }, { actor: zed, actions });
    return { game, zed, roll, declared };
  }

  test("is for the GM, happens once, and leaves the later cards that can stand", async () => {
    const { game, zed, abe, kit, dramaAndWounds } = duel();
    game.faces = [1, 2];
    const first = await game.submit(strike, { actor: zed, targets: [abe] });
    await game.submit(strike, { actor: kit, targets: [abe] });
    await expect(game.amend(undo, first, {}, { as: "ann" })).rejects.toThrow("Only a GM");
    await game.amend(undo, first);
    expect(dramaAndWounds()).toBe("3/0 3/2 2/0");
    expect(game.exchanges().map(({ state }) => state)).toEqual(["undone", "settled"]);
    await expect(game.amend(undo, first)).rejects.toThrow("has been undone");
  });

  test("gives no Drama back that a refill has already replaced", async () => {
    const { game, zed, abe, dramaAndWounds } = duel();
    game.faces = [1];
    const first = await game.submit(strike, { actor: zed, targets: [abe] });
    await game.submit({ kind: "drama.refill" }, {});
    await shakeOff(game, zed);
    await game.amend(undo, first);
    expect(dramaAndWounds()).toBe("2/0 3/0 3/0");
  });

  test("of a declaration includes the later actions that used it", async () => {
    const { game, zed, roll, declared } = await declaredAfterOneRoll(2);
    const second = await roll();
    await expect(game.amend(undo, declared)).rejects.toThrow("could no longer stand");
    await game.amend(undo, declared, { also: [second.intent.id] });
    expect(game.fighter(zed).system.pool).toMatchObject({ declared: 1, used: 1 });
  });

  test("K19: leaves enough actions declared for one whose card is gone", async () => {
    const { game, zed, roll, declared } = await declaredAfterOneRoll(3);
    await game.discard(await roll());
    await game.amend(undo, declared);
    expect(game.fighter(zed).system.pool).toMatchObject({ declared: 2, used: 2 });
  });

  test("reverses one of two cards that each wrote after the other", async () => {
    const { game, zed, kit, dramaAndWounds } = duel();
    game.faces = [1, 1];
    const first = await game.submit(strike, { actor: zed, targets: [kit], ask: true });
    const second = await game.submit(strike, { actor: kit, targets: [zed], ask: true });
    for (const card of [second, first]) await game.amend(answer, card, { key: "brace", value: "yes" });
    expect(dramaAndWounds()).toBe("1/1 3/0 1/1");
    await game.amend(undo, second);
    expect(dramaAndWounds()).toBe("2/0 3/0 2/1");
  });

  test("keeps an edit by hand, and says so", async () => {
    const { game, zed, abe, dramaAndWounds } = duel();
    game.faces = [1];
    const card = await game.submit(strike, { actor: zed, targets: [abe] });
    game.edit(abe, { system: { wounds: { value: 3 } } });
    const { keptEdit } = await game.amend(undo, card);
    expect([dramaAndWounds(), keptEdit]).toEqual(["3/0 3/3 3/0", true]);
  });

  test("includes the card's follow-ups", async () => {
    const { game, zed, abe, kit, dramaAndWounds } = duel();
    game.faces = [1, 2];
    const card = await game.submit(melee, { all: [zed, abe, kit] });
    expect(dramaAndWounds()).toBe("2/0 2/1 3/2");
    await game.amend(undo, card);
    expect(dramaAndWounds()).toBe("3/0 3/0 3/0");
  });

  test("K19: reverses what is left when a document is gone", async () => {
    const { game, zed, abe } = duel();
    game.faces = [1];
    const card = await game.submit(strike, { actor: zed, targets: [abe] });
    game.entities.delete(abe);
    await game.amend(undo, card);
    expect(game.system(zed).drama).toBe(3);
  });
});

describe("a referee who drops out", () => {
  /** A processor that loses the role once `writes` writes have been made. */
  const shortLived = (game, writes) =>
    new ActionProcessor(game, game.findAction, { withoutGM: false, isReferee: () => game.writes < writes });
  const intent = (kind, args) => ({ id: "halfdone", kind, args, mode: "public", force: false });

  // The step and its two progress updates, and three writes for each of the two strikes.
  test.each([1, 2, 3, 4, 5, 6, 7, 8])(
    "after write %i of 9 leaves work that the next one finishes, once",
    async (writes) => {
      const { game, zed, abe, kit, dramaAndWounds } = duel();
      game.randomly = () => 0;
      const submitted = intent(melee.kind, { all: [zed, abe, kit] });
      await expect(shortLived(game, writes).handle(submitted, game.sender("gm"))).rejects.toBeInstanceOf(
        RefereeReplaced,
      );
      await game.processor.recover();
      await game.processor.handle(submitted, game.sender("gm"));
      expect(dramaAndWounds()).toBe("2/0 2/1 3/1");
      expect([game.exchanges().length, game.index.unfinished().length]).toEqual([3, 0]);
    },
  );

  test("in the middle of a follow-up has it finished before the next one is resolved", async () => {
    const { game, zed, abe, dramaAndWounds } = duel();
    game.randomly = () => 0;
    // Zed pays for both strikes. The third write is the first strike's plan.
    const submitted = intent(melee.kind, { all: [zed, zed, abe] });
    await expect(shortLived(game, 3).handle(submitted, game.sender("gm"))).rejects.toBeInstanceOf(RefereeReplaced);
    await game.processor.recover();
    expect(dramaAndWounds()).toBe("1/1 3/1 3/0");
  });

  test("blocks a player with no GM from drawing the same card again", async () => {
    const { game } = duel();
    const [ida, joe] = ["Ida", "Joe"].map((name) => game.character("cards", name, {}, { owner: "ann" }));
    const contest = intent("cards.contest", { actor: ida, column: "social", targets: [joe] });
    await expect(shortLived(game, 2).handle(contest, game.sender("gm"))).rejects.toBeInstanceOf(RefereeReplaced);
    const alone = new ActionProcessor(game, game.findAction, { withoutGM: true, isReferee: () => true });
    const pull = { ...intent("cards.pull", { actor: joe, column: "social" }), id: "pullalone" };
    await expect(alone.handle(pull, game.sender("ann"))).rejects.toThrow("PNP.Refused.NoGM");
    await game.processor.recover();
    expect([game.system(ida).deck.out, game.system(joe).deck.out]).toEqual([["s1"], ["s1"]]);
  });

  test("leaves alone a value that was edited meanwhile, and says so", async () => {
    const { game, zed, abe, dramaAndWounds } = duel();
    game.faces = [1];
    await shortLived(game, 2)
      .handle(intent(strike.kind, { actor: zed, targets: [abe] }), game.sender("gm"))
      .catch(() => {});
    game.edit(abe, { system: { wounds: { value: 3 } } });
    await game.processor.recover();
    const [card] = game.exchanges();
    expect([dramaAndWounds(), card.missed]).toEqual(["2/0 3/3 3/0", true]);
    await game.amend(undo, card);
    expect(dramaAndWounds()).toBe("3/0 3/3 3/0");
  });

  test("K7: has its stale card deleted if another card records the intent", async () => {
    const { game, zed, abe, dramaAndWounds } = duel();
    game.faces = [1];
    const counted = await game.submit(strike, { actor: zed, targets: [abe] });
    await game.createCard(counted, "planned", []);
    await game.processor.recover();
    expect([dramaAndWounds(), game.exchanges().length]).toEqual(["2/0 3/1 3/0", 1]);
  });
});
