import { describe, expect, test } from "vitest";
import { answer, apply, overrule, retarget, undo } from "../../module/engine";
import { letGo } from "../../module/games/pool/actions/grapple";
import { grapplerOf } from "../../module/games/pool/status";
import { diceLines, faces, modifier, PoolGame, skill, STUNNED, talent, UNHURT, weapon } from "./support";

const ARMORY = [
  skill("Fighting", 3),
  skill("Shooting", 2),
  skill("Athletics", 1),
  skill("Taunt", 2, { attribute: "cunning" }),
  weapon("Sword", "melee"),
  weapon("Knife", "thrown"),
  weapon("Bow", "muscle"),
  weapon("Pistol", "powered", { dice: 6 }),
];

function duel(foe = {}, ...settings) {
  const game = new PoolGame(...settings);
  const actor = game.add("Ann", { items: ARMORY, owner: "ann" });
  const target = game.add("Bo", foe);
  return { game, actor, target, args: { actor, targets: [target] } };
}

describe("P11 melee", () => {
  test("Defense is Fighting with Talents and equipment, and wounds and Stun do not lower it", async () => {
    const shield = { type: "armor", name: "Shield", modifiers: [modifier("defense", 1)] };
    const stance = talent("Stance", modifier("defense", 5, { always: false }));
    const items = [skill("Fighting", 2), shield, talent("Parry", modifier("defense", 1)), stance];
    const { game, args } = duel({ items, stun: STUNNED, wounds: { value: 2 } });
    const card = await game.do("attack", args, faces(3, 6));
    expect(diceLines(card)[0].against.value).toBe(4);
    expect(game.phrases(card)).toEqual(["Miss"]);
  });

  test("an unaware target is difficulty 1, unless the GM says that they saw it coming", async () => {
    const { game, args } = duel();
    const card = await game.do("attack", { ...args, unaware: true }, [faces(1, 6), faces(0, 4)]);
    expect(diceLines(card)[0].against.value).toBe(1);
    expect(game.phrases(await game.amend(answer, card, { key: "aware", value: "aware" }))).toEqual(["Miss"]);
  });

  test("the target must be in the same Area", async () => {
    const { game, actor, target, args } = duel();
    await game.beginOnMap({ [actor]: 0, [target]: 1 });
    await expect(game.do("attack", args, faces(0, 6))).rejects.toThrow("out of reach (P11");
    expect(game.roundActions(actor).used).toBe(0);
    const forced = await game.do("attack", args, faces(0, 6), { force: true });
    expect(game.phrases(forced)).toEqual([expect.stringContaining("out of reach"), "Miss"]);
  });

  test("two targets, a weapon that is not there and a foe of the other game are refused", async () => {
    const { game, actor, target, args } = duel();
    await expect(game.do("attack", { actor, targets: [target, game.add("Cy")] })).rejects.toThrow("one target");
    await expect(game.do("attack", { ...args, weapon: "Axe" })).rejects.toThrow("no weapon called “Axe”");
    const targets = [game.character("cards", "Di")];
    await expect(game.do("attack", { actor, targets })).rejects.toThrow("the two games do not mix");
  });
});

describe("P12 ranged", () => {
  test.each([
    [0, false, 5],
    [0, true, 1],
    [1, false, 2],
    [2, true, 3],
  ])("a target %i Areas away (unaware: %s) is difficulty %i", async (away, unaware, difficulty) => {
    const { game, actor, target, args } = duel({ items: [skill("Fighting", 5)] });
    await game.beginOnMap({ [actor]: 0, [target]: away });
    const card = await game.do("attack", { ...args, weapon: "Bow", unaware }, faces(0, 5));
    expect(diceLines(card)[0].against.value).toBe(difficulty);
  });

  test("a shot at someone whom the map does not place is refused, not guessed", async () => {
    const { game, actor, target, args } = duel();
    await game.beginOnMap({ [actor]: 0, [target]: 2 });
    game.edit(game.fighter(target).uuid, { system: { place: { area: "" } } });
    await expect(game.do("attack", { ...args, weapon: "Bow" }, faces(0, 5))).rejects.toThrow("typed difficulty");
  });

  test("a target beyond visibility cannot be shot, unless the GM types a difficulty", async () => {
    const { game, actor, target, args } = duel();
    await game.beginOnMap({ [actor]: 0, [target]: 3 }, { visibility: 1 });
    await expect(game.do("attack", { ...args, weapon: "Bow" }, faces(0, 5))).rejects.toThrow("cannot be seen");
    const card = await game.do("attack", { ...args, weapon: "Bow", difficulty: 4 }, faces(0, 5));
    expect(game.phrases(card)).toEqual([expect.stringContaining("cannot be seen"), "Miss"]);
  });

  test("a player's typed difficulty needs the GM's leave where the map places both, and nowhere else", async () => {
    const game = new PoolGame();
    const [actor, target] = [game.add("Ann", { owner: "ann" }), game.add("Bo")];
    await game.beginOnMap({ [actor]: 0, [target]: 2 });
    const args = { actor, targets: [target], difficulty: 1 };
    const swing = () => game.do("attack", args, faces(0, 6), { as: "ann" });
    expect(game.preview("attack", args).objections).toHaveLength(1);
    await expect(swing()).rejects.toMatchObject({
      overrulable: true,
      message: expect.stringContaining("out of reach"),
    });
    game.edit(game.fighter(target).uuid, { system: { place: { area: "" } } });
    expect(game.phrases(await swing())).toEqual(["Miss"]);
  });

  test("K10: a player cannot aim at a hidden character, and the GM can", async () => {
    const game = new PoolGame();
    const args = { actor: game.add("Ann", { owner: "ann" }), targets: [game.add("Bo", { hidden: true })] };
    for (const name of ["attack", "grapple", "heal"])
      await expect(game.do(name, args, [], { as: "ann" })).rejects.toThrow("whom players can see");
    expect(game.phrases(await game.do("attack", args, faces(0, 6)))).toEqual(["Miss"]);
  });
});

