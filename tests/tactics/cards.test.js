import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { standardDeck } from "../../module/games/cards/rules/deck";
import { chancesOf, marginChances } from "../../module/games/cards/tactics/chances";
import { ability, bow, cardsOf, style, sword, weapon } from "../cards/support.js";
import { order, TacticGame } from "./support.js";

const standard = { deck: { cards: standardDeck() } };
const hurt = (value) => ({ harm: { physical: { value } } });
const [knife, axe] = [weapon("Knife", { weight: "light" }), weapon("Axe", { weight: "heavy" })];

/** A foe who acts first, against heroes with swords. Everyone has a standard deck unless they are given another. */
async function facing(system, heroes = [{}], options) {
  const game = new TacticGame(options);
  const foe = game.foe("Foe", [], { ...standard, items: [sword], ...system });
  const enemies = heroes.map((each, at) => game.hero(`Hero${at + 1}`, [], { ...standard, items: [sword], ...each }));
  await game.inOrder(foe, ...enemies);
  return { game, foe, enemies };
}

const lineOf = async (...given) => (await facing(...given)).game.planLines()[0];

test("the tables of margins agree with counting every pair of cards", () => {
  const ladder = [-4, -3, -2, -1, 1, 2, 3, 4];
  const pull = fc.record({
    results: fc.array(fc.constantFrom(...ladder), { minLength: 1, maxLength: 6 }),
    bumps: fc.integer({ min: -9, max: 9 }),
  });
  const places = ({ results, bumps }) =>
    results.map((each) => ladder.indexOf(each)).map((at) => (at % 7 ? Math.min(6, Math.max(1, at + bumps)) : at));
  const chances = ({ results, bumps }) => chancesOf({ pile: cardsOf(results), column: "combat", bumps });
  const property = fc.property(pull, pull, (attack, defense) => {
    const margins = places(attack).flatMap((at) => places(defense).map((other) => at - Math.max(3, other)));
    const found = marginChances(chances(attack), [chances(defense)]);
    for (const margin of [1, 2, 3, 4])
      expect(found[margin]).toBeCloseTo(margins.filter((each) => each === margin).length / margins.length, 9);
  });
  fc.assert(property, { seed: 1 });
});

describe("the temperaments", () => {
  test.each([
    ["plain", "Hero1 with Knife"],
    ["brute", "Hero2 with Axe"],
    ["coward", "Hero3 with Axe"],
  ])("%s attacks %s", async (tactic, attack) => {
    expect(await lineOf({ tactic, items: [knife, axe] }, [hurt(1), {}, hurt(2)])).toBe(`Foe: attack ${attack}`);
  });

  test("C21: only a weapon of the fight's frame is used", async () => {
    const { game } = await facing({ items: [axe, weapon("Wit", { weight: "light", frame: "social" })] });
    game.edit(game.current, { system: { cards: { frame: "social" } } });
    expect(game.planLines()).toEqual(["Foe: attack Hero1 with Wit"]);
  });

  test("a skirmisher shoots, and a guard turns on whoever has come to it", async () => {
    expect(await lineOf({ tactic: "skirmisher", items: [axe, bow] })).toBe("Foe: attack Hero1 with Bow");
    const heroes = [{}, { conditions: { engaging: ["Actor.Foe"] } }];
    expect(await lineOf({ tactic: "guard" }, heroes)).toBe("Foe: attack Hero2 with Sword");
  });

  test.each([
    [[bow, knife], "Hero1 with Knife"],
    [[bow], "Hero2 with Bow"],
    [[bow, knife, ability("Precise", { precise: true })], "Hero1 with Bow"],
  ])("C14: with a friend in the melee, %j attacks %s", async (items, attack) => {
    const { game, enemies } = await facing({ items }, [{}, {}]);
    game.join(game.current, game.mook("Dog", [], { conditions: { engaging: [enemies[0]] } }));
    expect(game.planLines()[0]).toBe(`Foe: attack ${attack}`);
  });

  test.each([
    [{ conditions: { knockedDown: true } }, "stand up, attack Hero1 with Sword"],
    [{ conditions: { pinned: true, knockedDown: true } }, "pull loose"],
    [{ heldBy: "Actor.Hero1" }, "break free"],
    [{ conditions: { dropped: ["Sword"] } }, "pick up Sword"],
    [{ conditions: { dropped: ["Knife"] }, items: [knife, sword] }, "attack Hero1 with Sword"],
    [{ tactic: "plain", conditions: { knockedDown: true, dropped: ["Sword"] } }, "attack Hero1"],
    [{ deck: { cards: [] } }, "pass"],
  ])("%j means to %s, and the referee accepts it", async (system, steps) => {
    const { game } = await facing(system);
    expect(game.planLines()).toEqual([`Foe: ${steps}`]);
    await game.step();
  });

  test("C22: each of several turns is played", async () => {
    const { game, foe } = await facing({ turns: 2, drama: 0, deck: { cards: cardsOf([-1, -1]) } });
    await game.step();
    await game.endTurn();
    expect([(await game.step()).actor, game.round]).toEqual([foe, 2]);
  });

  test.each(["plain", "fair", "smart"])("C12: %s answers with the defense that its cards favor", async (tactic) => {
    for (const [defense, card] of Object.entries({ parry: { combat: 3 }, dodge: { physical: 3 } })) {
      const deck = { cards: cardsOf([card, card]) };
      const { game, foe, enemies } = await facing({ tactic, standingDefense: "ask", deck }, [
        { deck: { cards: cardsOf([2]) } },
      ]);
      await game.endTurn();
      await game.attack(enemies[0], foe);
      expect((await game.step()).args.value).toBe(defense);
    }
  });

  test("C10: someone who covers interrupts an enemy, and waits while that enemy is asked to defend", async () => {
    const { game, foe, enemies } = await facing({ drama: 0 }, [{ standingDefense: "ask" }]);
    await game.does(foe, { kind: "cards.cover" }, { subject: enemies[0] });
    await game.attack(enemies[0], foe);
    expect([(await game.step()).args.value, game.next()]).toEqual(["attack", "wait"]);
  });
});

