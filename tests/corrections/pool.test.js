import { describe, expect, test } from "vitest";
import { answer, apply, overrule, retarget, undo } from "../../module/engine";
import { diceLines, faces, PoolGame, STUNNED, UNHURT } from "../pool/support.js";

// Everyone rolls 6 dice against Defense 3. A hit with no Advantage rolls 4 dice against Toughness 3.
const HIT = faces(3, 6);
const JUST_STUNNED = { stunned: true, wounds: 0 };

function table(...options) {
  const game = new PoolGame(...options);
  const [a, b, foe, other] = ["Ann", "Bo", "Foe", "Other"].map((name) => game.add(name));
  const attack = (actor, target, ...dice) => game.do("attack", { actor, targets: [target], weapon: "Sword" }, dice);
  const correct = (what, card, args, dice = []) => game.rolling(dice, () => game.amend(what, card, args));
  const overruleTo = (card, key, value, dice, more) => correct(overrule, card, { key, value, ...more }, dice);
  return { game, a, b, foe, other, attack, correct, overruleTo };
}

const ids = (...cards) => cards.map(({ intent }) => intent.id);

describe("G1: a card is worked out against the world as it stood", () => {
  test("worked example: Drama that ended a Stun stays spent when the hit is overruled and restored", async () => {
    const { game, a, foe, attack, overruleTo } = table();
    game.edit(foe, { system: { stun: STUNNED } });
    const hit = await attack(a, foe, HIT, faces(4, 4));
    await game.do("shakeOff", { actor: foe });
    await overruleTo(hit, "toughness", 4);
    expect(game.injuries(foe)).toEqual({ stunned: false, wounds: 1 });
    await overruleTo(hit, "toughness", null);
    expect([game.injuries(foe), game.system(foe).drama]).toEqual([{ stunned: false, wounds: 2 }, 2]);
  });

  test("Might that was raised since does not count, even after a miss in between, and stays raised", async () => {
    const { game, a, foe, attack, overruleTo } = table();
    const hit = await attack(a, foe, HIT, faces(4, 4));
    game.edit(foe, { system: { attributes: { might: 5 } } });
    await overruleTo(hit, "damage pool", 5, [1]);
    expect(game.injuries(foe)).toEqual({ stunned: true, wounds: 1 });
    await overruleTo(hit, "action successes", 0);
    expect(game.injuries(foe)).toEqual(UNHURT);
    await overruleTo(hit, "action successes", null);
    expect([game.injuries(foe), game.system(foe).attributes.might]).toEqual([{ stunned: true, wounds: 1 }, 5]);
  });

  test("a weapon and a skill that have been deleted since still count", async () => {
    const { game, a, foe, attack, overruleTo } = table();
    const hit = await attack(a, foe, HIT, faces(4, 4));
    game.entities.set(a, { ...game.get(a), items: [] });
    const card = await overruleTo(hit, "toughness", 2);
    expect([diceLines(card).map(({ dice }) => dice.length), game.injuries(foe).wounds]).toEqual([[6, 4], 2]);
  });

  test("a value that the card never read is taken as it is now, less what later cards did", async () => {
    const { game, a, b, foe, other, attack, correct } = table();
    const hit = await attack(a, foe, HIT, faces(4, 4));
    await attack(b, other, HIT, faces(3, 4));
    game.edit(other, { system: { attributes: { might: 2 } } });
    // It finds him fresh, with Toughness 2: 2 wounds. Bo's 3 then meet his old Toughness while he is Stunned: 1 more.
    await correct(retarget, hit, { targets: [other] });
    expect([game.injuries(foe), game.injuries(other)]).toEqual([UNHURT, { stunned: true, wounds: 3 }]);
  });

  test("an edit by hand is kept, even when a correction comes to the same value on its way", async () => {
    const { game, a, foe, attack, overruleTo } = table();
    const hit = await attack(a, foe, HIT, faces(4, 4));
    game.edit(foe, { system: { wounds: { value: 0 } } });
    await overruleTo(hit, "action successes", 0);
    await overruleTo(hit, "action successes", null);
    expect(game.injuries(foe)).toEqual(JUST_STUNNED);
  });

  test("Drama that is returned comes on top of what the GM has awarded since", async () => {
    const { game, a, foe, attack, correct } = table();
    const hit = await attack(a, foe, HIT, faces(3, 4));
    await game.do("shakeOff", { actor: foe });
    game.edit(foe, { system: { drama: 3 } });
    await correct(undo, hit, { all: true });
    expect(game.system(foe).drama).toBe(4);
  });

  test("an overruled Toughness does not go with the attack to a new target", async () => {
    const { game, a, foe, other, attack, correct, overruleTo } = table();
    const hit = await attack(a, foe, HIT, faces(4, 4));
    await overruleTo(hit, "toughness", 6);
    const card = await correct(retarget, hit, { targets: [other] });
    expect([diceLines(card)[1].against.value, game.injuries(other)]).toEqual([3, { stunned: true, wounds: 1 }]);
  });
});

