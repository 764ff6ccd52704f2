import { describe, expect, test } from "vitest";
import { overrule, undo } from "../../module/engine";
import { refillDrama } from "../../module/games/actions";
import { declare, setComplications } from "../../module/games/pool/actions/round";
import { ActionProcessor } from "../../module/referee/action-processor";
import { complication, diceLines, faces, modifier, PoolGame, skill, STUNNED, talent, weapon } from "./support";

describe("P1 traits", () => {
  test("a skill rolls with its usual attribute, which a roll may swap", () => {
    const game = new PoolGame();
    const items = [skill("Lore", 2, { attribute: "cunning" })];
    const actor = game.add("Ann", { attributes: { cunning: 5, will: 1 }, items });
    expect(game.preview("roll", { actor, skill: "lore" }).pool.dice).toBe(7);
    expect(game.preview("roll", { actor, skill: "Lore", attribute: "will" }).pool.dice).toBe(3);
  });

  test("a missing core skill is 0, and any other is refused by name", async () => {
    const game = new PoolGame();
    const actor = game.add("Ann", { attributes: { finesse: 4, cunning: 1 }, items: [] });
    const dice = (name) => game.preview("roll", { actor, skill: name }).pool.dice;
    expect(["Fighting", "Shooting", "Athletics", "Healing"].map(dice)).toEqual([4, 4, 4, 1]);
    await expect(game.do("roll", { actor, skill: "Juggling" })).rejects.toThrow("Ann has no skill called “Juggling”");
    await expect(game.do("roll", { actor, attribute: "luck" })).rejects.toThrow("no attribute called “luck”");
  });

  test("a skill of any name can count as a core skill", () => {
    const game = new PoolGame();
    const actor = game.add("Ann", { items: [skill("Escrime", 5, { countsAs: "fighting" })] });
    expect(game.preview("attack", { actor }).pool.dice).toBe(8);
  });

  test("Drama refills to 3 for major characters and 0 for minor ones", async () => {
    const game = new PoolGame();
    const cast = [game.add("Ann", { drama: 0 }), game.add("Thug", { drama: 0, rank: "minor" })];
    await game.submit(refillDrama, {});
    expect(cast.map((uuid) => game.system(uuid).drama)).toEqual([3, 0]);
  });
});

describe("P2 dice", () => {
  test("worked example: faces 1, 3, 4, 5, 6 are 4 successes", async () => {
    const game = new PoolGame();
    const actor = game.add("Ann", { attributes: { will: 5 } });
    const [line] = diceLines(await game.do("roll", { actor, attribute: "will" }, [1, 3, 4, 5, 6]));
    expect(line.dice.map(({ successes }) => successes)).toEqual([0, 0, 1, 1, 2]);
    expect(line.successes.value).toBe(4);
  });

  test("the world's die and skill-alone ruling are used, and an old card keeps its own", async () => {
    const game = new PoolGame({ sides: 10, target: 8, topCountsTwice: false, addAttribute: false });
    const card = await game.do("roll", { actor: game.add("Ann"), skill: "fighting" }, [7, 8, 10]);
    expect(diceLines(card)[0].successes.value).toBe(2);
    game.rulings = new PoolGame().rulings;
    const again = await game.amend(overrule, card, { key: "difficulty", value: 2 });
    expect(diceLines(again)[0]).toMatchObject({ sides: 10, successes: { value: 2 }, against: { value: 2 } });
  });
});