describe("smart", () => {
  const smart = { tactic: "smart" };
  const inRound = (game, round) => game.edit(game.current, { round });

  test("it finishes the enemy who is nearly out", async () => {
    const { game, enemies } = await facing(smart, [{}, hurt(5), {}], { rulings: { barred: ["sweep"] } });
    expect(game.next().args.targets).toEqual([enemies[1]]);
  });

  test("it sweeps mooks, catches them all with an area weapon, and obeys an order to attack one", async () => {
    const mooks = Array(4).fill({ rank: "mook", deck: { cards: cardsOf([-3, -3, -2]) } });
    const { game, foe, enemies } = await facing(smart, mooks);
    expect(game.next().args.targets).toEqual(enemies);
    expect(game.next(order(foe, "attack", { target: enemies[2] })).args.targets).toEqual([enemies[2]]);
    const bomb = weapon("Bomb", { kind: "thrown", area: true });
    expect(await lineOf({ ...smart, items: [axe, bomb] }, [{}, {}])).toBe("Foe: attack Hero1, Hero2 with Bomb");
  });

  test("C20: it sweeps with no ranged weapon, and not where the first defender would stop it", async () => {
    const mooks = Array(4).fill({ rank: "mook" });
    expect(await lineOf({ ...smart, items: [bow] }, mooks)).not.toMatch(/,.* with Bow/);
    // A +1 beats a −1, but not once it is bumped.
    const sure = { ...smart, deck: { cards: cardsOf([1]) } };
    const { game } = await facing(
      sure,
      [[-1], [-1, -4, -4, -4, 4]].map((each) => ({ deck: { cards: cardsOf(each) } })),
    );
    expect(game.next().args.targets).toHaveLength(1);
  });

  test("C20: it trips an enemy for allies who act first, and not for those who act too late", async () => {
    const picks = async (areFirst) => {
      const game = new TacticGame({ rulings: { barred: ["disabling", "distraction", "grabAndThrow", "pinning"] } });
      const foe = game.foe("Foe", [], { ...standard, ...smart, items: [knife] });
      const allies = [1, 2, 3].map((at) => game.foe(`Ally${at}`, [], { ...standard, items: [axe] }));
      const hero = game.hero("Hero", [], { ...standard, items: [sword] });
      await game.inOrder(foe, ...(areFirst ? [...allies, hero] : [hero, ...allies]));
      return game.next().args.complications ?? [];
    };
    expect([await picks(true), await picks(false)]).toEqual([[{ id: "trip", grade: 0 }], []]);
  });

  test("C20: it tries to knock out a tough enemy once that costs no bumps, unless it is barred", async () => {
    const picks = async (round, rulings) => {
      const { game } = await facing(smart, [{ harmLimit: 20 }], { rulings });
      inRound(game, round);
      return (await game.step()).args.complications ?? [];
    };
    const knockout = { id: "subdual", grade: 1 };
    expect(await picks(4)).toContainEqual(knockout);
    expect([...(await picks(1)), ...(await picks(4, { barred: ["subdual"] }))]).not.toContainEqual(knockout);
  });

  test("C19: it takes a complication that its style makes free", async () => {
    const { game } = await facing({ ...smart, items: [sword, style({ name: "Bind", fits: ["disarm"] })] });
    expect((await game.step()).args).toMatchObject({
      complications: [{ id: "disarm", grade: 0 }],
      offsets: [{ complication: "disarm", kind: "bumps", by: "style", element: "Style:0" }],
    });
  });

  test("C19: a hero who cannot get up uses the allowance against a mook", async () => {
    const { game, foe, enemies } = await facing({ rank: "mook" }, [{ conditions: { knockedDown: true } }]);
    await game.endTurn();
    game.edit(game.current, { system: { cards: { turns: { moved: true } } } });
    const { args } = await game.step({ actors: enemies });
    expect(args).toMatchObject({ targets: [foe], offsets: [{ complication: "prone", by: "mook" }] });
  });

  test("G2: it prefers the weapon that leaves an effect, until the target has it", async () => {
    const effects = [{ name: "Numb", modifiers: [{ target: "actions", value: -2 }] }];
    const { game, foe } = await facing(
      { ...smart, drama: 0, items: [sword, weapon("Fang", { weight: "light", effects })] },
      [{ harmLimit: 20, deck: { cards: cardsOf([1, 1, 2, 2]) } }],
    );
    expect((await game.step()).args.weapon).toBe("Fang");
    await game.endTurn();
    expect(game.next({ actors: [foe] }).args.weapon).toBe("Sword");
  });

  test("it breaks free or picks up its weapon, unless the enemy is nearly out", async () => {
    const held = { ...smart, heldBy: "Actor.Hero1" };
    expect(await lineOf({ ...held, deck: { cards: cardsOf([{ physical: 3 }]) } })).toBe("Foe: break free");
    expect(await lineOf(held, [hurt(5)])).toMatch(/attack/);
    const disarmed = { ...smart, items: [axe], conditions: { dropped: ["Axe"] } };
    expect(await lineOf(disarmed)).toBe("Foe: pick up Axe");
    expect(await lineOf({ ...disarmed, deck: { cards: cardsOf([3]) } }, [hurt(5)])).toMatch(/attack/);
  });
});