describe("G1: later cards are worked out again", () => {
  test.each([
    ["undone", ({ correct }, card) => correct(undo, card)],
    ["overruled to a miss", ({ overruleTo }, card) => overruleTo(card, "action successes", 0)],
    ["given a new target", ({ correct, other }, card) => correct(retarget, card, { targets: [other] })],
  ])("worked example: when a Stun is %s, the next blow Stuns and does not wound", async (_, change) => {
    const it = table();
    const { game, a, b, foe, attack } = it;
    const first = await attack(a, foe, HIT, faces(3, 4));
    const second = await attack(b, foe, HIT, faces(3, 4));
    expect(game.injuries(foe)).toEqual({ stunned: true, wounds: 1 });
    await change(it, first);
    expect([game.injuries(foe), game.phrases(second)[0]]).toEqual([JUST_STUNNED, "Stunned"]);
  });

  test("a later roll that gains a die rolls it, and one that loses a die drops its last", async () => {
    const { game, a, foe, attack, overruleTo } = table();
    const stun = await attack(a, foe, HIT, faces(3, 4));
    const reply = await game.do("attack", { actor: foe, targets: [a], weapon: "Sword", previewed: 5 }, faces(2, 5));
    await overruleTo(stun, "action successes", 0, [[4], faces(3, 4)]);
    expect([game.injuries(foe), game.injuries(a)]).toEqual([UNHURT, JUST_STUNNED]);
    await overruleTo(stun, "action successes", null);
    expect([diceLines(game.now(reply)).map(({ dice }) => dice.length), game.injuries(a)]).toEqual([[5], UNHURT]);
  });

  test("Drama spent to keep going comes back when the Mortal Wound goes to another, once the GM agrees", async () => {
    const { game, a, foe, other, attack, correct } = table();
    game.edit(a, { system: { wounds: { value: 3 } } });
    const wound = await attack(foe, a, HIT, faces(4, 4));
    const going = await game.do("survive", { actor: a, way: "drama" });
    const before = game.snapshot();
    await expect(correct(retarget, wound, { targets: [other] })).rejects.toThrow(/could no longer stand: .*Ann/);
    expect(game.snapshot()).toEqual(before);
    await correct(retarget, wound, { targets: [other], also: ids(going) });
    expect([game.system(a).drama, game.fate(a), game.now(going).state]).toEqual([3, "well", "undone"]);
  });

  test("an attack by someone who would have been out is undone, and the action is theirs again", async () => {
    const { game, a, b, attack, overruleTo } = table();
    const thug = game.add("Thug", { rank: "minor" });
    await game.begin([a, b, thug]);
    const blow = await attack(a, thug, HIT, faces(2, 4));
    const reply = await attack(thug, b, HIT, faces(4, 4));
    await overruleTo(blow, "toughness", 1, [], { also: ids(reply) });
    expect([game.isOut(thug), game.injuries(b), game.roundActions(thug).used]).toEqual([true, UNHURT, 0]);
    expect(game.localize(game.now(reply).undoneBecause)).toContain("Thug");
  });

  test("a card whose target has been deleted since is worked out again all the same", async () => {
    const { game, a, foe, other, attack, correct } = table();
    const stun = await attack(foe, a, HIT, faces(3, 4));
    const later = await attack(a, other, faces(2, 5));
    game.entities.delete(other);
    await correct(undo, stun, {}, [[4], faces(3, 4)]);
    expect(game.phrases(later)[0]).toBe("Stunned");
  });

  test("with results held back, the second of two hits follows the first one's Apply, and its undo", async () => {
    const { game, a, b, foe, attack, correct } = table({}, { autoApply: false });
    const [first, second] = [await attack(a, foe, HIT, faces(3, 4)), await attack(b, foe, HIT, faces(3, 4))];
    await game.amend(apply, first);
    expect([game.phrases(second)[0], game.now(second).state, game.injuries(foe)]).toEqual([
      "1 wound",
      "proposed",
      JUST_STUNNED,
    ]);
    await correct(undo, first);
    expect(game.phrases(second)[0]).toBe("Stunned");
  });

  test("the actions of a round go with it", async () => {
    const { game, a, foe, attack, correct } = table();
    await game.begin([a, foe]);
    const round = await game.advance(game.combat);
    const blow = await attack(a, foe, HIT, faces(3, 4));
    await expect(correct(undo, round)).rejects.toThrow("could no longer stand: Ann attacks Foe");
    await correct(undo, round, { all: true });
    expect([game.get(game.combat).round, game.now(blow).state, game.injuries(foe)]).toEqual([1, "undone", UNHURT]);
  });

  test("a later edit of the map keeps its Areas and links when an earlier one is undone", async () => {
    const { game, a, correct } = table();
    const fight = await game.begin([a]);
    await game.do("typeMap", { fight, typed: "Hall - Yard" });
    const mistake = await game.do("addArea", { fight, name: "Attic", linkTo: "a1" });
    await game.do("addArea", { fight, name: "Cellar", linkTo: "a2" });
    await game.do("changeLink", { fight, link: "l3", changes: { shut: true } });
    await correct(undo, mistake);
    const { areas, links } = game.system(fight).map;
    expect(areas.map(({ id, name }) => `${id} ${name}`)).toEqual(["a1 Hall", "a2 Yard", "a4 Cellar"]);
    expect(links.map(({ id, to, shut }) => [id, to, shut])).toEqual([
      ["l1", "a2", false],
      ["l3", "a4", true],
    ]);
  });

  test("the cards of a fight whose encounter is deleted are final", async () => {
    const { game, a, foe, attack, correct, overruleTo } = table();
    await game.begin([a, foe]);
    const hit = await attack(a, foe, HIT, faces(4, 4));
    await game.submit({ kind: "scene.end" }, { fight: game.combat });
    game.entities.delete(game.combat);
    await expect(overruleTo(hit, "toughness", 2)).rejects.toThrow("whose cards are final");
    await expect(correct(undo, hit)).rejects.toThrow("whose cards are final");
    expect(game.injuries(foe)).toEqual({ stunned: false, wounds: 1 });
  });
});

