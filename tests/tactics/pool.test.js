import { describe, expect, test } from "vitest";
import { poolTactics } from "../../module/games/pool/tactics";
import { nextChoice } from "../../module/games/tactics";
import { faces, modifier, skill, STUNNED, weapon } from "../pool/support";
import { all, GUNMAN, SWORDSMAN, TacticsGame } from "./pool-support";

const MINOR = { rank: "minor" };
const DOWN = { wounds: { value: 4 } };
const kinds = (steps) => steps.map(({ kind }) => kind);

/** A foe in Area `from` of a row of four, and Ann in Area `to`. */
async function apart(tactic, from, to, more) {
  const game = new TacticsGame();
  const [ann, foe] = [game.hero("Ann"), game.foe("Foe", tactic, more)];
  await game.beginOnMap({ [ann]: to, [foe]: from });
  return { game, ann, foe };
}

async function together(tactic, more, { rulings, preferences, heroes = { Ann: {} } } = {}) {
  const game = new TacticsGame(rulings, preferences);
  const uuids = Object.entries(heroes).map(([name, system]) => game.hero(name, system));
  const foe = game.foe("Foe", tactic, more);
  await game.begin([...uuids, foe]);
  return { game, foe, ann: uuids[0], bo: uuids[1] };
}

describe("plain", () => {
  test("attacks the first enemy who is up once, with its first weapon, and never ends a Stun", async () => {
    const items = [weapon("Twig", "unarmed"), ...SWORDSMAN];
    const heroes = { Ann: DOWN, Bo: {}, Cy: { wounds: { value: 3 } } };
    const { game, foe, bo } = await together("plain", { items, stun: STUNNED, drama: 3 }, { heroes });
    const steps = await game.playOut(foe, all(1));
    expect(steps.map(({ args }) => args)).toEqual([{ actor: foe, weapon: "Twig", targets: [bo], actions: 1 }]);
  });

  test("spends its one action on a move when out of reach, and cannot while Stunned", async () => {
    const { game, foe } = await apart("plain", 0, 2);
    expect(game.plan(foe)).toEqual(["move to c"]);
    game.edit(foe, { system: { stun: STUNNED } });
    expect([game.plan(foe), game.why(foe)]).toEqual([[], expect.stringContaining("Stunned")]);
  });
});

describe("survival", () => {
  test.each(["plain", "fair", "smart"])(
    "%s makes the Might roll that Gritty demands, and is due for it",
    async (id) => {
      const { game, foe } = await together(id, DOWN, { rulings: { genre: "gritty" } });
      await game.advance(game.combat, "round", { force: true });
      expect(game.due()).toContain(foe);
      expect((await game.playOut(foe, all(4))).map(({ args }) => args.way)).toEqual(["might"]);
      expect(game.due()).not.toContain(foe);
    },
  );

  test("to keep going, the better attribute is rolled first and Drama is spent only if that fails", async () => {
    const { game, foe } = await together("fair", { ...DOWN, drama: 1, attributes: { will: 4 } });
    expect(game.decide(foe).steps[0].odds.chance()).toBeCloseTo(15 / 16);
    const [roll, drama, next] = await game.playOut(foe, all(1));
    expect([roll.args.way, drama.args.way, next.kind]).toEqual(["will", "drama", "pool.attack"]);
    game.edit(foe, { system: { tactic: "plain", mortal: { going: false }, drama: 1 } });
    expect(game.plan(foe)).toEqual([]);
  });

  test("Epic: Drama is kept for the roll that would kill", async () => {
    const { game, foe } = await together("smart", { stun: STUNNED, drama: 1 }, { rulings: { genre: "epic" } });
    expect(kinds(game.decide(foe).steps)).not.toContain("pool.shakeOff");
    game.edit(foe, { system: { ...DOWN, mortal: { lastChance: true } } });
    expect(game.plan(foe)).toEqual(["spend Drama to stabilize"]);
  });
});

