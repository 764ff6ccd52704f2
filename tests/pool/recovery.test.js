import { describe, expect, test } from "vitest";
import { undo } from "../../module/engine";
import { endScene } from "../../module/games/actions";
import { rest } from "../../module/games/pool/actions/healing";
import { shakeOff } from "../../module/games/pool/actions/recovery";
import { poolFor } from "../../module/games/pool/dice-pool";
import { afterEdit, markers } from "../../module/games/pool/manual-edits";
import { traitOf } from "../../module/games/pool/traits";
import { faces, PoolGame, STUNNED } from "./support";

async function stunned(system = {}) {
  const game = new PoolGame();
  const [actor, foe] = [game.add("Ann", { stun: STUNNED, owner: "ann", ...system }), game.add("Bo")];
  await game.begin([actor, foe]);
  return { game, actor, foe, isStunned: () => game.injuries(actor).stunned };
}

function toggle(game, actor, id, on) {
  const marker = markers.find((each) => each.id === id);
  game.edit(actor, { system: marker.toggle(game.get(actor), on, game.reader()) });
  return marker.isOn(game.get(actor), game.reader());
}

test("P17 Stunned: −1D to all actions", async () => {
  const { game, actor } = await stunned();
  const [world, ann] = [game.reader(), game.get(actor)];
  expect(poolFor(world, ann, { trait: traitOf(world, ann, { skill: "athletics" }) }).dice).toBe(2);
});

describe("P18 recovery", () => {
  test("a roll is an action at difficulty 1, with Stun's own penalty", async () => {
    const { game, actor, isStunned } = await stunned({ attributes: { will: 4 } });
    await game.do("recover", { actor, attribute: "will", actions: 2 }, faces(0, 2));
    expect(isStunned()).toBe(true);
    await game.do("recover", { actor, attribute: "will" }, faces(1, 2));
    expect([isStunned(), game.roundActions(actor).used]).toEqual([false, 2]);
  });

  test("an ill-fitting attribute is flagged, not barred, and never the one suggested", async () => {
    const { game, actor, isStunned } = await stunned({ stun: { cause: "social" }, attributes: { might: 5 } });
    expect(game.preview("recover", { actor }).attempt.trait.attribute).not.toBe("might");
    const card = await game.do("recover", { actor, attribute: "might" }, faces(1, 4));
    expect([game.phrases(card)[0], isStunned()]).toEqual([
      expect.stringContaining("poor fit for a social Stun"),
      false,
    ]);
  });

  test("K15: a Drama point recovers at once, and a second click spends nothing", async () => {
    const { game, actor, isStunned } = await stunned();
    await game.submit(shakeOff, { actor }, { as: "ann" });
    await expect(game.submit(shakeOff, { actor }, { as: "ann" })).rejects.toThrow("not Stunned");
    expect([isStunned(), game.system(actor).drama, game.roundActions(actor).used]).toEqual([false, 2, 0]);
  });

  test("with no Drama left it is refused, citing the rule", async () => {
    const { game, actor, isStunned } = await stunned({ drama: 0 });
    await expect(game.submit(shakeOff, { actor }, { as: "ann" })).rejects.toThrow("no Drama left (P1");
    expect(isStunned()).toBe(true);
  });

  test("a quiet round is noticed when it ends, and undone with it", async () => {
    const { game, isStunned } = await stunned();
    const step = await game.advance(game.combat);
    expect([game.phrases(step), isStunned()]).toEqual([[expect.stringContaining("Ann had a quiet round")], false]);
    await game.amend(undo, step);
    expect(isStunned()).toBe(true);
  });

  test.each([
    ["an action of their own", ({ game, actor }) => game.do("roll", { actor, attribute: "will" }, faces(0, 2))],
    [
      "an attack that misses",
      ({ game, actor, foe }) => game.do("attack", { actor: foe, targets: [actor] }, faces(0, 6)),
    ],
    [
      "a maneuver that fails",
      ({ game, actor, foe }) => game.do("maneuver", { actor: foe, targets: [actor], attribute: "will" }, faces(0, 3)),
    ],
    ["being Stunned by hand in it", ({ game, actor }) => [false, true].map((on) => toggle(game, actor, "stunned", on))],
  ])("a quiet round is spoiled by %s, and the next is not", async (_, spoil) => {
    const cast = await stunned();
    await spoil(cast);
    await cast.game.advance(cast.game.combat);
    expect(cast.isStunned()).toBe(true);
    await cast.game.advance(cast.game.combat);
    expect(cast.isStunned()).toBe(false);
  });

  test("the round of the Stun itself is not quiet", async () => {
    const { game, actor, foe, isStunned } = await stunned({ stun: { cause: "none" } });
    await game.do("attack", { actor: foe, targets: [actor] }, [faces(3, 6), faces(3, 4)]);
    await game.advance(game.combat);
    expect(isStunned()).toBe(true);
  });
});