describe("C5: repulls", () => {
  /** A hero hits the foe with +2 against −1, for 4 harm. */
  async function afterHit(system, left) {
    const deck = { cards: cardsOf([-1, ...left]) };
    const { game, foe, enemies } = await facing({ deck, ...system }, [{ deck: { cards: cardsOf([2]) } }, {}]);
    await game.endTurn();
    await game.attack(enemies[0], foe);
    if (game.next()) await game.step();
    return [game.harm(foe), game.system(foe).drama];
  }

  test.each([
    ["smart", 0, [3], [0, 2]],
    ["smart", 0, [-2], [4, 3]],
    ["fair", 0, [3], [4, 3]],
    ["fair", 2, [3], [2, 2]],
    ["fair", 2, [1], [5, 2]],
    ["fair", 3, [1], [7, 3]],
    ["plain", 2, [3], [6, 3]],
  ])("%s with %i harm and %j left ends with harm and Drama %j", async (tactic, harm, left, ending) => {
    expect(await afterHit({ tactic, ...hurt(harm) }, left)).toEqual(ending);
  });

  test.each([
    [{ tactic: "smart" }, 3, "card.repull"],
    [{ tactic: "smart" }, -2, undefined],
    [{ tactic: "smart", drama: 0 }, 3, undefined],
    [{ tactic: "fair" }, 3, undefined],
  ])("after a miss, %j with %i left chooses %s", async (system, left, kind) => {
    const { game } = await facing({ deck: { cards: cardsOf([-1, left]) }, ...system });
    await game.step();
    expect(game.next()?.kind).toBe(kind);
  });
});

test("smart turns from a target whom an Active Effect has made harder to hit", async () => {
  const { game, enemies } = await facing({ tactic: "smart" }, [{}, {}]);
  const firstTarget = () => game.next().args.targets[0];
  expect(firstTarget()).toBe(enemies[0]);
  const modifiers = [{ target: "parry", skill: "", value: 1 }];
  game.entities.set(enemies[0], { ...game.get(enemies[0]), activeEffects: [{ name: "Ward", modifiers }] });
  expect(firstTarget()).toBe(enemies[1]);
});