describe("basic skill", () => {
  test("a minor character attacks once and a major one twice, with the exact chance to wound", async () => {
    const { game, foe } = await together("fair", {}, { rulings: { topCountsTwice: false } });
    expect(game.plan(foe)).toEqual(["attack Ann twice"]);
    game.edit(foe, { system: MINOR });
    expect(game.plan(foe)).toEqual(["attack Ann"]);
    // 3 to 6 heads on six coins, and then at least 4 heads on 4 to 7 coins.
    const chance = (20 * (1 / 16) + 15 * (6 / 32) + 6 * (22 / 64) + 64 / 128) / 64;
    expect(game.decide(foe).steps[0].odds.chance()).toBeCloseTo(chance, 12);
  });

  test("K27: it shoots from afar, draws its sword up close, and closes in if it cannot shoot", async () => {
    const items = [...SWORDSMAN, skill("Shooting", 1), weapon("Pistol", "powered", { dice: 4 })];
    const { game, ann, foe } = await apart("fair", 0, 1, { ...MINOR, items });
    expect(game.plan(foe)).toEqual(["attack Ann with Pistol"]);
    game.place(ann, 0);
    expect(game.plan(foe)).toEqual(["attack Ann with Sword"]);

    const other = await apart("fair", 0, 1, MINOR);
    expect(other.game.plan(other.foe)).toEqual(["move to b", "attack Ann"]);
    expect(kinds(await other.game.playOut(other.foe, all(4)))).toEqual(["area.move", "pool.attack"]);
  });

  test("it recovers or breaks free first, keeps its Drama, and leaves the fallen alone", async () => {
    const { game, ann, foe } = await together("fair", { stun: STUNNED, drama: 3 });
    expect(game.plan(foe)[0]).toBe("recover");
    game.edit(foe, { system: { stun: { cause: "none" }, heldBy: ann } });
    expect(game.plan(foe)[0]).toBe("break free");
    game.edit(ann, { system: DOWN });
    expect([game.plan(foe), game.why(foe)]).toEqual([[], "They know of no enemy who is up."]);
  });

  test("a skirmisher steps out of melee to shoot, and fights where it cannot get away", async () => {
    const { game, foe } = await apart("skirmisher", 0, 0, { ...MINOR, items: GUNMAN });
    expect(game.plan(foe)).toEqual(["move to b", "attack Ann with Pistol"]);
    game.reshape("to-b", { shut: true });
    expect(kinds(game.decide(foe).steps)).toEqual(["pool.attack"]);
  });

  test("a guard blocks the way that the enemy would come by, once, and stays", async () => {
    const { game, foe } = await apart("guard", 1, 3);
    expect((await game.playOut(foe)).map(({ args }) => args.link)).toEqual(["to-c"]);
    expect(game.why(foe)).toContain("hold their ground");
  });

  test("K27: with nothing to do, it says why", async () => {
    const { game, foe } = await apart("fair", 0, 2, MINOR);
    game.reshape("to-b", { shut: true });
    expect([game.plan(foe), game.why(foe)]).toEqual([[], expect.stringContaining("no route")]);
    const weak = await together("fair", { attributes: { finesse: 1 }, items: [] });
    expect([weak.game.plan(weak.foe), weak.game.why(weak.foe)]).toEqual([[], expect.stringContaining("too few dice")]);
  });
});

