import { describe, expect, test } from "vitest";
import { answer, apply, undo } from "../../module/engine";
import { callClash, clashOrder } from "../../module/games/pool/actions/clash";
import { pass } from "../../module/games/pool/actions/round";
import { landingOrder, withSpeeds } from "../../module/games/pool/rules/clash";
import { diceLines, faces, PoolGame, skill, UNHURT, weapon } from "./support";

async function clash({ ann, bo, roundsStartAsClash = true, places } = {}) {
  const game = new PoolGame({ roundsStartAsClash });
  const [a, b] = [game.add("Ann", { owner: "ann", ...ann }), game.add("Bo", bo)];
  await (places ? game.beginOnMap({ [a]: places[0], [b]: places[1] }) : game.begin([a, b]));
  const attack = (actor, dice, more) => game.do("attack", { actor, targets: [actor === a ? b : a], ...more }, dice);
  const order = () =>
    clashOrder(game.reader(), game.get(game.combat)).map(({ fighter, speed }) => `${fighter.id} ${speed}`);
  return { game, a, b, attack, order };
}

describe("P8 order", () => {
  test("a round starts free, anyone may call a clash for what is still to come, and the next is free again", async () => {
    const { game, a, b, attack } = await clash({ roundsStartAsClash: false });
    expect((await attack(a, faces(0, 6))).state).toBe("settled");
    const call = (on, as) => game.submit(callClash, { fight: game.combat, round: 1, clash: on }, { as });
    await call(true, "ann");
    await expect(call(false, "ann")).rejects.toThrow("Only a GM");
    expect((await attack(b, faces(0, 6))).state).toBe("held");
    await game.land("all");
    await game.advance(game.combat);
    expect((await attack(b, faces(0, 6))).state).toBe("settled");
  });

  test("rolls are hidden until all are in, then land fastest first, step by step", async () => {
    const { game, a, b, attack, order } = await clash();
    const slow = await attack(a, faces(1, 6));
    expect(game.view(slow, "ann").lines).toEqual([]);
    await expect(game.land("next")).rejects.toThrow("Still to roll: Bo");
    const fast = await attack(b, faces(2, 6));
    expect(order()).toEqual(["Bo 2", "Ann 1"]);
    await game.land("next", [], { first: fast.intent.id });
    expect([game.now(fast).state, game.now(slow).state]).toEqual(["settled", "held"]);
    await expect(game.land("next", [], { first: fast.intent.id })).rejects.toThrow("no longer waiting");
    await expect(game.advance(game.combat)).rejects.toThrow("still held");
  });

  test("one who passes is not waited for", async () => {
    const { game, a, b, attack } = await clash();
    const card = await attack(b, faces(0, 6));
    await game.submit(pass, { actor: a }, { as: "ann" });
    await game.land("all");
    expect(game.now(card).state).toBe("settled");
  });

  test("a character's own actions keep their order, so none is faster than the one before", async () => {
    const { a, b, attack, order } = await clash();
    await attack(a, faces(1, 5), { actions: 2 });
    await attack(a, faces(5, 5));
    await attack(b, faces(2, 6));
    expect(order()).toEqual(["Bo 2", "Ann 1", "Ann 1"]);
  });

  test("equal speeds land together, so two characters can put each other out", async () => {
    const { game, a, b, attack } = await clash({ ann: { rank: "minor" }, bo: { rank: "minor" } });
    for (const actor of [a, b]) await attack(actor, faces(3, 6));
    await game.land("next", [faces(4, 4), faces(4, 4)]);
    expect([game.isOut(a), game.isOut(b)]).toEqual([true, true]);
  });

  test("among equal speeds nobody moves out of reach first", () => {
    const act = (name, moves) => ({ name, successes: 2, moves });
    const runner = withSpeeds([act("run", true), act("shoot", false)], 0);
    const order = landingOrder([runner, withSpeeds([act("strike", false)], 0)]);
    expect(order.map(({ name }) => name)).toEqual(["strike", "run", "shoot"]);
  });

  test("a held card that is undone or deleted leaves the order", async () => {
    const { game, a, b, attack, order } = await clash();
    await game.amend(undo, await attack(a, faces(1, 6)));
    expect(game.roundActions(a).used).toBe(0);
    await game.discard(await attack(b, faces(2, 6)));
    expect(order()).toEqual([]);
  });

  test("K19: an action whose target is deleted still lands", async () => {
    const { game, a, b, attack } = await clash();
    const card = await attack(a, faces(6, 6));
    game.entities.delete(b);
    await game.land("all");
    expect(game.phrases(card)).toContain("The target no longer exists.");
  });

  test("if the GM ends the round anyway, held actions are lost", async () => {
    const { game, a, b, attack } = await clash();
    const card = await attack(a, faces(6, 6));
    await game.advance(game.combat, "round", { force: true });
    expect([game.phrases(card), game.injuries(b)]).toEqual([["Too late", "The round ended before it landed."], UNHURT]);
  });
});