describe("P13 damage dice", () => {
  test.each([
    ["unarmed", 6, 3],
    ["Sword", 6, 4],
    ["Knife", 4, 4],
    ["Bow", 5, 4],
    ["Pistol", 5, 6],
  ])("%s rolls %i to hit and %i for damage, and one more for each point of Advantage", async (used, toHit, damage) => {
    const { game, args } = duel();
    const card = await game.do("attack", { ...args, weapon: used }, [faces(4, toHit), faces(0, damage + 1)]);
    expect(diceLines(card).map(({ dice }) => dice.length)).toEqual([toHit, damage + 1]);
  });
});

describe("P14 damage result", () => {
  test.each([
    [2, "none", false, 0],
    [3, "none", true, 0],
    [5, "none", true, 2],
    [2, "social", true, 0],
    [3, "social", true, 1],
    [5, "social", true, 3],
  ])("worked example: %i successes on Toughness 3, Stun %s", async (successes, cause, stunned, wounds) => {
    const { game, target, args } = duel({ stun: { cause } });
    await game.do("attack", { ...args, weapon: "Pistol" }, [faces(3, 5), faces(successes, 6)]);
    expect(game.injuries(target)).toEqual({ stunned, wounds });
  });

  test("armor raises Toughness", async () => {
    const mail = { type: "armor", name: "Mail", modifiers: [modifier("toughness", 2)] };
    const { game, target, args } = duel({ items: [skill("Fighting", 3), mail] });
    await game.do("attack", args, [faces(3, 6), faces(4, 4)]);
    expect(game.injuries(target)).toEqual(UNHURT);
  });

  test("a Toughness that the GM raises past 100 is taken off the damage in full", async () => {
    const { game, args } = duel();
    const card = await game.do("attack", args, [faces(3, 6), faces(0, 4)]);
    await game.amend(overrule, card, { key: "damage successes", value: 122 });
    await game.amend(overrule, card, { key: "toughness", value: 120 });
    expect(game.system(args.targets[0]).wounds.value).toBe(2);
  });

  test("K9: two bare Stuns leave a fresh major character Stunned with 1 wound", async () => {
    const { game, target, args } = duel();
    for (let times = 0; times < 2; times++) await game.do("attack", args, [faces(3, 6), faces(3, 4)]);
    expect(game.injuries(target)).toEqual({ stunned: true, wounds: 1 });
  });

  test("the GM can overrule each number, and undo the hit", async () => {
    const { game, target, args } = duel();
    const card = await game.do("attack", args, [faces(3, 6), faces(4, 4)]);
    const after = async (key, value) => (await game.amend(overrule, card, { key, value }), game.injuries(target));
    expect(await after("toughness", 2)).toEqual({ stunned: true, wounds: 2 });
    expect(await after("wounds", 3)).toEqual({ stunned: true, wounds: 3 });
    expect(await after("difficulty", 4)).toEqual(UNHURT);
    expect(await after("action successes", 4)).toEqual({ stunned: true, wounds: 3 });
    await game.amend(undo, card);
    expect(game.injuries(target)).toEqual(UNHURT);
  });

  test("results can wait for the GM's click, but the action is spent at once", async () => {
    const { game, actor, target, args } = duel({}, {}, { autoApply: false });
    await game.begin([actor, target]);
    const card = await game.do("attack", args, [faces(3, 6), faces(4, 4)]);
    expect([game.injuries(target), game.roundActions(actor).used]).toEqual([UNHURT, 1]);
    await game.amend(apply, card);
    expect([game.injuries(target), game.roundActions(actor).used]).toEqual([{ stunned: true, wounds: 1 }, 1]);
  });

  test("a plain attack takes 4 writes: the card, the count, the target and the done mark", async () => {
    const { game, actor, target, args } = duel({ rank: "minor" });
    await game.begin([actor, target]);
    game.writes = 0;
    await game.do("attack", args, [faces(3, 6), faces(4, 4)]);
    expect(game.writes).toBe(4);
  });

  test("K10: a player's card holds no foe's rating, Advantage or odds, until the GM shares them", async () => {
    const { game, target, args } = duel();
    const card = await game.do("attack", args, [faces(4, 6), faces(4, 5)], { as: "ann" });
    const secrets = /Pool\.Defense|Toughness|Advantage|"odds"/g;
    const seen = () => new Set(JSON.stringify(game.view(card, "ann").lines).match(secrets));
    expect(seen().size).toBe(0);
    game.edit(target, { system: { shared: true } });
    expect(seen().size).toBe(4);
  });

  test("K21: with no target a typed difficulty works, and the GM can name and change the target", async () => {
    const { game, actor, target } = duel();
    const other = game.add("Cy", { attributes: { might: 2 }, items: [skill("Fighting", 5)] });
    const card = await game.do("attack", { actor, difficulty: 2 }, [faces(2, 6), faces(4, 4)], { as: "ann" });
    expect(game.phrases(card)[0]).toBe("Hit");
    await game.amend(retarget, card, { targets: [target] });
    expect(game.injuries(target)).toEqual({ stunned: true, wounds: 1 });
    await game.amend(retarget, card, { targets: [other] });
    expect([game.injuries(target), game.injuries(other)]).toEqual([UNHURT, { stunned: true, wounds: 2 }]);
    await game.amend(answer, card, { key: "source", value: "target" });
    expect(game.injuries(other)).toEqual(UNHURT);
  });

  test("K19: a card can still be corrected after its weapon and skill are deleted", async () => {
    const { game, actor, target, args } = duel();
    const card = await game.do("attack", { ...args, weapon: "Sword" }, [faces(3, 6), faces(4, 4)]);
    game.edit(actor, { items: [] });
    await game.amend(overrule, card, { key: "toughness", value: 1 });
    expect(game.injuries(target).wounds).toBe(3);
  });
});

