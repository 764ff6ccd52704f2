import { describe, expect, it } from "vitest";
import { answer, overrule, retarget } from "../../module/engine";
import { pickUp, pullLoose } from "../../module/games/cards/actions/conditions";
import { standUp, trickyMove } from "../../module/games/cards/actions/moves";
import { pull } from "../../module/games/cards/actions/tests";
import { COMPLICATIONS } from "../../module/games/cards/rules/complications";
import { bow, CardGame, style, sword, weapon } from "./support";

/** Ann, with a sword, tries one complication on Vex. Her +3 hits his −2 unless it is bumped four times. */
async function attackWith(id, { grade = 0, ann = [], vex = [], hero, foe, rulings, args, options } = {}) {
  const game = new CardGame({ rulings });
  const actor = game.hero("Ann", [3, ...ann], { items: [sword], ...hero });
  const target = game.foe("Vex", [-2, ...vex], { items: [sword], ...foe });
  const card = await game.attack(actor, target, { complications: [{ id, grade }], ...args }, options);
  return { game, card, actor, target, harm: game.harm(target), conditions: game.conditions(target) };
}

const results = ({ game, card }) => game.results(card);
const offset = (complication, kind, by, element) => ({ complication, kind, by, element });

describe("C20: the built-in complications", () => {
  it("there are thirteen", () => expect(Object.keys(COMPLICATIONS)).toHaveLength(13));

  it("attacking while prone bumps the defender, whether or not it is picked", async () => {
    expect(results(await attackWith("prone"))).toEqual([3, -1]);
    const down = { hero: { conditions: { knockedDown: true } }, args: { complications: [] } };
    expect(results(await attackWith("prone", down))).toEqual([3, -1]);
  });

  it("a called shot costs by its size, and a major one puts the target out", async () => {
    expect(results(await attackWith("calledShot"))).toEqual([3, -1]);
    expect(results(await attackWith("calledShot", { grade: 1, vex: [2] }))).toEqual([3, -1, 2]);
    const major = await attackWith("calledShot", { grade: 2, ann: [2], vex: [-3] });
    expect([results(major), major.harm, major.conditions.out]).toEqual([[3, 1, 2, -3], 4, true]);
  });

  it.each([0, 1, 2])("disabling lowers the target's pulls a step, at size %i of those in format 1", async (grade) => {
    const { game, card, target, harm } = await attackWith("disabling", { grade, vex: [2] });
    expect([game.results(card), harm]).toEqual([[3, -1], 2]);
    expect(game.results(await game.does(target, pull, { column: "mental" }))).toEqual([1]);
  });

  it.each([
    ["disabling", 3],
    ["trip", 1],
  ])("%s has no size %i", async (id, grade) => {
    await expect(attackWith(id, { grade })).rejects.toThrow(id);
  });

  it("a disarm drops the weapon, and getting it back is an action", async () => {
    const { game, card, actor, target, conditions } = await attackWith("disarm");
    expect([game.results(card), conditions.dropped]).toEqual([[3, -1, -1], ["Sword"]]);
    await game.begin([target, actor], [2, 1]);
    await expect(game.attack(target, actor, { weapon: "Sword" })).rejects.toThrow("does not have Sword in hand");
    await game.does(target, pickUp);
    expect([game.conditions(target).dropped, game.active]).toEqual([[], "Ann"]);
  });

  it("a distraction lowers the next defense against someone else, once", async () => {
    const { game, actor, target, harm } = await attackWith("distraction", { ann: [1], vex: [3, 3, 3] });
    const bo = game.hero("Bo", [1, 1]);
    const defenses = [];
    for (const attacker of [actor, bo, bo]) defenses.push(game.results(await game.attack(attacker, target))[1]);
    expect([harm, defenses]).toEqual([2, [3, -1, 3]]);
  });

  it("grab and throw knocks down on a passed test, and does no harm on a failed one", async () => {
    expect(await attackWith("grabAndThrow", { ann: [1] })).toMatchObject({
      harm: 5,
      conditions: { knockedDown: true },
    });
    expect(await attackWith("grabAndThrow", { ann: [-1] })).toMatchObject({
      harm: 0,
      conditions: { knockedDown: false },
    });
    await expect(attackWith("grabAndThrow", { hero: { items: [bow] } })).rejects.toThrow("needs a melee attack");
  });

  it("knockback ends the engagement", async () => {
    const { game, actor, harm } = await attackWith("knockback");
    expect([harm, game.conditions(actor).engaging]).toEqual([2, []]);
  });

  it.each(["trip", "knockback", "distraction"])("%s halves the harm, and allows no test to resist", async (id) => {
    const attacked = await attackWith(id, { vex: [3] });
    expect([results(attacked), attacked.harm]).toEqual([[3, -2], 2]);
  });

  it("pinning stops moving until a Physical test is passed", async () => {
    const { game, target } = await attackWith("pinning", { vex: [-1, -1, 1] });
    await game.does(target, pullLoose);
    await expect(game.does(target, trickyMove, { cost: "action" })).rejects.toThrow("is pinned");
    await game.does(target, pullLoose);
    expect(game.conditions(target).pinned).toBe(false);
  });

  it.each(["farRange", "trickShot"])("%s bumps the defender", async (id) => {
    expect(results(await attackWith(id, { hero: { items: [bow] } }))).toEqual([3, -1]);
  });

  it("subdual harm is free, and leaves its target knocked out", async () => {
    const spared = await attackWith("subdual", { foe: { rank: "mook" } });
    expect([results(spared), spared.conditions.knockedOut]).toEqual([[3, -2], true]);
    expect((await attackWith("subdual")).conditions.knockedOut).toBe(false);
  });

  it.each([
    [1, 3],
    [2, 2],
    [4, 0],
    [6, 0],
  ])("a subdual knockout in round %i costs %i bumps, an extra test and a test to resist", async (round, bumps) => {
    const game = new CardGame();
    const [ann, vex] = [game.hero("Ann", [3, 1]), game.foe("Vex", [-3])];
    game.edit(await game.begin([ann, vex]), { round });
    const card = await game.attack(ann, vex, { complications: [{ id: "subdual", grade: 1 }] });
    expect(game.pulls(card).map((each) => each.bumps.value)).toEqual([0, bumps, 0, 0]);
    expect(game.conditions(vex).knockedOut).toBe(true);
  });

  it("a subdual knockout that is resisted does a quarter of the harm", async () => {
    // The defense of −2 counts +2, so a sword would do 3, and a heavy weapon 4.
    const hero = { items: [weapon("Maul", { weight: "heavy" })] };
    const resisted = await attackWith("subdual", { grade: 1, ann: [1], vex: [1], hero });
    expect([resisted.harm, resisted.conditions.knockedOut]).toEqual([1, false]);
  });

  it.each([
    ["worked example: a sweep of +2 against three who pull −2", 0, [2, -1, 1, 2], ["Hit", "Hit", "Miss"]],
    ["an offset takes one bump off every defender in a sweep", 1, [2, -2, -1, 1], ["Hit", "Hit", "Hit"]],
  ])("%s", async (_, offsets, pulled, outcomes) => {
    const game = new CardGame();
    const ann = game.hero("Ann", [2], { items: [style({ name: "Whirl", fits: ["sweep"] })] });
    const foes = ["A", "B", "C"].map((name) => game.foe(name, [-2]));
    const card = await game.attack(ann, foes, {
      offsets: offsets ? [offset("sweep", "bumps", "style", "Style:0")] : [],
    });
    expect([game.results(card), game.outcomes(card)]).toEqual([pulled, outcomes]);
  });

  it("a trip knocks down, until a move is spent", async () => {
    const { game, actor, target, harm, conditions } = await attackWith("trip");
    expect([harm, conditions.knockedDown]).toEqual([2, true]);
    await game.begin([target, actor], [2, 1]);
    await game.does(target, standUp);
    expect([game.conditions(target).knockedDown, game.turns.moved, game.turns.acted]).toEqual([false, true, false]);
  });
});

