import { toMerged } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { Simulation } from "../../module/sim";

const sword = { name: "Sword", type: "weapon" };

/** A fight that has begun between a player's Ann and the foe Bo. `systems` gives each one's data, by name. */
function duel(type, systems = {}, options = {}) {
  const sim = new Simulation({ rulings: { cards: { order: "count" } }, ...options });
  const add = (name) =>
    sim.world.addCharacter({ name, type, system: systems[name], items: [sword] }, { isPlayer: name === "Ann" });
  const [ann, bo] = ["Ann", "Bo"].map(add);
  const fight = sim.world.addFight([ann, bo]);
  const kindsOf = (subject, how) => new Set(sim.options(subject, how).map(({ kind }) => kind));
  sim.submit(sim.options(fight, { kind: "fight.advance" })[0]);
  return { sim, ann, bo, fight, kindsOf };
}

describe("options", () => {
  test("P18: a Stun adds the recovery roll, and shaking it off for whoever has Drama", () => {
    const stun = { cause: "physical" };
    const { ann, bo, kindsOf } = duel("pool", { Ann: { stun }, Bo: { stun, drama: 0 } });
    const answers = (actor, kinds = kindsOf(actor)) => ["pool.recover", "pool.shakeOff"].filter((it) => kinds.has(it));
    expect([answers(ann), answers(bo)]).toEqual([["pool.recover", "pool.shakeOff"], ["pool.recover"]]);
    expect(answers(ann, duel("pool").kindsOf(ann))).toEqual([]);
  });

  test("C6: only the character whose turn it is may attack or end the turn", () => {
    const { sim, ann, bo, kindsOf } = duel("cards");
    const mayAct = (actor) => ["cards.attack", "fight.advance"].map((kind) => kindsOf(actor).has(kind));
    expect([...mayAct(ann), ...mayAct(bo)]).toEqual([true, true, false, false]);
    sim.submit(sim.options(ann, { kind: "fight.advance" })[0]);
    expect([...mayAct(ann), ...mayAct(bo)]).toEqual([false, false, true, true]);
  });

  test.each([
    ["pool", ["pool.clash"]],
    ["cards", []],
  ])("in %s, a player's are %j for the whole fight, and name no hidden target", (type, kinds) => {
    const { sim, ann, fight } = duel(type);
    const lurker = sim.world.addCharacter({ name: "Lurker", type }, { hidden: true });
    sim.world.join(fight, lurker);
    expect(sim.options(fight, { byGM: false }).map(({ kind }) => kind)).toEqual(kinds);
    expect(JSON.stringify(sim.options(ann, { byGM: false }))).not.toContain(lurker);
    expect(JSON.stringify(sim.options(ann))).toContain(lurker);
  });
});

describe("the result of a fight", () => {
  const out = { conditions: { out: true } };
  const dying = { wounds: { value: 4 } };

  test.each([
    ["cards", {}, undefined],
    ["cards", { Bo: out }, { winner: "heroes" }],
    ["cards", { Ann: out }, { winner: "foes" }],
    ["cards", { Ann: out, Bo: out }, { winner: null }],
    ["pool", { Bo: { rank: "minor", wounds: { value: 1 } } }, { winner: "heroes" }],
    ["pool", { Ann: { stun: { cause: "physical" }, wounds: { value: 3 } } }, undefined],
  ])("in %s with %j is %j", (type, systems, result) => {
    const { sim, ann, bo, fight } = duel(type);
    for (const uuid of [ann, bo]) {
      const character = sim.world.read(uuid);
      sim.world.entities.set(uuid, toMerged(character, { system: systems[character.name] ?? {} }));
    }
    expect(sim.result(fight)).toEqual(result);
  });

  test.each([
    ["gritty", { winner: "foes" }],
    ["cinematic", undefined],
  ])(
    "P20, P21: with a Mortal Wound in a %s game is %j, since only a cinematic hero can keep going",
    (genre, result) => {
      const { sim, fight } = duel("pool", { Ann: dying }, { rulings: { pool: { genre } } });
      expect(sim.result(fight)).toEqual(result);
    },
  );

  test("is undefined before it begins, and with only one side", () => {
    const sim = new Simulation();
    const bo = sim.world.addCharacter({ name: "Bo", type: "cards", system: out });
    const fight = sim.world.addFight([bo, sim.world.addCharacter({ name: "Cy", type: "cards" })]);
    sim.submit(sim.options(fight)[0]);
    expect([sim.world.read(fight).round, sim.result(fight)]).toEqual([1, undefined]);
    const ann = sim.world.addCharacter({ name: "Ann", type: "cards", system: out }, { isPlayer: true });
    expect(sim.result(sim.world.addFight([ann, bo]))).toBeUndefined();
  });
});

test("P1: a new character starts with the Drama of their rank, unless some is given", () => {
  const { world } = new Simulation({ rulings: { pool: { majorDrama: 5 } } });
  const dramaOf = (system) => world.read(world.addCharacter({ name: "Ann", type: "pool", system })).system.drama;
  expect([{}, { rank: "minor" }, { drama: 1 }].map(dramaOf)).toEqual([5, 0, 1]);
});

test("a seed decides the dice", () => {
  const woundsFrom = (seed) =>
    Array.from({ length: 12 }, (_, fight) => {
      const { sim, ann, bo } = duel("pool", {}, { seed: seed + fight });
      sim.submit({ kind: "pool.attack", args: { actor: ann, targets: [bo], bonus: 4 } });
      return sim.world.read(bo).system.wounds.value;
    });
  expect(woundsFrom(1)).toEqual(woundsFrom(1));
  expect(woundsFrom(1)).not.toEqual(woundsFrom(100));
});

test.each([
  ["a bad seed", () => new Simulation({ seed: 1.5 }), /seed must be a whole number/],
  ["a bad ruling", () => new Simulation({ rulings: { pool: { genre: "grim" } } }), /genre.*grim/],
  ["an unknown game", ({ sim }) => sim.world.addCharacter({ name: "Cy", type: "npc" }), /type.*npc/],
  ["a bad field", ({ sim }) => sim.world.addCharacter({ name: "Cy", type: "pool", system: { drama: -1 } }), /Cy.drama/],
  ["joining twice", ({ sim, fight, bo }) => sim.world.join(fight, bo), /^Bo /],
  [
    "the other game",
    ({ sim, fight }) => sim.world.join(fight, sim.world.addCharacter({ name: "Cy", type: "cards" })),
    /^Cy does not play the dice pool/i,
  ],
  ["an unknown action", ({ sim }) => sim.submit({ kind: "pool.fly", args: {} }), /pool\.fly/],
  ["a needless action", ({ sim, bo }) => sim.submit({ kind: "pool.shakeOff", args: { actor: bo } }), /^Bo .*Stunned/],
])("%s is refused in English, with its cause", (_, mistake, message) => {
  const refusal = expect.objectContaining({ name: "Refusal", message: expect.stringMatching(message) });
  expect(() => mistake(duel("pool"))).toThrow(refusal);
});
