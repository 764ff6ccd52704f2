import { describe, expect, test } from "vitest";
import { overrule, retarget, undo } from "../../module/engine";
import { cardActions } from "../../module/games/actions";
import { CardGame, cardsOf, sword } from "../cards/support.js";

const stands = (game) => `${game.round} ${game.active}`;
const defenseOf = (uuid) => `defense ${uuid}`;
const NEARLY_OUT = { harm: { physical: { value: 5 } } };

/** Begins a fight in which the characters act in the order given. */
const inOrder = (game, ...characters) =>
  game.begin(
    characters,
    characters.map((_, index) => 20 - index),
  );

describe("G1: turns and rounds are worked out again", () => {
  /** Vex's +2 beats Ann's parry of −1, and puts her out. Her next card is +3. */
  async function felled(order) {
    const game = new CardGame();
    const cast = { vex: game.foe("Vex", [2]), ann: game.hero("Ann", [-1, 3], NEARLY_OUT), bo: game.hero("Bo") };
    await inOrder(game, ...order.map((name) => cast[name]));
    const fell = () => game.attack(cast.vex, cast.ann);
    return { game, ...cast, fell, repull: (card) => game.repull(card, defenseOf(cast.ann), "Ann") };
  }

  test("one who repulls the round's last blow into a miss has their turn in the same round", async () => {
    const { game, ann, fell, repull } = await felled(["vex", "ann"]);
    const blow = await fell();
    expect(stands(game)).toBe("2 Vex");
    await repull(blow);
    expect([stands(game), game.harm(ann), game.system(ann).drama]).toEqual(["1 Ann", 5, 2]);
  });

  test("one who was holding an action still holds it", async () => {
    const { game, ann, fell, repull } = await felled(["ann", "vex"]);
    await game.does(ann, cardActions.delay);
    await repull(await fell());
    await game.does(ann, cardActions.stepIn);
    expect(stands(game)).toBe("1 Ann");
  });

  test("a turn that others have since passed comes next", async () => {
    const { game, vex, bo, fell, repull } = await felled(["vex", "ann", "bo"]);
    const blow = await fell();
    const later = await game.attack(bo, vex);
    await repull(blow);
    expect([stands(game), game.now(later).state]).toEqual(["1 Ann", "settled"]);
    await game.advance(game.current, "turn");
    expect(stands(game)).toBe("2 Vex");
  });

  test("a round in which someone has acted is not taken back, and the turn comes on top of that round's own", async () => {
    const { game, vex, bo, fell, repull } = await felled(["bo", "vex", "ann"]);
    await game.attack(bo, vex);
    const blow = await fell();
    await game.attack(bo, vex);
    await repull(blow);
    const turns = [];
    for (let turn = 0; turn < 4; turn++) {
      turns.push(stands(game));
      await game.advance(game.current, "turn");
    }
    expect(turns).toEqual(["2 Ann", "2 Vex", "2 Ann", "3 Bo"]);
  });

  test("a second click on Next Turn does not end the turn that follows the same character's extra one", async () => {
    const { game, vex, ann, bo, fell, repull } = await felled(["bo", "ann", "vex"]);
    await game.attack(bo, vex);
    await game.does(ann, cardActions.delay);
    const blow = await fell();
    await game.attack(bo, vex);
    await repull(blow);
    const click = await game.advance(game.current, "turn");
    expect(stands(game)).toBe("2 Ann");
    await expect(game.submit(click.intent, click.intent.args)).rejects.toMatchObject({
      text: { key: "PNP.Refused.FightMovedOn" },
    });
    await game.advance(game.current, "turn");
    expect(stands(game)).toBe("2 Vex");
  });

  test("someone who joined later is not given a turn in a round that had ended", async () => {
    const { game, vex, ann } = await felled(["vex", "ann"]);
    await game.attack(vex, []);
    const last = await game.attack(ann, vex);
    game.join(game.current, game.foe("Late"));
    await game.amend(overrule, last, { key: "attack result", value: -2 });
    expect(stands(game)).toBe("2 Vex");
  });

  test("a latecomer is owed no turn from the round before they joined", async () => {
    const { game, vex, ann, bo } = await felled(["bo", "vex", "ann"]);
    const mistake = await game.attack(bo, vex);
    for (const actor of [vex, ann]) await game.attack(actor, []);
    game.join(game.current, game.foe("Late"));
    await game.attack(bo, []);
    await game.amend(undo, mistake);
    expect(await game.restOfRound()).toEqual(["Bo", "Vex", "Ann", "Late"]);
  });

  test("two who are put out by the round's last blow are both owed their turn", async () => {
    const game = new CardGame();
    const [vex, ann, bo] = [game.foe("Vex", [3]), game.hero("Ann", [], NEARLY_OUT), game.hero("Bo", [-3], NEARLY_OUT)];
    await inOrder(game, vex, ann, bo);
    const sweep = await game.attack(vex, [ann, bo]);
    await game.attack(vex, []);
    await game.amend(overrule, sweep, { key: "attack result", value: -1 });
    expect([game.round, await game.restOfRound()]).toEqual([2, ["Ann", "Bo", "Ann", "Bo"]]);
  });

  test("in a large fight, someone who has been deleted since still has the turn that they took", async () => {
    const game = new CardGame();
    const cast = [...["Bo", "Cy", "Di", "Ann"].map((name) => game.hero(name)), game.foe("Vex", [2])];
    const [bo, , , ann, vex] = cast;
    await inOrder(game, ...cast);
    for (const actor of cast.slice(0, 3)) await game.attack(actor, []);
    const miss = await game.attack(ann, vex);
    await game.attack(vex, bo);
    await game.attack(bo, []);
    for (const uuid of [game.fighter(vex).uuid, vex]) game.entities.delete(uuid);
    await game.amend(overrule, miss, { key: "attack result", value: -2 });
    expect([game.harm(bo), stands(game)]).toEqual([2, "2 Cy"]);
  });

  test("an undone card gives its character the turn back, after those who have acted since", async () => {
    const { game, vex, ann, bo } = await felled(["bo", "vex", "ann"]);
    const mistake = await game.attack(bo, vex);
    await game.attack(vex, bo);
    await game.amend(undo, mistake);
    expect([stands(game), game.system(bo).deck.out, game.system(ann).deck.out]).toEqual(["1 Bo", ["c1"], []]);
  });

  test.each([
    ["card", (game, ann, card) => game.repull(card, "initiative Ann", "Ann")],
    ["menu", (game, ann) => game.does(ann, cardActions.repullInitiative)],
  ])("initiative that is repulled to the top on the %s before anyone acts goes first", async (_, repull) => {
    const game = new CardGame({ rulings: { cards: { order: "pull" } } });
    const [ann, vex] = [game.hero("Ann", [-2, 3]), game.foe("Vex", [2])];
    await game.begin([ann, vex]);
    expect(game.active).toBe("Vex");
    await repull(game, ann, game.exchanges().at(-1));
    expect(game.active).toBe("Ann");
  });

  test("when the initiative card is undone, the first action after it has everyone pull again", async () => {
    const game = new CardGame({ rulings: { cards: { order: "pull" } } });
    const [ann, vex] = [game.hero("Ann", [-2, 3]), game.foe("Vex", [2, 1])];
    await game.begin([ann, vex]);
    const initiative = game.exchanges().at(-1);
    const attack = await game.attack(vex, []);
    await game.amend(undo, initiative);
    const pulled = game.exchanges().filter(({ intent }) => intent.kind === "cards.initiative");
    expect(pulled.map(({ intent, state }) => [intent.id, state])).toEqual([
      [initiative.intent.id, "undone"],
      [`${attack.intent.id}/initiative`, "settled"],
    ]);
    expect([game.system(ann).deck.out.length, game.system(vex).deck.out.length]).toEqual([1, 2]);
  });
});