describe("P9 Seizing the Initiative", () => {
  const ann = { attributes: { finesse: 4, will: 3 } };

  test("worked example: Seize rolls 2 and the attack 6; 1 and 3 successes are speed 4, and 3 against Defense", async () => {
    const { game, a, b, attack, order } = await clash({ ann, roundsStartAsClash: false });
    await game.do("seize", { actor: a }, faces(1, 2));
    const card = await attack(a, faces(3, 6));
    await attack(b, faces(3, 6));
    expect(order()).toEqual(["Ann 4", "Bo 3"]);
    await game.land("next", faces(0, 4));
    expect(diceLines(game.now(card))[0].successes.value).toBe(3);
    expect(game.phrases(card)[0]).toBe("Lands at speed 4, with 1 from Seizing the Initiative.");
  });

  test("it speeds up the first action and no other", async () => {
    const { game, a, attack, order } = await clash({ ann });
    await game.do("seize", { actor: a, actions: 3 }, [6]);
    for (let times = 0; times < 2; times++) await attack(a, faces(1, 5));
    expect(order()).toEqual(["Ann 3", "Ann 1"]);
  });

  test("it comes once a round, before their other rolls", async () => {
    const { game, a, b, attack } = await clash();
    await game.do("seize", { actor: a }, faces(0, 2));
    await attack(b, faces(0, 5), { actions: 2 });
    for (const actor of [a, b]) await expect(game.do("seize", { actor })).rejects.toThrow("(P9)");
  });
});

describe("P10 being hit first", () => {
  test("a faster hit that puts a character out cancels their slower action, unless the GM lets it go ahead", async () => {
    const { game, a, b, attack } = await clash({ bo: { rank: "minor" } });
    await attack(a, faces(4, 6));
    const slow = await attack(b, faces(3, 6));
    await game.land("all", faces(4, 5));
    expect(game.phrases(slow)).toContain("Bo was put out by a faster hit (P10).");
    expect(game.injuries(a)).toEqual(UNHURT);
    const { key } = game.now(slow).lines.find(({ type }) => type === "choice");
    await game.rolling(faces(3, 4), () => game.amend(answer, slow, { key, value: "ahead" }));
    expect(game.injuries(a).stunned).toBe(true);
  });

  test("each new −1D strikes the last die off, and the speed stays as rolled", async () => {
    const { game, a, b, attack } = await clash();
    await attack(a, faces(5, 6));
    const slow = await attack(b, [4, 4, 1, 1, 4, 4]);
    await game.land("all", faces(4, 6));
    const [line] = diceLines(game.now(slow));
    expect(line.dice.map(({ struck }) => struck)).toEqual([false, false, false, false, true, true]);
    expect(game.phrases(slow)).toEqual(["Lands at speed 4.", expect.stringContaining("2D struck"), "Miss"]);
  });

  test("when results wait for the GM's click, slower actions wait for it too", async () => {
    const { game, a, b, attack } = await clash({ bo: { rank: "minor" } });
    game.preferences.autoApply = false;
    const [fast, slow] = [await attack(a, faces(4, 6)), await attack(b, faces(3, 6))];
    await game.land("all", faces(4, 5));
    await expect(game.land("next")).rejects.toThrow("has not been applied");
    await game.amend(apply, fast);
    await game.land("next");
    expect(game.phrases(slow)).toContain("Too late");
  });

  test("a penalty that was already in the roll strikes nothing", async () => {
    const { game, a, b, attack } = await clash({ bo: { stun: { cause: "social" } } });
    await attack(a, faces(3, 6));
    const slow = await attack(b, faces(1, 5));
    await game.land("all", faces(3, 4));
    expect(diceLines(game.now(slow))[0].dice.filter(({ struck }) => struck)).toHaveLength(1);
  });

  test("a faster Stun cancels a slower move", async () => {
    const { game, a, b, attack } = await clash({ places: [0, 0] });
    await attack(a, faces(3, 6));
    const move = await game.rolling(faces(1, 3), () => game.submit({ kind: "area.move" }, { actor: b, to: "b" }));
    await game.land("all", faces(3, 4));
    expect(game.phrases(move)).toContain("Bo is Stunned, and cannot leave the Area (P17).");
    expect(game.fighter(b).system.place.area).toBe("a");
  });

  test("reach and range are checked as each action lands", async () => {
    const items = [skill("Shooting", 3), weapon("Bow", "muscle")];
    const { game, a, b, attack } = await clash({ places: [0, 0], bo: { items } });
    const [melee, shot] = [await attack(a, faces(5, 6)), await attack(b, faces(2, 6))];
    game.place(b, 2);
    await game.land("all");
    expect(game.phrases(melee)).toContain("Too late");
    expect(diceLines(game.now(shot))[0].against.value).toBe(3);
  });
});