describe("G1 in a clash", () => {
  const struck = (game, card) => diceLines(game.now(card))[0].dice.filter((die) => die.struck).length;
  // Bo's third success is on his last die, so he misses if that is struck off.
  const BARELY = [4, 4, 1, 1, 1, 4];

  async function landed() {
    const it = table({ roundsStartAsClash: true });
    const { game, a, b, attack } = it;
    await game.begin([a, b]);
    const [fast, slow] = [await attack(a, b, faces(4, 6)), await attack(b, a, BARELY)];
    const landing = await game.land("all", faces(3, 5));
    expect([struck(game, slow), game.injuries(a), game.injuries(b)]).toEqual([1, UNHURT, JUST_STUNNED]);
    return { ...it, fast, slow, landing };
  }

  test.each([
    ["successes", "action successes", 0],
    ["difficulty", "difficulty", 5],
  ])("the slower roll gets its die back when the faster blow's %s are overruled to a miss", async (_, key, value) => {
    const { game, a, b, fast, slow, overruleTo } = await landed();
    await overruleTo(fast, key, value, faces(3, 4));
    expect([struck(game, slow), game.injuries(a), game.injuries(b)]).toEqual([0, JUST_STUNNED, UNHURT]);
  });

  test("the order changes when a Seize is overruled to 0 after the landing", async () => {
    const { game, a, b, attack, overruleTo } = table();
    await game.begin([a, b]);
    const seize = await game.do("seize", { actor: a }, faces(2, 2));
    const [seized, slow] = [await attack(a, b, faces(3, 5)), await attack(b, a, [4, 4, 4, 1, 1, 4])];
    await game.land("all", [faces(3, 4), faces(0, 4)]);
    expect([struck(game, seized), struck(game, slow)]).toEqual([0, 1]);
    // Bo now lands first, with an Advantage that adds a damage die.
    await overruleTo(seize, "action successes", 0, [1]);
    expect([struck(game, slow), diceLines(game.now(slow))[0].successes.value]).toEqual([0, 4]);
  });

  test("an undo of Land holds the rolls again, and they land as before", async () => {
    const { game, a, b, fast, slow, landing, correct } = await landed();
    await correct(undo, landing);
    expect([game.now(fast).state, game.now(slow).state, game.injuries(b)]).toEqual(["held", "held", UNHURT]);
    expect([game.roundActions(a).used, game.view(fast, "gm").lines]).toEqual([1, []]);
    await game.land("all");
    expect([struck(game, slow), game.injuries(b)]).toEqual([1, JUST_STUNNED]);
  });

  test("an undo of one landed blow leaves the other landed", async () => {
    const { game, a, fast, slow, correct } = await landed();
    await correct(undo, fast, {}, faces(3, 4));
    expect([game.now(slow).state, game.injuries(a), game.roundActions(a).used]).toEqual(["settled", JUST_STUNNED, 0]);
  });
});