describe("G1: an interruption", () => {
  /** Ann covers Vex, who is nearly out, and attacks him when he attacks Bo. */
  async function interrupted(annPulls, vexPulls) {
    const game = new CardGame();
    const [ann, vex, bo] = [game.hero("Ann", annPulls), game.foe("Vex", vexPulls, NEARLY_OUT), game.hero("Bo")];
    await inOrder(game, ann, vex, bo);
    await game.does(ann, cardActions.cover, { subject: vex });
    const attack = await game.attack(vex, bo);
    await game.answer(attack, "attack", "Ann");
    return { game, ann, vex, bo, attack, interruption: game.exchanges().at(-1) };
  }

  test("that is repulled into a miss lets the attack go on", async () => {
    const { game, vex, bo, attack, interruption } = await interrupted([2], [-1, 3, 3]);
    expect([game.phrases(attack), game.harm(bo)]).toEqual([expect.arrayContaining(["Stopped"]), 0]);
    await game.repull(interruption, defenseOf(vex));
    // His +3 against Bo's −1 is a margin of 3.
    expect([game.harm(vex), game.harm(bo), game.active]).toEqual([5, 3, "Bo"]);
  });

  test("that is repulled into putting the attacker out stops the attack, whose cards go back", async () => {
    const { game, vex, bo, attack, interruption } = await interrupted([-1, 3], [3]);
    expect(game.harm(bo)).toBe(3);
    await game.repull(interruption, "attack", "Ann");
    expect([game.phrases(attack), game.harm(bo)]).toEqual([expect.arrayContaining(["Stopped"]), 0]);
    expect([game.system(vex).deck.out, game.system(bo).deck.out]).toEqual([["c1"], []]);
  });
});

