import { describe, expect, it } from "vitest";
import { cardActions } from "../../module/games/actions";
import { engagedWith } from "../../module/games/cards/status";
import { ability, CardGame, cardsOf, sword, weapon } from "./support";

/** Ann pulls +1 and Vex −1, in a fight of one frame. */
async function fightIn(frame, hero = {}, foe = {}) {
  const game = new CardGame();
  const [ann, vex, bo] = [game.hero("Ann", [1], hero), game.foe("Vex", [], foe), game.hero("Bo")];
  game.current = game.fight([ann, vex, bo]);
  const setFrame = (frame) => game.submit(cardActions.setFrame, { fight: game.current, frame });
  await setFrame(frame);
  return { game, ann, vex, bo, setFrame, attack: (args, options) => game.attack(ann, vex, args, options) };
}

describe.each([
  ["social", "Press", "mental"],
  ["magical", "Cast", "physical"],
  ["psychic", "Probe", "social"],
  ["mass", "Assault", "mental"],
])("C21: the %s frame", (frame, term, testColumn) => {
  it("calls an attack with no weapon by its own word, which engages nobody", async () => {
    const { game, ann, attack } = await fightIn(frame);
    const [{ button }] = cardActions.attack.options(game.reader(), ann, false);
    const card = await attack();
    expect([game.localize(card.title), game.localize({ key: button.label })]).toEqual([term, term]);
    expect(game.conditions(ann).engaging).toEqual([]);
  });

  it.each([
    [
      "large, down, pinned and held",
      { size: "large", heldBy: "something", conditions: { knockedDown: true, pinned: true } },
    ],
    ["small", { size: "small" }],
  ])("gives no bump for a prone attacker, or a target who is %s", async (_, foe) => {
    const { game, attack } = await fightIn(frame, { conditions: { knockedDown: true } }, foe);
    expect(game.results(await attack())).toEqual([1, -1]);
  });

  it("keeps surprise and distraction", async () => {
    const { game, attack } = await fightIn(frame, {}, { conditions: { surprised: true, distractedBy: "something" } });
    expect(game.results(await attack())).toEqual([2, -3]);
  });

  it("offers both defenses against a gigantic ranged weapon, whose shot never strays", async () => {
    const items = [weapon("Big", { frame, kind: "powered", size: "gigantic" })];
    const { game, vex, bo, attack } = await fightIn(
      frame,
      { items, deck: { cards: cardsOf([1]) } },
      { standingDefense: "ask" },
    );
    game.edit(bo, { system: { conditions: { engaging: [vex] } } });
    // This number would send a shot into melee at Bo.
    game.chances = [0.9];
    const card = await attack();
    expect([card.questions[0].who, game.options(card)]).toEqual([vex, ["parry", "dodge"]]);
  });

  it("offers no grab, and no weapon of another frame", async () => {
    const { game, ann, attack } = await fightIn(frame, { items: [sword] });
    const offered = [...cardActions.attack.options(game.reader(), ann, false)].map(({ args }) => args.weapon);
    expect(new Set(offered)).toEqual(new Set(["unarmed"]));
    await expect(attack({ grab: true })).rejects.toThrow("Only the physical frame has grabs");
  });

  it("leaves out the complications of the body and of range, with their offsets, and says so", async () => {
    const { game, vex, attack } = await fightIn(frame);
    const ids = ["prone", "grabAndThrow", "knockback", "pinning", "farRange", "subdual", "trickShot", "trip"];
    const offsets = [{ complication: "trip", kind: "resists", by: "description" }];
    const card = await attack({ complications: ids.map((id) => ({ id })), offsets, description: "Down you go" });
    expect([game.results(card), game.harm(vex, frame), game.conditions(vex).knockedDown]).toEqual([[1, -1], 1, false]);
    expect(game.phrases(card).filter((each) => each.includes("does not count"))).toHaveLength(ids.length);
  });

  it("tests a complication in the column of its second defense", async () => {
    const { game, attack } = await fightIn(frame);
    expect(game.pulls(await attack({ bumps: 1, complications: [{ id: "disarm" }] })).at(-1).column).toBe(testColumn);
  });

  it("takes nothing from gear of another frame, and says so", async () => {
    const modifiers = ["attack", "parry", "harm"].map((target) => ({ target, skill: "", value: 2, always: true }));
    const items = [weapon("Flail", { area: true, modifiers })];
    const { game, vex, attack } = await fightIn(frame, { items }, { items });
    const card = await attack({ weapon: "Flail" });
    expect([game.localize(card.title), game.results(card), game.harm(vex, frame)]).toEqual([term, [1, -1], 1]);
    expect(game.phrases(card)[0]).toContain("Flail does not count");
  });
});

it("C21: a melee is set aside in another frame, and is there again in the physical one", async () => {
  const { game, ann, attack, setFrame } = await fightIn("physical");
  const engaged = () => engagedWith(game.get(ann), game.reader()).map(({ name }) => name);
  await attack();
  await setFrame("social");
  expect(engaged()).toEqual([]);
  await expect(game.does(ann, cardActions.leaveMelee)).rejects.toThrow("not in a melee");
  await setFrame("physical");
  expect(engaged()).toEqual(["Vex"]);
});

it("C21: an interruption offers the frame's own attack", async () => {
  const { game, ann, vex, bo } = await fightIn("social");
  await game.advance(game.current);
  await game.does(ann, cardActions.cover, { subject: vex });
  await game.endTurn();
  const [{ options }] = (await game.attack(vex, bo)).questions;
  expect(game.localize(options[0].label)).toBe("Press Vex");
});

describe("C21: a weapon's own attack column", () => {
  const bump = (target) => ({ target, value: 1 });
  const card = { combat: -3, mental: 1, social: -2 };

  it("is pulled in a physical fight, with that column's modifiers, against the usual defense", async () => {
    const game = new CardGame();
    const focus = ability("Focus", { modifiers: [bump("mental"), bump("attack"), { target: "combat", value: -3 }] });
    const ann = game.hero("Ann", [card], { items: [weapon("Spell", { column: "mental" }), focus] });
    const vex = game.foe("Vex", [{ combat: 2, mental: 3 }]);
    await game.begin([ann, vex]);
    const attack = await game.attack(ann, vex);
    expect(game.pulls(attack).map(({ column }) => column)).toEqual(["mental", "combat"]);
    expect([game.results(attack), game.harm(vex)]).toEqual([[3, 2], 3]);
  });

  it("does not count in a frame that the weapon is not for", async () => {
    const game = new CardGame();
    const ann = game.hero("Ann", [card], { items: [weapon("Spell", { column: "mental" })] });
    const attack = await game.attack(ann, [], { weapon: "Spell", frame: "social" });
    expect(game.results(attack)).toEqual([-2]);
  });
});
