import { describe, expect, test, vi } from "vitest";
import { cardTactics } from "../../module/games/cards/tactics";
import { registerTactic, tacticChoices } from "../../module/games/common/tactics/registry";
import { poolTactics } from "../../module/games/pool/tactics";
import { sword } from "../cards/support.js";
import { order, TacticGame } from "./support.js";

/** Two rats act before Pip and Quin, and a third between them. Every pull of theirs fails. */
async function rats(system = {}, options) {
  const game = new TacticGame(options);
  const [pip, quin] = ["Pip", "Quin"].map((name) => game.hero(name, [], { drama: 0 }));
  const [one, two, three] = [1, 2, 3].map((number) => game.mook(`Rat ${number}`, [], system));
  await game.inOrder(one, two, pip, three, quin);
  return { game, pip, quin, one, two, three };
}

async function poolFight(...cast) {
  const game = new TacticGame();
  game.randomly = () => 0;
  const uuids = cast.map(([name, system, options]) => game.character("pool", name, system, options));
  await game.begin(uuids);
  return { game, uuids };
}

const minor = (name) => [name, { rank: "minor" }];
const player = (name) => [name, {}, { owner: name }];

describe("who is played", () => {
  test("in Action Cards, the run stops at a player's turn, and at one that is skipped or finished", async () => {
    const { game, one, two } = await rats();
    expect(game.next(order(one, "skip"))).toBeUndefined();
    expect(game.next({}, [one])).toBeUndefined();
    expect([(await game.step()).actor, (await game.step()).actor, game.next()]).toEqual([one, two, undefined]);
    expect(game.active).toBe("Pip");
  });

  test("a hero is played only when named, or handed to a tactic", async () => {
    const { game, pip } = await rats();
    await game.endTurn();
    await game.endTurn();
    expect(game.next({ actors: [pip] }).actor).toBe(pip);
    game.edit(game.fighter(pip).uuid, { system: { tactic: "plain" } });
    expect(game.next().actor).toBe(pip);
  });

  test("K28: in the dice pool a group acts together, also when its first member is out", async () => {
    const { game, uuids } = await poolFight(minor("Rat 1"), ["Boss"], minor("Rat 2"), minor("Rat 3"), player("Pip"));
    const actors = async () => {
      const played = new Set();
      while (game.next()) played.add(game.get((await game.step()).actor).name);
      return [...played];
    };
    expect(await actors()).toEqual(["Rat 1", "Rat 2", "Rat 3", "Boss"]);
    game.edit(uuids[0], { system: { wounds: { value: 1 } } });
    await game.advance(game.current);
    expect(await actors()).toEqual(["Rat 2", "Rat 3", "Boss"]);
  });

  test("K26: it waits for a player's defense, and goes on when that is answered", async () => {
    const game = new TacticGame();
    const [wolf, cub] = [game.foe("Wolf", [2], { drama: 0 }), game.mook("Cub")];
    await game.inOrder(wolf, cub, game.hero("Pip", [], { standingDefense: "ask" }));
    await game.step();
    expect(game.next()).toBe("wait");
    await game.answer(game.exchanges().at(-1), "dodge", "Pip");
    expect(game.next().actor).toBe(cub);
  });

  test("it waits for the GM's Apply, and for a foe's answer if that foe is skipped", async () => {
    const game = new TacticGame({ preferences: { autoApply: false } });
    const [wolf, pip] = [game.foe("Wolf", [2], { drama: 0, standingDefense: "ask" }), game.hero("Pip", [-1, 2])];
    await game.inOrder(wolf, pip);
    await game.step();
    expect(game.next()).toBe("wait");
    await game.endTurn();
    await game.attack(pip, wolf);
    expect([game.next().kind, game.next(order(wolf, "skip"))]).toEqual(["card.answer", "wait"]);
  });

  test("it ends each turn itself when turns do not end by themselves", async () => {
    const { game } = await rats({}, { preferences: { autoEndTurn: false } });
    const kinds = [];
    while (game.next()) kinds.push((await game.step()).kind);
    expect(kinds).toEqual(["cards.attack", "fight.advance", "cards.attack", "fight.advance"]);
  });

  test("it stops once the fight is won, but with no enemy at all it passes and says why", async () => {
    const { game, pip, quin } = await rats();
    for (const hero of [pip, quin]) game.edit(hero, { system: { withdrawn: "fled" } });
    expect([game.next(), game.preview().lines]).toEqual([undefined, []]);
    const alone = new TacticGame();
    await alone.inOrder(alone.mook("Rat"));
    expect([alone.next().kind, alone.why()]).toEqual(["fight.advance", "Sees no enemy who is up."]);
  });
});