describe("moving", () => {
  test("of two obstacles it takes the one that it is better at, and goes on in the same round", async () => {
    const { game, foe } = await apart("smart", 0, 1, { attributes: { might: 1, finesse: 5 } });
    game.reshape("to-b", { name: "Door", shut: true, opens: { trait: "Might", difficulty: 2 } });
    game.connect("a", "b", { name: "Window", test: { trait: "Finesse", difficulty: 2 } });
    expect(game.plan(foe)).toEqual(["get through the way to b (Window)", expect.stringMatching(/^attack Ann/)]);
    game.edit(foe, { system: { attributes: { might: 5, finesse: 1 } } });
    expect(game.plan(foe).slice(0, 2)).toEqual(["open the way to b (Door)", "move to b"]);
    expect(kinds(await game.playOut(foe, all(4))).slice(0, 2)).toEqual(["area.tackle", "area.move"]);
  });

  test("it forces past a blocker, unless there is a way round", async () => {
    const { game, ann, foe } = await apart("smart", 0, 1);
    await game.do("block", { actor: ann, link: "to-b" });
    expect(game.plan(foe)[0]).toBe("force the way to b");
    game.connect("a", "c");
    expect(game.plan(foe)[0]).toBe("move to b");
  });

  test("smart goes round a hazard that it knows of, and leaves one that strikes as the round ends", async () => {
    const fire = { name: "Fire", damage: 9, save: null, when: "both", secret: false };
    const { game, ann, foe } = await apart("smart", 0, 2);
    game.connect("a", "d", { extraCost: 1 });
    game.reshape("b", { hazards: [{ ...fire, secret: true }] });
    expect(game.plan(foe)[0]).toBe("move to c");
    game.reshape("b", { hazards: [fire] });
    expect(game.plan(foe)[0]).toBe("move to d");

    const gunman = game.foe("Gunman", "smart", { items: GUNMAN });
    game.join(game.combat, gunman);
    game.connect("b", "d");
    game.place(gunman, 1);
    game.place(ann, 2);
    expect([game.plan(gunman)[0], game.why(gunman)]).toEqual(["move to d", "Their Area is dangerous to stay in."]);
  });

  test("hard going makes it save its dice for the move", async () => {
    const { game, foe } = await apart("smart", 0, 1);
    const actions = () => game.decide(foe).steps[0].args.actions;
    expect(actions()).toBeGreaterThan(2);
    game.reshape("b", { cost: { foot: 6, flight: 1, swimming: 1 } });
    expect(actions()).toBe(1);
  });

  test("a slow mover sets out as far as its dice could go, and round what they could never pay for", async () => {
    const { game, foe } = await apart("fair", 0, 3, { attributes: { finesse: 1 }, items: SWORDSMAN.toSpliced(1, 1) });
    // One die gives two successes at most.
    expect(game.plan(foe)).toEqual(["move to c"]);
    game.connect("a", "d", { extraCost: 1 });
    expect(game.plan(foe)[0]).toBe("move to d");
    game.reshape("a-d", { extraCost: 2 });
    expect(game.plan(foe)).toEqual(["move to c"]);
  });

  test("someone in no Area fights hand to hand, since a shot would be refused", async () => {
    const { game, foe } = await apart("smart", 0, 3, { items: GUNMAN });
    game.edit(game.fighter(foe).uuid, { system: { place: { area: "" } } });
    expect((await game.step(foe)).args.weapon).toBe("Sword");
  });

  test("in a clash, nobody moves to the Area of an enemy who is on the way", async () => {
    const { game, ann, foe } = await apart("fair", 0, 1);
    await game.startClash();
    await game.submit({ kind: "area.move" }, { actor: ann, to: "a" });
    expect([game.plan(foe), game.why(foe)]).toEqual([[], expect.stringContaining("on the move")]);
  });
});

