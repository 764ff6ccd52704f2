import * as v from "valibot";
import { describe, expect, it } from "vitest";
import { attack } from "../../module/games/cards/actions/attack";
import { attackArgs } from "../../module/games/cards/attack/args";
import { effectChances } from "../../module/games/cards/attack/effect-odds";
import { previewComplications } from "../../module/games/cards/attack/pricing";
import { attackProfile } from "../../module/games/cards/attack/profile";
import { standardDeck } from "../../module/games/cards/rules/deck";
import { FastHost } from "../../module/sim/fast-host";
import { MemoryWorld } from "../../module/sim/memory-world";
import { seeded } from "../../tools/soak/random.mjs";
import { ability, armor, bow, CardGame, cardsOf, sword, weapon } from "./support";

const deck = (results, out = []) => ({ deck: { cards: cardsOf(results), out } });
const picks = (...all) => ({ complications: all.map((each) => (each.id ? each : { id: each })) });
const mix = (bumps, tests, resists) => ({ bumps, tests, resists, reductions: 0 });

/** What the GM's dialog shows against the last target. With `isGuess`, what a player's does. */
function shown(game, given, isGuess) {
  const world = game.reader();
  const args = v.parse(attackArgs, given);
  const [attacker, targets] = [game.get(args.actor), args.targets.map((each) => game.get(each))];
  const attempt = { attacker, targets, args, byGM: true, profile: attackProfile(world, attacker, args) };
  const complications = previewComplications(world, attempt);
  const found = effectChances(world, { ...attempt, complications }, targets.length - 1, isGuess);
  return found?.effects.map(({ chance }) => chance);
}

/** Plays the attack in a copy of the world, and gives the last target's conditions. */
function played(game, args, random) {
  const world = new MemoryWorld({ rulings: game.memory.rulings, preferences: { showOdds: false } });
  for (const [uuid, entity] of game.entities) world.entities.set(uuid, entity);
  new FastHost(world, random).play({ id: "attack", kind: attack.kind, args, byGM: true, force: false });
  return world.read(args.targets.at(-1)).system.conditions;
}

/** Random numbers between two of these pick the same one of up to three cards, or of up to three characters. */
const CUTS = [0, 1 / 3, 1 / 2, 2 / 3, 1];

/** Plays the attack in every way that chance could take it, and gives each result with its chance. */
function* everyPlay(game, args, numbers = [], chance = 1) {
  let used = 0;
  const conditions = played(game, args, () => numbers[used++] ?? 0);
  if (used <= numbers.length) return yield { conditions, chance };
  for (const [at, to] of CUTS.slice(1).entries()) {
    yield* everyPlay(game, args, [...numbers, (CUTS[at] + to) / 2], chance * (to - CUTS[at]));
  }
}

const has = (conditions, name) => (name === "dropped" ? conditions.dropped.length > 0 : conditions[name]);