describe("orders", () => {
  test("an order to attack holds while its target is up", async () => {
    const { game, one, pip, quin } = await rats();
    const plan = order(one, "attack", { target: quin });
    expect([game.next().args.targets, game.next(plan).args.targets]).toEqual([[pip], [quin]]);
    game.edit(quin, { system: { conditions: { out: true } } });
    expect(game.next(plan).args.targets).toEqual([pip]);
    expect(game.localize(game.next(plan).reason)).toContain("cannot attack the target that the GM chose");
  });

  test("in the dice pool, one who is told to move and does not keeps their actions", async () => {
    const { game, uuids } = await poolFight(minor("Rat"), player("Pip"));
    expect(game.next(order(uuids[0], "move", { area: "nowhere" }))).toBeUndefined();
  });

  test.each(["fled", "surrendered"])("one who is ordered to have %s leaves the fight", async (how) => {
    const { game, one } = await rats();
    await game.step(order(one, how));
    expect([game.system(one).withdrawn, game.active]).toEqual([how, "Rat2"]);
  });

  test("an order to pass or to move makes no attack", async () => {
    const { game, one } = await rats({ conditions: { knockedDown: true } });
    expect(game.next(order(one, "pass")).kind).toBe("fight.advance");
    const move = order(one, "move");
    expect([(await game.step(move)).kind, game.next(move).kind]).toEqual(["cards.standUp", "fight.advance"]);
  });
});

describe("what a tactic may know", () => {
  test("someone hidden stays so, unless they are named or have an order", async () => {
    const { game, one } = await rats({ hidden: true });
    expect([game.next().kind, game.why()]).toEqual(["fight.advance", "Stays hidden until the GM gives an order."]);
    expect([game.next({ actors: [one] }).kind, game.next(order(one, "tactic")).kind]).toEqual([
      "cards.attack",
      "cards.attack",
    ]);
  });

  test("it sees nobody hidden but itself", async () => {
    const game = new TacticGame();
    const [spy, mate] = ["Spy", "Mate"].map((name) => game.foe(name, [], { hidden: true }));
    const [shade, pip] = [game.hero("Shade", [], { hidden: true }), game.hero("Pip")];
    await game.inOrder(spy, mate, shade, pip);
    const decide = vi.spyOn(cardTactics, "decide");
    expect(game.next({ actors: [spy] }).args.targets).toEqual([pip]);
    const [{ world, fight, allies, enemies }] = decide.mock.lastCall;
    decide.mockRestore();
    const everyone = [[...allies, ...enemies], world.everyone("cards")].map((list) => list.map(({ uuid }) => uuid));
    expect([...everyone, world.fighters(fight).map(({ actor }) => actor)]).toEqual(Array(3).fill([spy, pip]));
    expect([world.read(shade), world.fightOf({ uuid: mate })]).toEqual([undefined, undefined]);
    expect(game.preview().targets).toEqual([pip]);
  });

  test("someone whom a hidden enemy holds does not try to stand up", async () => {
    const { game, one, quin } = await rats({ conditions: { knockedDown: true } });
    game.edit(quin, { hidden: true });
    game.edit(one, { system: { heldBy: quin } });
    expect((await game.step()).kind).toBe("cards.attack");
  });

  test("P8: it does not see a held roll", async () => {
    const { game, uuids } = await poolFight(["Boss"], player("Pip"));
    await game.submit({ kind: "pool.clash" }, { fight: game.current, round: 1, clash: true });
    game.randomly = () => 0.99;
    await game.submit({ kind: "pool.attack" }, { actor: uuids[1], targets: [uuids[0]] });
    const decide = vi.spyOn(poolTactics, "decide");
    game.next();
    const [{ world }] = decide.mock.lastCall;
    decide.mockRestore();
    const successesIn = (reader) => reader.fightOf({ uuid: uuids[1] }).fighter.system.pool.held[0].successes;
    expect([successesIn(game.reader()) > 0, successesIn(world)]).toEqual([true, 0]);
  });
});

describe("morale", () => {
  /** The side has 12 health: 6 of the chief's, and 6 of the mate's. */
  async function afterLosing(harm, system, mateSystem = {}) {
    const game = new TacticGame();
    const chief = game.foe("Chief", [], { harm: { physical: { value: Math.max(0, harm - 6) } }, ...system });
    const mate = game.foe("Mate", [], { harm: { physical: { value: Math.min(6, harm) } }, ...mateSystem });
    await game.inOrder(chief, mate, game.hero("Pip"));
    await game.step();
    return game.system(chief).withdrawn;
  }

  test.each([
    [{ tactic: "coward" }, 3, "fled"],
    [{ tactic: "skirmisher" }, 6, "fled"],
    [{ tactic: "guard" }, 9, "surrendered"],
    [{ tactic: "brute", morale: "half" }, 6, "fled"],
    [{ tactic: "coward", conditions: { pinned: true } }, 3, "surrendered"],
  ])("%j gives up at %i of 12 health lost, and not before", async (system, harm, how) => {
    expect([await afterLosing(harm - 1, system), await afterLosing(harm, system)]).toEqual(["none", how]);
  });

  test("one who has left counts as wholly lost, and a character's own morale comes first", async () => {
    expect(await afterLosing(0, { tactic: "skirmisher" }, { withdrawn: "fled" })).toBe("fled");
    expect(await afterLosing(11, { tactic: "coward", morale: "never" })).toBe("none");
  });
});