describe("G1: cards and answers", () => {
  test("a new pull draws from the cards left now, and those pulled since stay pulled", async () => {
    const game = new CardGame();
    const [ann, vex, kay] = [game.hero("Ann", [3]), game.foe("Vex"), game.foe("Kay", [3, 1])];
    const card = await game.attack(ann, vex);
    const since = await game.does(kay, cardActions.pull, { column: "social" });
    await game.amend(retarget, card, { targets: [kay] });
    expect([game.pulls(card)[1].card.id, game.pulls(since)[0].card.id]).toEqual(["c1", "c0"]);
    expect([game.system(kay).deck.out, game.system(vex).deck.out]).toEqual([["c0", "c1"], []]);
  });

  test("a card that went back is used again by Restore, unless it has been pulled meanwhile", async () => {
    const game = new CardGame();
    const [ann, vex] = [game.hero("Ann", [3]), game.foe("Vex")];
    const card = await game.attack(ann, vex);
    const result = (value) => game.amend(overrule, card, { key: "attack result", value });
    await result(-1);
    game.chances = [0.9];
    await result(null);
    expect([game.pulls(card)[1].card.id, game.chances.splice(0)]).toEqual(["c0", [0.9]]);
    await result(-1);
    await game.does(vex, cardActions.pull, { column: "social" });
    await result(null);
    expect([game.pulls(card)[1].card.id, game.system(vex).deck.out]).toEqual(["c1", ["c0", "c1"]]);
  });

  test("a new question is asked, and later cards do not wait for it", async () => {
    const game = new CardGame();
    const [vex, bo, ann] = [
      game.foe("Vex", [-1]),
      game.hero("Bo", [2]),
      game.hero("Ann", [], { standingDefense: "ask" }),
    ];
    await inOrder(game, vex, bo, ann);
    const card = await game.attack(vex, ann);
    await game.attack(bo, vex);
    await game.amend(overrule, card, { key: "attack result", value: 2 });
    expect([game.now(card).state, game.harm(vex), stands(game)]).toEqual(["waiting", 2, "1 Ann"]);
    await game.answer(card, "dodge", "Ann");
    expect([game.harm(ann), stands(game)]).toEqual([2, "1 Ann"]);
  });

  test("a repull is paid from the Drama that there is now, and comes back if its pull is no longer made", async () => {
    const game = new CardGame();
    const [vex, ann] = [game.foe("Vex", [2]), game.hero("Ann", [-1, 3], { drama: 0 })];
    const card = await game.attack(vex, ann);
    game.edit(ann, { system: { drama: 1 } });
    await game.repull(card, defenseOf(ann), "Ann");
    expect([game.system(ann).drama, game.harm(ann)]).toEqual([0, 0]);
    await game.amend(overrule, card, { key: "attack result", value: -1 });
    expect([game.system(ann).drama, game.system(ann).deck.out]).toEqual([1, []]);
  });

  test("a repull undoes what can no longer stand without asking, and its card says so", async () => {
    const game = new CardGame();
    const [vex, ann] = [game.foe("Vex", [2, 3], { items: [sword] }), game.hero("Ann", [-1, -1, 3])];
    const grab = await game.attack(vex, ann, { grab: true });
    const released = await game.does(vex, cardActions.letGo);
    await game.repull(grab, defenseOf(ann), "Ann");
    expect([game.now(released).state, game.now(grab).undid]).toEqual(["undone", [released.intent.id]]);
  });
});

describe("C5: how long a repull is open", () => {
  async function mobbed() {
    const game = new CardGame();
    const [one, two] = [game.foe("One", [2]), game.foe("Two", [2])];
    const ann = game.hero("Ann", [-1, -1, 3]);
    await inOrder(game, one, two, ann);
    const first = await game.attack(one, ann);
    await game.attack(two, ann);
    return { game, one, ann, first, repull: () => game.repull(first, defenseOf(ann), "Ann") };
  }

  test("a defender's outlasts the next attack on them, and the attacker's does not", async () => {
    const { game, ann, first, repull } = await mobbed();
    await expect(game.repull(first, "attack")).rejects.toThrow("too late");
    expect(game.harm(ann)).toBe(4);
    await repull();
    expect([game.harm(ann), game.system(ann).deck.out]).toEqual([2, ["c0", "c1", "c2"]]);
  });

  test("a defender's closes with their own next action, and opens again if that is undone", async () => {
    const { game, one, ann, repull } = await mobbed();
    const own = await game.attack(ann, one);
    await expect(repull()).rejects.toThrow("too late");
    await game.amend(undo, own);
    await repull();
    expect(game.harm(ann)).toBe(2);
  });

  test("a defender's closes when the next round ends, or the scene does", async () => {
    const [open, late, over] = [await mobbed(), await mobbed(), await mobbed()];
    for (const { game } of [open, late, late]) await game.advance(game.current);
    await over.game.submit({ kind: "scene.end" }, { fight: over.game.current });
    for (const { repull } of [late, over]) await expect(repull()).rejects.toThrow("too late");
    await open.repull();
    expect(open.game.harm(open.ann)).toBe(2);
  });
});

test("K14: a repull with no card left to pull is refused, and the answer before it stands", async () => {
  const game = new CardGame();
  const ann = game.hero("Ann", [], { standingDefense: "ask", deck: { cards: cardsOf([-1]) } });
  const card = await game.attack(game.foe("Vex", [2]), ann);
  await game.answer(card, "parry", "Ann");
  await expect(game.repull(card, defenseOf(ann), "Ann")).rejects.toThrow("in play");
  expect([game.now(card).state, game.system(ann).drama]).toEqual(["settled", 3]);
});