describe("C18: difficulties", () => {
  it("pure flourish is free", async () => {
    const flourish = await attackWith("improvised");
    expect([results(flourish), flourish.harm]).toEqual([[3, -2], 5]);
  });

  it("a failed extra test, or a passed resistance, cancels the effect but not the hit", async () => {
    expect(await attackWith("calledShot", { grade: 2, ann: [-1] })).toMatchObject({
      harm: 4,
      conditions: { out: false },
    });
    expect(await attackWith("disarm", { vex: [1] })).toMatchObject({ harm: 5, conditions: { dropped: [] } });
  });

  it("the GM can change the mix and the tests' column on the card", async () => {
    const { game, card, target } = await attackWith("disarm", { vex: [{ physical: 1, mental: -1 }] });
    await game.amend(answer, card, { key: "column disarm", value: "mental" });
    await game.amend(overrule, card, { key: "reductions disarm", value: 1 });
    expect([game.harm(target), game.conditions(target).dropped]).toEqual([2, ["Sword"]]);
  });

  it("a custom mix of difficulties counts only from a GM", async () => {
    const args = { complications: [{ id: "disarm", mix: { bumps: 0, tests: 0, resists: 0, reductions: 0 } }] };
    expect(results(await attackWith("disarm", { args }))).toEqual([3, -1, -1]);
    expect(results(await attackWith("disarm", { args, options: { as: "gm" } }))).toEqual([3, -2]);
  });

  const free = { size: "modest", effect: "out", bumps: 0, tests: 0, resists: 0, reductions: 0, fades: false };

  it("a GM's complication in the world can be picked", async () => {
    const game = new CardGame();
    const system = {
      description: "",
      key: "",
      column: "mental",
      grades: [{ ...free, effect: "pinned", resists: 1 }],
      effects: [],
    };
    game.library.push({ id: "hex", type: "complication", name: "Hex", img: "", system });
    const vex = game.foe("Vex", [-1, { mental: -2 }]);
    const card = await game.attack(game.hero("Ann", [2]), vex, { complications: [{ id: "Hex" }] });
    expect([game.results(card), game.conditions(vex).pinned]).toEqual([[2, -1, -2], true]);
  });

  it.each([
    ["yes", true],
    ["no", false],
  ])("one on a player's own sheet waits for the GM, who says %s", async (reply, out) => {
    const hero = { items: [{ type: "complication", name: "Doom", grades: [free] }] };
    const { game, card, target } = await attackWith("Doom", { hero });
    await expect(game.answer(card, "yes", "Ann")).rejects.toThrow("Only a GM");
    await game.answer(card, reply);
    expect(game.conditions(target).out).toBe(out);
  });

  it("one on a player's own sheet cannot change the cost of a built-in one", async () => {
    const hero = { items: [{ type: "complication", name: "Disarm", key: "disarm", grades: [free] }] };
    expect(results(await attackWith("disarm", { hero }))).toEqual([3, -1, -1]);
  });
});