describe("P3 success", () => {
  test.each([
    [1, 2, ["Failure"]],
    [2, 2, ["Success"]],
    [3, 1, ["Success", "Advantage 2"]],
    [0, 0, ["Failure"]],
  ])("%i successes against difficulty %i", async (successes, difficulty, phrases) => {
    const game = new PoolGame();
    const args = { actor: game.add("Ann"), attribute: "will", difficulty };
    expect(game.phrases(await game.do("roll", args, faces(successes, 3)))).toEqual(phrases);
  });

  test.each([
    [2, 1, "Success"],
    [2, 2, "Failure"],
  ])("opposed, %i against %i is a %s", async (own, other, outcome) => {
    const game = new PoolGame();
    const target = game.add("Bo", { attributes: { will: 5 }, wounds: { value: 1 } });
    const args = { actor: game.add("Ann"), attribute: "cunning", resist: "Will", targets: [target] };
    expect(game.phrases(await game.do("oppose", args, [faces(own, 3), faces(other, 4)]))[0]).toBe(outcome);
  });

  test("unless it says otherwise, an opposed roll is resisted with the same skill and attribute", () => {
    const game = new PoolGame();
    const actor = game.add("Ann", { items: [skill("Taunt", 2, { attribute: "cunning" })] });
    const against = (items) => {
      const targets = [game.add("Bo", { attributes: { cunning: 5 }, items })];
      return game.preview("oppose", { actor, skill: "Taunt", targets }).against;
    };
    expect([against([]), against([skill("taunt", 1)])]).toEqual([5, 6]);
  });

  test.each([
    [{ difficulty: 1.5 }, "Difficulty must be a whole number"],
    [{ difficulty: 101 }, "Difficulty must be from 0 to 100"],
    [{ bonus: "lots" }, "Bonus must be a whole number"],
    [{ bonus: 98 }, "The pool must be from 0 to 100, not 101"],
    [{ actions: 0 }, "Actions must be from 1 to 20"],
  ])("bad input %j is refused, even when forced, and changes nothing", async (bad, message) => {
    const game = new PoolGame();
    const actor = game.add("Ann");
    await game.begin([actor]);
    const before = game.snapshot();
    await expect(game.do("roll", { actor, attribute: "will", ...bad }, [], { force: true })).rejects.toThrow(message);
    expect(game.snapshot()).toEqual(before);
  });
});

describe("P4 empty pool", () => {
  const weak = { attributes: { will: 1 }, wounds: { value: 2 } };

  test("worked example: 1 die, 2 wounds and a +2D bonus roll 1 die", async () => {
    const game = new PoolGame();
    const card = await game.do("roll", { actor: game.add("Ann", weak), attribute: "will", bonus: 2 }, [4]);
    expect(game.phrases(card)).toEqual(["Success"]);
  });

  test("no dice are rolled at 0 or less, unless the world rolls one", async () => {
    const none = new PoolGame();
    expect(none.phrases(await none.do("roll", { actor: none.add("Ann", weak), attribute: "will" }))).toEqual([
      "Failure",
    ]);
    const one = new PoolGame({ emptyPoolRollsOne: true });
    expect(one.phrases(await one.do("roll", { actor: one.add("Ann", weak), attribute: "will" }, [5]))).toEqual([
      "Success",
    ]);
  });

  test("recovering and breaking free always get one die", () => {
    const game = new PoolGame();
    const actor = game.add("Ann", { wounds: { value: 3 }, stun: STUNNED, heldBy: game.add("Bo") });
    expect(["recover", "breakFree"].map((name) => game.preview(name, { actor }).pool.dice)).toEqual([1, 1]);
  });
});