describe("smart", () => {
  test("a miss changes nothing in its plan, and it moves on when a target drops", async () => {
    const { game, foe, ann, bo } = await together("smart", {}, { heroes: { Ann: MINOR, Bo: MINOR } });
    expect(game.plan(foe)).toEqual(["make 3 attacks on Ann"]);
    await game.step(foe, all(1));
    expect(game.plan(foe)).toEqual(["attack Ann twice"]);
    expect((await game.playOut(foe, all(6))).map(({ args }) => args.targets)).toEqual([[ann], [bo]]);
  });

  test("it spends Drama on a Stun, and without any it rolls to recover", async () => {
    const { game, foe } = await together("smart", { stun: STUNNED, drama: 1, attributes: { will: 5 } });
    expect(game.plan(foe)).toEqual(["spend Drama to end the Stun", expect.stringMatching(/^attack Ann/)]);
    game.edit(foe, { system: { drama: 0 } });
    expect(game.plan(foe)[0]).toBe("recover");
  });

  test("Stunned after its last action, it is still due to spend Drama, and a fair foe is not", async () => {
    const { game, foe } = await together("smart", { drama: 1 });
    await game.playOut(foe, all(1));
    game.edit(foe, { system: { stun: STUNNED, tactic: "fair" } });
    expect(game.due()).not.toContain(foe);
    game.edit(foe, { system: { tactic: "smart" } });
    expect(game.due()).toContain(foe);
    expect(kinds(await game.playOut(foe))).toEqual(["pool.shakeOff"]);
  });

  test("it finishes off the fallen only where they could get up, and those who are up come first", async () => {
    const plan = async (genre, heroes) => {
      const { game, foe } = await together("smart", {}, { rulings: { genre }, heroes });
      return game.plan(foe).join();
    };
    expect(await plan("cinematic", { Ann: DOWN })).toContain("attack Ann");
    expect(await plan("cinematic", { Ann: DOWN, Bo: {} })).toContain("attack Bo");
    expect(await plan("cinematic", { Ann: { ...DOWN, mortal: { spent: true } } })).toBe("");
    expect(await plan("gritty", { Ann: DOWN })).toBe("");
  });

  test("an area weapon takes in every enemy there and no ally", async () => {
    const items = [...GUNMAN, weapon("Blunderbuss", "powered", { dice: 3, area: true })];
    const { game, foe, ann, bo } = await together("smart", { items }, { heroes: { Ann: {}, Bo: {} } });
    game.join(game.combat, game.foe("Friend", "fair"));
    expect((await game.step(foe)).args).toMatchObject({ weapon: "Blunderbuss", targets: [ann, bo] });
  });

  test("it uses a weaker weapon for its effect, until the target has that", async () => {
    const effect = { name: "Numb", img: "", damage: 0, harm: 0, until: "scene", rounds: 1 };
    const effects = [{ ...effect, modifiers: [modifier("actions", -3)] }];
    const { game, foe } = await together("smart", { items: [...SWORDSMAN, weapon("Sting", "unarmed", { effects })] });
    const hitForNothing = [4, 4, 4, ...all(1)];
    expect((await game.step(foe, hitForNothing)).args.weapon).toBe("Sting");
    expect((await game.step(foe)).args.weapon).toBe("Sword");
  });

  test("it heals an ally who would die in the fight, and not one who would last until its end", async () => {
    const plan = async (genre) => {
      const { game, foe } = await together(
        "smart",
        { items: [...SWORDSMAN, skill("Healing", 3)] },
        { rulings: { genre } },
      );
      game.join(game.combat, game.foe("Friend", "fair", DOWN));
      return game.plan(foe);
    };
    expect(await plan("gritty")).toContain("heal Friend");
    expect(await plan("cinematic")).not.toContain("heal Friend");
  });

  test("it blocks the way while it shoots", async () => {
    const { game, foe } = await apart("smart", 0, 1, { items: GUNMAN });
    expect(kinds(game.decide(foe).steps)).toEqual(["area.block", "pool.attack"]);
  });

  test("it calls a late clash when a hit has put it out, and then strikes back", async () => {
    const { game, ann, foe } = await together("smart");
    game.faces = all(6);
    await game.submit({ kind: "pool.attack" }, { actor: ann, targets: [foe] });
    expect([game.isOut(foe), game.due()]).toEqual([true, [foe]]);
    expect(kinds(await game.playOut(foe, all(1))).slice(0, 2)).toEqual(["pool.lateClash", "pool.attack"]);

    const fair = await together("fair");
    fair.game.faces = all(6);
    await fair.game.submit({ kind: "pool.attack" }, { actor: fair.ann, targets: [fair.foe] });
    expect(kinds(fair.game.decide(fair.foe).steps)).toEqual(["pool.survive"]);
  });

  test("it calls its late clash before its allies act, and then waits for its own place", async () => {
    const game = new TacticsGame();
    const [ann, thug, boss] = [game.hero("Ann"), game.foe("Thug", "fair"), game.foe("Boss", "smart")];
    await game.begin([ann, thug, boss]);
    game.faces = all(6);
    await game.submit({ kind: "pool.attack" }, { actor: ann, targets: [boss] });
    const plan = { fight: game.combat, from: "", actors: [thug, boss], orders: [] };
    const next = () => nextChoice(game.world(), plan, { open: [], finished: new Set() });
    expect(next()).toMatchObject({ actor: boss, kind: "pool.lateClash" });
    await game.step(boss);
    expect(next()).toMatchObject({ actor: thug, kind: "pool.attack" });
  });

  test("after a bare Stun it calls a late clash only if it has no Drama", async () => {
    const { game, ann, foe } = await together("smart", { drama: 1 });
    await game.do("attack", { actor: ann, targets: [foe] }, [faces(3, 6), faces(3, 4)]);
    expect(game.decide(foe).steps[0].kind).toBe("pool.shakeOff");
    game.edit(foe, { system: { drama: 0 } });
    expect(game.decide(foe).steps[0].kind).toBe("pool.lateClash");
  });

  test("it Seizes only in a clash, where the first hit decides it", async () => {
    const deadly = { attributes: { might: 6, finesse: 6, will: 6 }, items: [skill("Fighting", 6), SWORDSMAN[2]] };
    const frail = { rank: "minor", attributes: { might: 1, finesse: 9 }, items: [...GUNMAN.slice(3)] };
    const { game, foe } = await together("smart", deadly, { heroes: { Ann: frail } });
    expect(game.plan(foe)).toEqual(["attack Ann"]);
    await game.startClash();
    expect(kinds(await game.playOut(foe))).toEqual(["pool.seize", "pool.attack"]);
    const fighter = poolTactics.conceal(game.fighter(foe)).system.pool;
    expect(game.roundActions(foe).seized * game.roundActions(foe).held[0].successes).toBeGreaterThan(0);
    expect([fighter.seized, fighter.held[0].successes]).toEqual([0, 0]);

    const even = await together("smart");
    await even.game.startClash();
    expect(kinds(even.game.decide(even.foe).steps)).toEqual(["pool.attack"]);
  });

  test.each([
    ["in a clash", { rulings: { roundsStartAsClash: true } }],
    ["while results wait for Apply", { preferences: { autoApply: false } }],
  ])("%s, a side spreads attacks that would each drop a target, as it planned to", async (_, options) => {
    const frail = { ...MINOR, attributes: { might: 1 }, items: [] };
    const heroes = Object.fromEntries([..."ABCDEFGHIJKL"].map((name) => [name, frail]));
    const { game, foe } = await together("smart", {}, { ...options, heroes });
    const second = game.foe("Second", "smart");
    game.join(game.combat, second);
    const targets = (steps) => steps.flatMap(({ args }) => args.targets);
    const planned = targets(game.decide(foe).steps);
    const played = targets(await game.playOut(foe));
    expect(played).toEqual(planned);
    const everyone = [...played, ...targets(await game.playOut(second))];
    expect([played.length > 2, new Set(everyone).size]).toEqual([true, everyone.length]);
  });

  test("in a clash it holds a move and then attacks on those whom that will reach", async () => {
    const { game, foe } = await apart("smart", 0, 1);
    await game.startClash();
    const [move, ...rest] = kinds(await game.playOut(foe));
    expect([move, new Set(rest)]).toEqual(["area.move", new Set(["pool.attack"])]);
  });
});