describe("C19: offsets", () => {
  const hero = { items: [sword, style({ name: "Bind", fits: ["disarm"] })] };
  const bind = (id, kind) => offset(id, kind, "style", "Style:0");
  const offsetting = (id, offsets, more) => attackWith(id, { hero, args: { offsets }, ...more });

  it("a style element offsets one difficulty that it fits, once, while styles are on", async () => {
    expect(results(await offsetting("disarm", [bind("disarm", "resists")]))).toEqual([3, -1]);
    await expect(offsetting("disarm", [bind("disarm", "resists"), bind("disarm", "bumps")])).rejects.toThrow("once");
    await expect(offsetting("trip", [bind("trip", "reductions")])).rejects.toThrow("does not fit");
    const rulings = { cards: { styles: false } };
    await expect(offsetting("disarm", [bind("disarm", "bumps")], { rulings })).rejects.toThrow("styles are off");
  });

  it.each([
    ["2", [3, -2]],
    ["1", [3, -2, -1]],
    ["0", [3, -1, -1]],
  ])("the GM awards description: %s", async (award, pulled) => {
    const asked = ["bumps", "resists"].map((kind) => offset("disarm", kind, "description"));
    const { game, card } = await attackWith("disarm", { args: { offsets: asked, description: "I twirl {it}" } });
    expect(game.pulls(card)).toEqual([]);
    const [{ text, options }] = card.questions;
    expect([text, ...options.map(({ label }) => label)].map((each) => game.localize(each))).toEqual([
      expect.stringMatching(/“I twirl {it}”.* Defender’s bump for Disarm, Test to resist for Disarm\./),
      "Offset 2",
      "Offset Defender’s bump for Disarm",
      "No offset",
    ]);
    await game.answer(card, award);
    expect(game.results(card)).toEqual(pulled);
  });

  it.each(["", "  "])("a blank description (%j) earns nothing, and the GM is not asked", async (description) => {
    const offsets = [offset("disarm", "bumps", "description")];
    const { game, card } = await attackWith("disarm", { args: { offsets, description } });
    expect([card.state, game.results(card)]).toEqual(["settled", [3, -1, -1]]);
    expect(game.phrases(card)[0]).toBe("Ann gives no description, so it offsets nothing.");
  });

  it("a stored card that asks about a blank description can still be answered", async () => {
    const offsets = [offset("disarm", "bumps", "description")];
    const { game, card } = await attackWith("disarm", { args: { offsets, description: "x" } });
    const intent = { ...card.intent, args: { ...card.intent.args, description: "" } };
    await game.rewriteCards([{ message: game.index.get(intent.id).message, exchange: { ...card, intent } }]);
    await game.answer(card, "1");
    expect(game.results(card)).toEqual([3, -2, -1]);
  });

  it("against a mook a player drops one difficulty, which comes back if the target changes", async () => {
    const allowance = offset("trickShot", "bumps", "mook");
    const { game, card } = await offsetting("trickShot", [allowance], { foe: { rank: "mook" } });
    expect(game.results(card)).toEqual([3, -2]);
    await game.amend(retarget, card, { targets: [game.foe("Zog", [-2])] });
    expect(game.results(card)).toEqual([3, -1]);
    await expect(offsetting("trickShot", [allowance])).rejects.toThrow("against mooks");
  });

  it.each([
    ["trip", 0, "resists"],
    ["knockback", 0, "resists"],
    ["distraction", 0, "resists"],
    ["disabling", 2, "tests"],
  ])("a macro that offsets what %s cost in format 1 is played as if it did not", async (id, grade, kind) => {
    const hero = { items: [sword, style({ name: "Trick", fits: [id] })] };
    const args = { offsets: [offset(id, kind, "style", "Style:0")] };
    const [old, plain] = [await attackWith(id, { grade, hero, args }), await attackWith(id, { hero })];
    expect([old.harm, old.conditions]).toEqual([plain.harm, plain.conditions]);
    expect(old.harm).toBeGreaterThan(0);
  });

  it("Disabling cannot be offset for more reduced damage than it costs", async () => {
    const offsets = [1, 2].map(() => offset("disabling", "reductions", "description"));
    await expect(attackWith("disabling", { args: { offsets } })).rejects.toThrow(/offset/);
  });

  it("the mook allowance is not for sweeps, nor for foes", async () => {
    const game = new CardGame();
    const mooks = [game.mook("A"), game.mook("B")];
    const offsets = [offset("sweep", "bumps", "mook")];
    await expect(game.attack(game.hero("Ann"), mooks, { offsets })).rejects.toThrow("not in a sweep");
    const args = { complications: [{ id: "trip" }], offsets: [offset("trip", "reductions", "mook")] };
    await expect(game.attack(game.foe("Vex"), mooks[0], args)).rejects.toThrow("Only a player");
  });

  it("a named target keeps the test to resist being put out by one hit", async () => {
    const offsets = [offset("calledShot", "resists", "description")];
    await expect(offsetting("calledShot", offsets, { grade: 2 })).rejects.toThrow("always keeps the test");
  });

  it("a barred complication is refused, unless the GM overrules", async () => {
    const rulings = { barred: ["trickShot"] };
    await expect(attackWith("trickShot", { rulings })).rejects.toThrow("barred Trick shot");
    expect((await attackWith("trickShot", { rulings, options: { as: "gm", force: true } })).harm).toBe(5);
  });
});