describe("C18: the chance that a complication lands", () => {
  it("worked by hand: the defense card is no longer there for the test to resist", () => {
    const game = new CardGame();
    const actor = game.hero("Ann", [], deck([2, -1]));
    const targets = [game.foe("Vex", [], { items: [sword], ...deck([-1, -2, 3]) })];
    // Half of Ann's cards succeed. Her +2 beats two of three bumped parries, and one of the two cards left then fails.
    expect(shown(game, { actor, targets, ...picks("disarm") })[0]).toBeCloseTo((1 / 2) * (2 / 3) * (1 / 2), 12);
  });

  const steady = weapon("Staff", { modifiers: [{ target: "physical", skill: "", value: 1, always: true }] });
  const mixed = [{ combat: -2, physical: 1 }, { combat: 1, physical: -1 }, -2];
  it.each([
    ["a major called shot", {}, {}, picks({ id: "calledShot", grade: 2 }), ["out"]],
    ["a pin on the likelier defense", {}, { standingDefense: "likelier" }, picks("pinning"), ["pinned"]],
    [
      "a disarm on someone whom the harm may put out first",
      { items: [sword] },
      { items: [sword, armor("light")], harm: { physical: { value: 2 } } },
      picks("disarm"),
      ["dropped"],
    ],
    [
      "a pin after a disabling, which lowers the test to resist",
      {},
      {},
      picks("disabling", "pinning"),
      ["disabled", "pinned"],
    ],
    [
      "a pin after a disarm, which takes a weapon's bump away",
      {},
      { items: [steady] },
      picks("disarm", "pinning"),
      ["dropped", "pinned"],
    ],
    [
      "a trip on someone unaware, whose aid goes to the test to resist",
      { conditions: { aided: 1 } },
      { conditions: { unaware: true, aided: 1 } },
      picks({ id: "trip", mix: mix(0, 1, 2) }),
      ["knockedDown"],
    ],
    [
      "a pin with a grab, whose struggle uses a card",
      {},
      deck([-1, -3, 2], ["c1"]),
      { grab: true, ...picks("pinning") },
      ["pinned"],
    ],
    [
      "a throw whose failed test does no harm, and a pin",
      {},
      { harm: { physical: { value: 3 } } },
      picks("grabAndThrow", "pinning"),
      ["knockedDown", "pinned"],
    ],
    [
      "decks that are reshuffled, or run out altogether",
      deck([3, -1, 2], ["c0", "c1"]),
      deck([-1, 1]),
      picks({ id: "trip", mix: mix(0, 1, 2) }),
      ["knockedDown"],
    ],
    [
      "a disabling in the social frame",
      {},
      deck([{ social: -2, mental: 2 }, -1, { social: 3, mental: -1 }]),
      { frame: "social", ...picks({ id: "disabling", grade: 1 }) },
      ["disabled"],
    ],
  ])("is that of every possible play of %s", (_, hero, foe, more, conditions) => {
    const game = new CardGame();
    const actor = game.hero("Ann", [], { ...deck([3, { combat: 2, physical: -1 }, 1]), ...hero });
    const args = { actor, targets: [game.foe("Vex", [], { ...deck(mixed), ...foe })], ...more };
    const plays = [...everyPlay(game, args)];
    const expected = conditions.map((name) =>
      plays.reduce((sum, play) => sum + (has(play.conditions, name) ? play.chance : 0), 0),
    );
    expect(Math.min(...expected)).toBeGreaterThan(0);
    expect(shown(game, args)).toEqual(expected.map((chance) => expect.closeTo(chance, 12)));
  });

  it("is that of every possible play of two shots into one melee", () => {
    const game = new CardGame({ rulings: { cards: { sweepStops: false } } });
    const targets = ["Zog", "Vex"].map((name) => game.foe(name, [], deck([-3])));
    game.hero("Bo", [], { ...deck([4]), conditions: { engaging: targets } });
    const args = { actor: game.hero("Ann", [], { items: [bow], ...deck([3]) }), targets, ...picks("disabling") };
    const plays = [...everyPlay(game, args)].filter(({ conditions }) => conditions.disabled);
    // Half the time the first shot strays to Bo, and the second cannot. Otherwise it strays half the time.
    expect(plays.reduce((sum, { chance }) => sum + chance, 0)).toBeCloseTo(3 / 4, 12);
    expect(shown(game, args)).toEqual([3 / 4]);
  });

  it.each([
    ["a sword", sword, "trip", "knockedDown"],
    ["a bow, whose shots can stray to someone else", bow, "disabling", "disabled"],
  ])("is that of every possible play of a sweep that can stop, with %s", (_, arm, id, condition) => {
    const game = new CardGame();
    const targets = [game.foe("Zog", [], { ...deck([-3, -1]), size: "large" }), game.foe("Vex", [], deck([-4, -3]))];
    game.hero("Bo", [], { ...deck([-4, 4]), conditions: { engaging: targets } });
    const args = { actor: game.hero("Ann", [], { items: [arm], ...deck([1, 3]) }), targets, ...picks(id) };
    const plays = [...everyPlay(game, args)].filter(({ conditions }) => conditions[condition]);
    expect(plays.length).toBeGreaterThan(0);
    expect(shown(game, args)).toEqual([
      expect.closeTo(
        plays.reduce((sum, { chance }) => sum + chance, 0),
        12,
      ),
    ]);
  });

  it("matches seeded plays with standard decks, against the second target of a sweep", () => {
    const game = new CardGame();
    const spent = { deck: { cards: standardDeck(), out: ["s4", "s9", "s21"] }, standingDefense: "likelier" };
    const targets = [game.foe("Zog", [], spent), game.foe("Vex", [], { ...spent, size: "large" })];
    const args = { actor: game.hero("Ann", [], spent), targets, bumps: 2, ...picks("trip") };
    const [random, runs] = [seeded(7), 1500];
    const landed = Array.from({ length: runs }, () => played(game, args, random)).filter((each) => each.knockedDown);
    const [chance] = shown(game, args);
    expect(Math.abs(landed.length / runs - chance)).toBeLessThan(3 * Math.sqrt((chance * (1 - chance)) / runs));
  });

  it("is none for a disarm of someone unarmed, or a condition on a mook whom any harm puts out", () => {
    const game = new CardGame();
    const actor = game.hero("Ann", [3]);
    expect(shown(game, { actor, targets: [game.foe("Vex")], ...picks("disarm") })).toEqual([0]);
    expect(shown(game, { actor, targets: [game.mook("Thug")], ...picks("pinning") })).toEqual([0]);
  });

  it("K10: tells a player nothing of a foe's deck, gear, abilities, harm or defense", () => {
    const game = new CardGame();
    const actor = game.hero("Ann", [3, 2], { items: [sword] });
    const sure = ability("Sure", { modifiers: [{ target: "physical", skill: "", value: 2, always: true }] });
    const foes = [
      game.foe("Ace", [], { ...deck([4]), items: [sword, armor("heavy"), sure] }),
      game.foe("Dud", [], { ...deck([-4]), harm: { physical: { value: 5 } }, standingDefense: "dodge" }),
    ];
    const plain = game.foe("Plain", [], {
      deck: { cards: standardDeck() },
      standingDefense: "likelier",
      items: [sword],
    });
    const against = (foe, isGuess) => shown(game, { actor, targets: [foe], ...picks("disarm", "trip") }, isGuess);
    const usual = against(plain).map((chance) => expect.closeTo(chance, 12));
    expect(foes.map((foe) => against(foe, true))).toEqual([usual, usual]);
  });

  it("is worked out for all the built-in complications at once, and given up for far more tests", () => {
    const game = new CardGame();
    const standard = { deck: { cards: standardDeck() }, items: [sword] };
    const pair = { actor: game.hero("Ann", [], standard), targets: [game.foe("Vex", [], standard)] };
    const majors = ["calledShot", "disabling"].map((id) => ({ id, grade: 2 }));
    const all = picks(...majors, "disarm", "distraction", "grabAndThrow", "knockback", "pinning", "trip");
    expect(shown(game, { ...pair, ...all })).toHaveLength(8);

    const columns = ["combat", "physical", "social", "mental"];
    for (const column of columns) {
      const grades = [{ size: "major", effect: "stated", ...mix(0, 3, 3), fades: false }];
      const system = { description: "", key: "", column, grades, effects: [] };
      game.library.push({ id: column, type: "complication", name: column, img: "", system });
    }
    expect(shown(game, { ...pair, ...picks(...columns) })).toBeUndefined();
  });
});