describe.each(["plain", "guard", "coward", "smart"])("orders to %s", (tactic) => {
  test("an attack goes to the ordered target, even past a nearer one, until that one is down", async () => {
    const { game, ann, foe } = await apart(tactic, 0, 0);
    const bo = game.hero("Bo");
    game.join(game.combat, bo);
    game.place(bo, 1);
    const order = { action: "attack", target: bo };
    expect(game.plan(foe, order)[0]).toBe("move to b");
    game.place(bo, 0);
    expect(game.decide(foe, order).steps[0].args.targets).toEqual([bo]);
    game.edit(bo, { system: DOWN });
    expect(game.decide(foe, order).steps[0].args.targets).toEqual([ann]);
  });

  test("a move is one action, into a hidden Area too, and with no Area it is towards the enemy", async () => {
    const { game, foe } = await apart(tactic, 1, 3);
    game.reshape("a", { hidden: true });
    expect(game.plan(foe, { action: "move" })).toEqual(["move to d"]);
    const steps = await game.playOut(foe, all(4), { action: "move", area: "a" });
    expect(steps.map(({ args }) => args)).toEqual([{ actor: foe, to: "a", actions: 1 }]);
  });
});

describe("a character's dice are worked out again when only their surroundings change", () => {
  const chanceOf = (game, foe) => game.decide(foe).steps.at(-1).odds.chance();

  test("P6: a complication of the Area that they are put in", async () => {
    const { game, ann, foe } = await apart("fair", 0, 0, MINOR);
    game.reshape("b", { complications: [{ name: "Fog", melee: true, ranged: false, movement: false }] });
    const inTheClear = chanceOf(game, foe);
    for (const each of [ann, foe]) game.place(each, 1);
    expect(chanceOf(game, foe)).toBeLessThan(inTheClear);
  });

  test("P16: whoever holds them falls", async () => {
    const { game, foe, bo } = await together("plain", {}, { heroes: { Ann: {}, Bo: {} } });
    game.edit(foe, { system: { heldBy: bo } });
    const whileHeld = chanceOf(game, foe);
    game.edit(bo, { system: DOWN });
    expect(chanceOf(game, foe)).toBeGreaterThan(whileHeld);
  });
});