describe("P15 maneuvers and duels of wits", () => {
  test("success against Will Stuns, and never wounds", async () => {
    const { game, target, args } = duel({ attributes: { will: 2, cunning: 5 } });
    for (let times = 0; times < 2; times++) await game.do("maneuver", { ...args, skill: "Taunt" }, faces(5, 5));
    expect(game.system(target)).toMatchObject({ stun: { cause: "social" }, wounds: { value: 0 } });
  });

  test("the GM can change which rating resists", async () => {
    const { game, target, args } = duel({ attributes: { will: 2, cunning: 5 } });
    const card = await game.do("maneuver", { ...args, skill: "Taunt", cause: "mental" }, faces(2, 5));
    expect(game.injuries(target)).toEqual(UNHURT);
    await game.amend(answer, card, { key: "resist", value: "will" });
    expect(game.system(target).stun.cause).toBe("mental");
  });

  test("it takes a non-combat skill and a target in sight", async () => {
    const { game, actor, target, args } = duel();
    await game.beginOnMap({ [actor]: 0, [target]: 2 }, { visibility: 1 });
    await expect(game.do("maneuver", { ...args, skill: "Fighting" })).rejects.toThrow("non-combat skill");
    await expect(game.do("maneuver", { ...args, skill: "Taunt" }, faces(0, 5))).rejects.toThrow("cannot be seen");
  });
});

describe("P16 grappling", () => {
  async function grappled() {
    const cast = duel();
    await cast.game.do("grapple", cast.args, faces(3, 6));
    return { ...cast, isGrappled: () => Boolean(grapplerOf(cast.game.get(cast.target), cast.game.reader())) };
  }

  test("Fighting against Defense takes hold, does no damage, and costs the target 1D on attacks alone", async () => {
    const { game, target, isGrappled } = await grappled();
    expect([isGrappled(), game.injuries(target)]).toEqual([true, UNHURT]);
    expect(game.preview("attack", { actor: target }).pool.dice).toBe(5);
    expect(game.preview("roll", { actor: target, attribute: "will" }).pool.dice).toBe(3);
  });

  test("breaking free is Might or Finesse, and must beat the grappler's Might", async () => {
    const { game, target: actor, isGrappled } = await grappled();
    await expect(game.do("breakFree", { actor, attribute: "will" })).rejects.toThrow("Might or Finesse (P16)");
    await game.do("breakFree", { actor }, [faces(2, 3), faces(2, 3)]);
    expect(isGrappled()).toBe(true);
    await game.do("breakFree", { actor, attribute: "finesse" }, [faces(2, 3), faces(1, 3)]);
    expect(isGrappled()).toBe(false);
  });

  test("the grapple ends when the grappler lets go", async () => {
    const { game, actor, isGrappled } = await grappled();
    await game.submit(letGo, { actor }, { as: "ann" });
    expect(isGrappled()).toBe(false);
  });

  test("the grapple ends when the grappler leaves", async () => {
    const { game, actor, target, isGrappled } = await grappled();
    await game.beginOnMap({ [actor]: 1, [target]: 0 });
    expect(isGrappled()).toBe(false);
  });

  test("the grapple ends when the grappler is put out, and stays ended when they recover", async () => {
    const { game, actor, target, isGrappled } = await grappled();
    await game.do("attack", { actor: target, targets: [actor] }, [faces(3, 5), [6, 6, 6, 6]]);
    game.edit(actor, { system: { wounds: { value: 0 } } });
    expect(isGrappled()).toBe(false);
  });
});