describe("P5 several actions", () => {
  async function fighting() {
    const game = new PoolGame();
    const actor = game.add("Ann", { owner: "ann" });
    await game.begin([actor]);
    const roll = (dice, more, options) =>
      game.do("roll", { actor, skill: "fighting", ...more }, faces(0, dice), { as: "ann", ...options });
    return { game, actor, roll };
  }

  test("worked example with P17 and P19: 3 dice to hit, and still 4 for damage", async () => {
    const game = new PoolGame();
    const items = [skill("Fighting", 4), weapon("Sword", "melee")];
    const actor = game.add("Ann", { items, stun: STUNNED, wounds: { value: 1 } });
    const card = await game.do("attack", { actor, actions: 3, difficulty: 2 }, [faces(2, 3), faces(0, 4)]);
    expect(game.sum(diceLines(card)[0].pool.parts)).toEqual([
      ["Finesse", 3],
      ["Fighting", 4],
      ["3 actions", -2],
      ["Wounds", -1],
      ["Stunned", -1],
    ]);
  });

  test("the first roll fixes the count, every action pays for it, and a new round resets it", async () => {
    const { game, actor, roll } = await fighting();
    await roll(5, { actions: 2 });
    await expect(roll(6, { actions: 3 })).rejects.toThrow("fixed the actions of Ann at 2 for this round (P5)");
    await expect(game.submit(declare, { actor, actions: 3 }, { as: "ann" })).rejects.toThrow("(P5)");
    await roll(5);
    expect(game.roundActions(actor)).toMatchObject({ declared: 2, used: 2 });
    await game.advance(game.combat);
    expect(game.roundActions(actor)).toMatchObject({ declared: 1, used: 0 });
    await roll(6);
  });

  test("an action beyond the count needs the GM's permission", async () => {
    const { game, actor, roll } = await fighting();
    await roll(6);
    const before = game.snapshot();
    await expect(roll(0, {}, { force: true })).rejects.toThrow("needs the GM’s leave (P5)");
    expect(game.snapshot()).toEqual(before);
    await roll(5, {}, { as: "gm", force: true });
    await game.submit(declare, { actor, actions: 3 });
    await roll(4);
    expect(game.roundActions(actor)).toMatchObject({ declared: 3, used: 3 });
  });

  test("a roll that is not an action is not counted, and undoing one that is gives it back", async () => {
    const { game, actor, roll } = await fighting();
    await game.submit(declare, { actor, actions: 3 }, { as: "ann" });
    await roll(6, { free: true });
    await game.amend(undo, await roll(4));
    expect(game.roundActions(actor)).toMatchObject({ declared: 3, used: 0 });
  });

  test("with no GM online a plain roll works, uncounted, and says so", async () => {
    const { game, actor, roll } = await fighting();
    game.processor = new ActionProcessor(game, game.findAction, { withoutGM: true, isReferee: () => true });
    expect(game.phrases(await roll(6))[0]).toMatch("not counted");
    expect(game.roundActions(actor).used).toBe(0);
  });

  test("with no GM online a roll is refused if a dropped GM was about to count the character's last action", async () => {
    const { game, roll } = await fighting();
    const last = game.writes + 1;
    game.processor = new ActionProcessor(game, game.findAction, {
      withoutGM: false,
      isReferee: () => game.writes < last,
    });
    await expect(roll(6, { actions: 1 })).rejects.toThrow();
    game.processor = new ActionProcessor(game, game.findAction, { withoutGM: true, isReferee: () => true });
    await expect(roll(6)).rejects.toThrow(game.localize({ key: "PNP.Refused.NoGM" }));
  });

  test("K15: two clicks on the last action act once", async () => {
    const { game, roll } = await fighting();
    await roll(6, { actions: 1, previewed: 6 });
    await expect(roll(6, { actions: 1, previewed: 6 })).rejects.toThrow("no actions left");
    expect(game.exchanges().filter(({ step }) => !step)).toHaveLength(1);
  });

  test("K11: a pool that has changed since the dialog showed it is not rolled", async () => {
    const { game, actor, roll } = await fighting();
    game.edit(actor, { system: { wounds: { value: 1 } } });
    await expect(roll(5, { previewed: 6 })).rejects.toThrow("changed from 6D to 5D");
    expect(game.roundActions(actor).used).toBe(0);
  });
});

describe("P6 complications", () => {
  test("those of the roll, the character and the fight stack on the actions that they name", async () => {
    const game = new PoolGame();
    const items = [skill("Fighting", 3), skill("Shooting", 3), weapon("Sword", "melee"), weapon("Bow", "muscle")];
    const actor = game.add("Ann", { items, complications: [complication("Cramped", "melee", "ranged")] });
    const fight = await game.begin([actor]);
    await game.submit(setComplications, {
      fight,
      list: [complication("Rain", "ranged"), complication("Mud", "movement")],
    });
    const dice = (name, args) => game.preview(name, { actor, ...args }).pool.dice;
    expect(dice("attack", { weapon: "Sword" })).toBe(5);
    expect(dice("attack", { weapon: "Bow", complications: 2 })).toBe(2);
    expect(dice("roll", { attribute: "finesse", affected: "movement" })).toBe(2);
    expect(dice("roll", { attribute: "finesse" })).toBe(3);
    await expect(game.submit(setComplications, { fight, list: [complication("Fog")] })).rejects.toThrow(
      "“Fog” affects",
    );
  });
});

describe("Talents and equipment", () => {
  test("change a skill or damage always or when ticked, and a weapon's count only on its own attacks", () => {
    const game = new PoolGame();
    const items = [
      skill("Fighting", 3),
      weapon("Sword", "melee", { modifiers: [modifier("skill", 1), modifier("damage", 2)] }),
      weapon("Club", "melee"),
      talent("Duelist", modifier("skill", 2, { skill: "fighting", always: false })),
      { type: "gear", name: "Charm", equipped: false, modifiers: [modifier("skill", 9, { skill: "Fighting" })] },
    ];
    const actor = game.add("Ann", { items });
    const dice = (args) => {
      const { pool, opposition } = game.preview("attack", { actor, ...args });
      return [pool.dice, opposition.damage.parts.reduce((sum, { value }) => sum + value, 0)];
    };
    expect(dice({ weapon: "Sword" })).toEqual([7, 6]);
    expect(dice({ weapon: "Club" })).toEqual([6, 4]);
    expect(dice({ weapon: "Club", ticks: ["Duelist:0"] })).toEqual([8, 4]);
  });
});