test("P7, P18: the scene's end clears Stun and grapples but not wounds, with or without an encounter", async () => {
  for (const inFight of [true, false]) {
    const { game, actor } = await stunned({ wounds: { value: 2 }, heldBy: "Actor.Bo" });
    await game.submit(endScene, inFight ? { fight: game.combat } : {});
    expect(game.system(actor)).toMatchObject({ stun: { cause: "none" }, wounds: { value: 2 }, heldBy: "" });
  }
});

describe("P19 wounds", () => {
  test.each([
    [6, false, 3],
    [7, false, 2],
    [3, true, 3],
    [4, true, 2],
    [8, true, 1],
    [99, false, 0],
  ])("%i days of rest (care: %s) leave %i of 3 wounds", async (days, care, left) => {
    const game = new PoolGame();
    const actor = game.add("Ann", { wounds: { value: 3 } });
    await game.submit(rest, { actor, days, care });
    expect(game.injuries(actor).wounds).toBe(left);
  });

  test("spare days of rest carry over", async () => {
    const game = new PoolGame();
    const actor = game.add("Ann", { wounds: { value: 2 } });
    expect(game.phrases(await game.submit(rest, { actor, days: 5 }))[1]).toMatch("next one heals: 2");
    await game.submit(rest, { actor, days: 2 });
    expect(game.injuries(actor).wounds).toBe(1);
  });

  test("the dying cannot rest until they are stable, and then healing clears their mortal state", async () => {
    const game = new PoolGame();
    const actor = game.add("Ann", { wounds: { value: 4 }, mortal: { spent: true } });
    await expect(game.submit(rest, { actor, days: 7 })).rejects.toThrow("must be stabilized");
    game.edit(actor, { system: { mortal: { stable: true } } });
    await game.submit(rest, { actor, days: 7 });
    expect(game.system(actor)).toMatchObject({ wounds: { value: 3 }, mortal: { stable: false, spent: false } });
  });

  test("acting while out is refused, citing the rule", async () => {
    const { game, actor } = await stunned({ wounds: { value: 4 } });
    await expect(game.do("attack", { actor })).rejects.toThrow("Ann is out, and cannot act (P19-P22)");
  });

  test("lowering and raising wounds by hand clears death", () => {
    const game = new PoolGame();
    const actor = game.add("Ann", { wounds: { value: 4 }, mortal: { dead: true } });
    const fates = [1, 9].map((value) => {
      game.edit(actor, { system: afterEdit(game.get(actor), { wounds: { value } }, game.reader()) });
      return game.fate(actor);
    });
    expect([fates, game.injuries(actor).wounds]).toEqual([["well", "dying"], 4]);
  });

  test.each(["gritty", "cinematic", "epic"])("K4: in %s, the token menu puts anyone out and back", (genre) => {
    const game = new PoolGame({ genre });
    for (const rank of ["major", "minor"]) {
      const actor = game.add(rank, { rank });
      expect([true, false].map((on) => toggle(game, actor, "out", on))).toEqual([true, false]);
      expect(game.fate(actor)).toBe("well");
    }
  });
});