describe("P8: the late clash", () => {
  const offered = (game, card, user = "gm") =>
    game.view(card, user).lines.some(({ kind }) => kind === "pool.lateClash");

  /** The Captain, at 3 wounds, is felled by Ann at speed 3 before he has rolled. */
  async function felled(...options) {
    const it = table(...options);
    const { game, a, b, other, attack } = it;
    const captain = game.add("Captain", { owner: "cy", wounds: { value: 3 }, attributes: { finesse: 6 } });
    await game.begin([a, b, captain, other]);
    const blow = await attack(a, captain, HIT, faces(4, 4));
    const call = (as = "cy") => game.do("callLateClash", { actor: captain, round: 1 }, [], { as });
    return { ...it, captain, blow, call };
  }

  test("is offered on the card to the one who was hit, even if put out, and takes the blow back", async () => {
    const { game, captain, blow, call } = await felled();
    expect([game.isOut(captain), offered(game, blow, "cy"), offered(game, blow, "ann")]).toEqual([true, true, false]);
    await expect(call("ann")).rejects.toThrow("You do not own Captain");
    await call();
    expect([game.now(blow).state, game.injuries(captain)]).toEqual(["held", { stunned: false, wounds: 3 }]);
    await expect(call()).rejects.toThrow("already called");
  });

  test("a faster action of the caller's hinders the blow, and all lands once they have rolled", async () => {
    const { game, a, captain, blow, call, attack } = await felled();
    await call();
    // His 5 damage successes give Ann a Stun and 2 wounds, which strike off her 3 failed dice. She still hits.
    await attack(captain, a, faces(4, 6), faces(5, 5));
    expect(diceLines(game.now(blow))[0].dice.filter(({ struck }) => struck)).toHaveLength(3);
    expect([game.injuries(a), game.isOut(captain)]).toEqual([{ stunned: true, wounds: 2 }, true]);
  });

  test("a slower action of the caller's is lost to the blow", async () => {
    const { game, a, captain, call, attack } = await felled();
    await call();
    const reply = await attack(captain, a, faces(2, 6));
    expect([game.isOut(captain), game.injuries(a), game.phrases(reply)]).toEqual([
      true,
      UNHURT,
      expect.arrayContaining(["Too late"]),
    ]);
  });

  test("holds every blow on the caller, earlier and later, and leaves the round free for the others", async () => {
    const { game, a, b, other, captain, blow, call, attack } = await felled();
    const going = await game.do("survive", { actor: captain, way: "drama" });
    const second = await attack(b, captain, faces(0, 6));
    await call();
    expect([game.now(going).state, game.system(captain).drama, game.now(blow).undid]).toEqual([
      "undone",
      3,
      ids(going),
    ]);
    const free = await attack(other, a, HIT, faces(4, 4));
    expect([blow, second, free].map((card) => game.now(card).state)).toEqual(["held", "held", "settled"]);
    // Ann's wound came after her blow, and outside the clash, so it strikes off no die.
    await game.do("pass", { actor: captain });
    expect([diceLines(game.now(blow))[0].dice.some(({ struck }) => struck), game.isOut(captain)]).toEqual([
      false,
      true,
    ]);
  });

  test("the caller may Seize, which calls no clash for the others", async () => {
    const { game, a, b, other, captain, blow, call, attack } = await felled();
    await call();
    await game.do("seize", { actor: captain, bonus: 3 }, faces(2, 2));
    expect((await attack(b, other, faces(0, 6))).state).toBe("settled");
    const reply = await attack(captain, a, faces(2, 5));
    expect([game.phrases(reply), game.now(blow).state]).toEqual([expect.arrayContaining(["Miss"]), "settled"]);
  });

  test.each([
    ["the caller passes", ({ game, captain }) => game.do("pass", { actor: captain }), 1],
    ["the round ends", ({ game }) => game.advance(game.combat), 2],
    ["the scene ends", ({ game }) => game.submit({ kind: "scene.end" }, { fight: game.combat }), 1],
    ["the GM lands them", ({ game }) => game.land("all", [], { force: true }), 1],
  ])("the blows land as rolled when %s", async (_, end, round) => {
    const it = await felled();
    await it.call();
    await end(it);
    const { game, blow, captain } = it;
    expect([game.now(blow).state, game.injuries(captain).wounds, game.get(game.combat).round]).toEqual([
      "settled",
      4,
      round,
    ]);
  });

  test("the GM can take the call back on the card", async () => {
    const { game, a, captain, blow, call, attack, correct } = await felled();
    await call();
    const reply = await attack(captain, a, faces(4, 6), faces(5, 5));
    await correct(answer, blow, { key: `late clash ${captain}`, value: "no", also: ids(reply) });
    expect([game.injuries(a), game.isOut(captain), game.now(reply).state]).toEqual([UNHURT, true, "undone"]);
  });

  test("two callers who strike at each other land together", async () => {
    const { game, b, other, captain, blow, call, attack } = await felled();
    const onBo = await attack(other, b, HIT, faces(0, 4));
    await call();
    await game.do("callLateClash", { actor: b });
    const reply = await attack(captain, b, faces(0, 6));
    expect([blow, onBo, reply].map((card) => game.now(card).state)).toEqual(["held", "held", "held"]);
    await game.do("pass", { actor: b });
    expect([blow, onBo, reply].map((card) => game.now(card).state)).toEqual(["settled", "settled", "settled"]);
  });

  test.each(["undone after", "deleted before"])("the call stands if the first blow is %s it", async (how) => {
    const { game, a, b, foe, attack, correct } = table();
    await game.begin([a, b, foe]);
    const [miss, hit] = [await attack(a, foe, faces(0, 6)), await attack(b, foe, HIT, faces(3, 4))];
    if (how === "deleted before") await game.discard(miss);
    await game.do("callLateClash", { actor: foe });
    if (how === "undone after") await correct(undo, miss);
    expect([game.now(hit).state, game.injuries(foe)]).toEqual(["held", UNHURT]);
  });

  test("a blow whose attacker has been deleted stays as it landed", async () => {
    const { game, a, b, captain, blow, call, attack } = await felled();
    const second = await attack(b, captain, faces(0, 6));
    game.entities.delete(a);
    await call();
    expect([game.now(blow).state, game.now(second).state, game.isOut(captain)]).toEqual(["settled", "held", true]);
  });

  test("is refused if the wounds have been edited by hand, since the blow would count twice", async () => {
    const { game, captain, call } = await felled();
    game.edit(captain, { system: { wounds: { value: 2 } } });
    await expect(call()).rejects.toThrow("cannot be taken back");
  });

  test("with results held back, the round does not end before they are applied in order", async () => {
    const { game, a, captain, blow, call, attack } = await felled({}, { autoApply: false });
    await call();
    const reply = await attack(captain, a, faces(4, 6), faces(5, 5));
    await expect(game.advance(game.combat)).rejects.toThrow("has yet to land");
    await game.amend(apply, reply);
    await game.advance(game.combat);
    expect([
      diceLines(game.now(blow))[0].dice.filter(({ struck }) => struck).length,
      game.get(game.combat).round,
    ]).toEqual([3, 2]);
  });

  test("is not for a minor character, a miss, one who has rolled, a clash or a past round", async () => {
    const { game, a, b, foe, other, attack } = table();
    const thug = game.add("Thug", { rank: "minor" });
    await game.begin([a, b, foe, other, thug]);
    const cards = [
      await attack(a, thug, HIT, faces(0, 4)),
      await attack(b, foe, faces(0, 6)),
      await attack(thug, a, HIT, faces(0, 4)),
    ];
    expect(cards.map((card) => offered(game, card))).toEqual([false, false, false]);
    for (const actor of [thug, foe, a]) await expect(game.do("callLateClash", { actor })).rejects.toThrow("hit before");
    await attack(foe, other, HIT, faces(0, 4));
    await game.do("callClash", { fight: game.combat, round: 1, clash: true });
    await expect(game.do("callLateClash", { actor: other })).rejects.toThrow("clash");
    await game.advance(game.combat);
    await attack(foe, other, HIT, faces(0, 4));
    await expect(game.do("callLateClash", { actor: other, round: 1 })).rejects.toThrow("moved on");
  });
});