describe("the preview", () => {
  test("attacks are spread in even blocks that move on each round, and the fallen are left alone", async () => {
    const game = new TacticGame();
    const heroes = ["Ann", "Bo", "Cy"].map((name) => game.hero(name));
    await game.inOrder(...[1, 2, 3, 4].map((number) => game.mook(`Rat ${number}`)), ...heroes);
    game.edit(heroes[1], { system: { conditions: { out: true } } });
    expect(game.planLines()).toEqual(["Rat 1, Rat 2: attack Ann", "Rat 3, Rat 4: attack Cy"]);
    await game.advance(game.current);
    expect(game.planLines()).toEqual(["Rat 1, Rat 2: attack Cy", "Rat 3, Rat 4: attack Ann"]);
  });

  test("it shows the run up to the next player, with those who are skipped", async () => {
    const { game, one, two, three, pip, quin } = await rats();
    expect(game.planLines()).toEqual(["Rat 1, Rat 2: attack Pip"]);
    const { lines, targets } = game.preview(order(one, "skip"));
    expect(lines.map(({ actors, steps, isAfterSkip }) => [actors, steps.length, isAfterSkip])).toEqual([
      [[one], 0, false],
      [[two], 1, true],
    ]);
    expect(targets).toEqual([pip, quin, one, two, three]);
  });

  test("it shows the foes who begin the next round, unless a held action keeps this one from ending", async () => {
    const game = new TacticGame();
    const [ann, bo] = ["Ann", "Bo"].map((name) => game.hero(name));
    await game.inOrder(game.mook("Wolf"), ann, bo, game.mook("Rat"));
    for (let turn = 0; turn < 3; turn++) await game.endTurn();
    // In the second round, each foe has moved on by one target.
    expect(game.planLines()).toEqual(["Rat: attack Bo", "Wolf: attack Bo"]);
    expect(game.preview().lines.map(({ round }) => round)).toEqual([1, 2]);
    game.edit(game.current, { system: { cards: { turns: { held: [game.fighter(ann).id] } } } });
    expect(game.planLines()).toEqual(["Rat: attack Bo"]);
  });

  test("a line's odds are the mean of its members' own", async () => {
    const game = new TacticGame();
    await game.inOrder(game.mook("Rat 1", [2, 2, 2]), game.mook("Rat 2", [2, 2, 2, 2]), game.hero("Pip"));
    // Each has 12 more cards that fail, and Pip's all do.
    expect(game.preview().lines[0].steps[0].odds.chance).toBeCloseTo((3 / 15 + 4 / 16) / 2);
  });
});

describe("a module's tactic", () => {
  async function playedBy(choose) {
    registerTactic("test.own", { name: "Own", choose });
    return rats({ tactic: "test.own", items: [sword] });
  }

  test("it picks from its options, and what it does to its copy changes nothing", async () => {
    const { game, one, quin, pip } = await playedBy(({ character, enemies, options }) => {
      character.system.conditions.engaging.push("nobody");
      return options.find(({ kind, args }) => kind === "cards.attack" && args.targets?.[0] === enemies[1].uuid);
    });
    expect(game.planLines()).toEqual(["Rat 1: Attack: Quin", "Rat 2: act as Own chooses"]);
    await game.step();
    expect(game.conditions(one).engaging).toEqual([quin]);
    registerTactic("test.own", { name: "Own", choose: ({ suggested }) => suggested });
    expect(game.next().args.targets).toEqual([pip]);
    expect(tacticChoices().filter(({ id }) => id === "test.own")).toEqual([{ id: "test.own", name: "Own", hint: "" }]);
  });

  test.each([
    [() => undefined, "Own chooses to pass."],
    [() => JSON.parse("null").x, /^Own failed with an error: Cannot read/],
    [({ options }) => ({ ...options[0], kind: "scene.end" }), /not one of its options/],
    [({ suggested }) => Object.assign(suggested.args, { bumps: 9 }) && suggested, /not one of its options/],
    [async ({ suggested }) => suggested, /not one of its options/],
  ])("%s passes, and says why", async (choose, reason) => {
    const { game } = await playedBy(choose);
    expect(game.next().kind).toBe("fight.advance");
    expect(game.why()).toMatch(reason);
  });

  test.each(["gone", "constructor"])("the unknown tactic %s plays as the usual one, and says so", async (tactic) => {
    const { game } = await rats({ tactic });
    expect(game.why()).toBe(
      `No tactic is called “${tactic}”, so the usual one plays. They spread their attacks among the enemies.`,
    );
  });

  test.each([
    ["smart", { name: "Mine", choose() {} }, "PNP.Tactic.Bad.OwnId"],
    [" ", { name: "Mine", choose() {} }, "PNP.Bad.Blank"],
    ["mine", null, "PNP.Bad.NotObject"],
    ["mine", { choose() {} }, "PNP.Bad.Missing"],
    ["mine", { name: "Mine", choose: "attack" }, "PNP.Tactic.Bad.NotFunction"],
  ])("registering %j as %j is refused", (id, tactic, key) => {
    expect(() => registerTactic(id, tactic)).toThrow(
      expect.objectContaining({ text: expect.objectContaining({ key }) }),
    );
  });
});
