import { describe, expect, it } from "vitest";
import { answer, apply, retarget, undo } from "../../module/engine";
import { endScene } from "../../module/games/actions";
import { cardGame } from "../../module/games/cards";
import { breakFree, letGo } from "../../module/games/cards/actions/conditions";
import { leaveMelee, trickyMove } from "../../module/games/cards/actions/moves";
import { setFrame } from "../../module/games/cards/actions/order";
import { revive } from "../../module/games/cards/actions/scene";
import { isGrappled } from "../../module/games/cards/status";
import { ability, armor, bow, CardGame, sword, weapon } from "./support";

const isOut = (game, uuid) => cardGame.isOut(game.get(uuid), game.reader());

describe("C12: attacks", () => {
  it.each([
    [2, 1, "Hit"],
    [2, 2, "Miss"],
    [-1, -3, "Miss"],
    [1, null, "Hit"],
  ])("worked example: %i against %s is a %s", async (own, defense, outcome) => {
    const game = new CardGame();
    const vex = game.foe("Vex", [defense ?? 4], { conditions: { unaware: defense === null } });
    expect(game.outcomes(await game.attack(game.hero("Ann", [own]), vex))).toEqual([outcome]);
  });

  it("asks the defender, who alone may answer, and shows both cards side by side", async () => {
    const game = new CardGame();
    const ann = game.hero("Ann", [{ combat: -2, physical: 3 }], { standingDefense: "ask" });
    const card = await game.attack(game.foe("Vex", [2]), ann);
    expect(game.options(card)).toEqual(["parry", "dodge"]);
    await expect(game.answer(card, "dodge", "Bo")).rejects.toThrow("do not own");
    await game.answer(card, "dodge", "Ann");
    expect(game.now(card).lines.filter(({ pulls }) => pulls)).toHaveLength(1);
    expect([game.results(card), game.outcomes(card)]).toEqual([[2, 3], ["Miss"]]);
  });

  it("takes the likelier defense from the cards left, and lets the GM change it on the same card", async () => {
    const game = new CardGame();
    const vex = game.foe("Vex", [{ combat: -2, physical: 3 }], { standingDefense: "likelier" });
    const card = await game.attack(game.hero("Ann", [2]), vex);
    expect(game.results(card)).toEqual([2, 3]);
    await game.amend(answer, card, { key: `defense ${vex}`, value: "parry" });
    expect([game.results(card), game.system(vex).deck.out]).toEqual([[2, -2], ["c0"]]);
  });

  it("K21: works against a typed defense, and the GM can name and change the target afterwards", async () => {
    const game = new CardGame();
    const [ann, vex, zog] = [game.hero("Ann", [2]), game.foe("Vex", [1]), game.foe("Zog", [-1])];
    const card = await game.attack(ann, [], { against: 2 });
    expect(game.outcomes(card)).toEqual(["Miss"]);
    await game.amend(retarget, card, { targets: [vex] });
    expect(game.harm(vex)).toBe(1);
    await game.amend(retarget, card, { targets: [zog] });
    expect([game.harm(vex), game.system(vex).deck.out, game.harm(zog)]).toEqual([0, [], 2]);
    expect(game.conditions(ann).engaging).toEqual([zog]);
  });

  it("refuses the other game, oneself and an unknown weapon", async () => {
    const game = new CardGame();
    const ann = game.hero("Ann");
    await expect(game.attack(ann, game.character("pool", "Dicey"))).rejects.toThrow("two games do not mix");
    await expect(game.attack(ann, ann)).rejects.toThrow("own target");
    await expect(game.attack(ann, [], { weapon: "Axe" })).rejects.toThrow("no such weapon");
    expect(game.writes).toBe(0);
  });

  it("takes four writes, moves the tracker on, and undoes in one step", async () => {
    const game = new CardGame();
    const [ann, vex] = [game.hero("Ann", [2], { items: [sword] }), game.foe("Vex", [1])];
    await game.begin([ann, vex]);
    const before = structuredClone([...game.entities]);
    game.writes = 0;
    const card = await game.attack(ann, vex);
    expect([game.writes, game.active]).toEqual([4, "Vex"]);
    await game.amend(undo, card);
    expect([...game.entities]).toEqual(before);
  });

  it("waits for the GM's click if results do not apply by themselves, but not on a miss", async () => {
    const game = new CardGame({ preferences: { autoApply: false } });
    const [ann, vex] = [game.hero("Ann", [2]), game.foe("Vex", [1, -2])];
    await game.begin([ann, vex]);
    const card = await game.attack(ann, vex);
    expect([card.state, game.harm(vex), game.active]).toEqual(["proposed", 0, "Ann"]);
    await game.amend(apply, card);
    expect([game.harm(vex), game.active]).toEqual([1, "Vex"]);
    expect([(await game.attack(vex, ann)).state, game.round]).toEqual(["settled", 2]);
  });
});

describe("C13: which defense", () => {
  const offered = async (attacking, defending, rulings) => {
    const game = new CardGame({ rulings: { cards: rulings } });
    const vex = game.foe("Vex", [], { standingDefense: "ask", items: defending });
    const card = await game.attack(game.hero("Ann", [2], { items: [attacking] }), vex);
    return card.questions.length ? game.options(card) : [game.localize(game.pulls(card)[1].label)];
  };
  const deflection = ability("Catch Arrow", { parriesRanged: true });

  it("K12: a shot can only be dodged, unless an ability allows a parry", async () => {
    expect(await offered(bow, [])).toEqual(["Dodge"]);
    expect(await offered(bow, [deflection])).toEqual(["parry", "dodge"]);
    expect(await offered(weapon("Bomb", { kind: "thrown", area: true }), [deflection])).toEqual(["Dodge"]);
  });

  it("K12: an unaware target draws no card, and is unaware no longer", async () => {
    const game = new CardGame();
    const vex = game.foe("Vex", [], { conditions: { unaware: true } });
    await game.attack(game.hero("Ann", [1]), vex);
    expect([game.system(vex).deck.out, game.conditions(vex).unaware]).toEqual([[], false]);
  });

  it("a tiny weapon cannot parry a gigantic one, unless the game is highly cinematic", async () => {
    const [tree, knife] = [weapon("Tree", { size: "gigantic" }), weapon("Knife", { size: "tiny" })];
    expect(await offered(tree, [knife])).toEqual(["Dodge"]);
    expect(await offered(tree, [knife, sword])).toEqual(["parry", "dodge"]);
    expect(await offered(tree, [knife], { highlyCinematic: true })).toEqual(["parry", "dodge"]);
  });

  it("an area attack is one pull against each dodge, which the GM may say only reduces it", async () => {
    const game = new CardGame();
    const ann = game.hero("Ann", [2], { items: [weapon("Bomb", { kind: "thrown", area: true, weight: "heavy" })] });
    const [vex, zog] = [game.foe("Vex", [1]), game.foe("Zog", [3])];
    const card = await game.attack(ann, [vex, zog]);
    expect([game.results(card), game.harm(vex), game.harm(zog)]).toEqual([[2, 1, 3], 4, 0]);
    await game.amend(answer, card, { key: "area", value: "reduces" });
    expect([game.harm(vex), game.harm(zog)]).toEqual([4, 1]);
  });
});

describe("C14: circumstances", () => {
  it.each([
    ["surprised", { conditions: { surprised: true } }, [2, 1]],
    [
      "down, pinned and held together",
      { conditions: { knockedDown: true, pinned: true }, heldBy: "something" },
      [2, 1],
    ],
    ["large and surprised", { size: "large", conditions: { surprised: true } }, [3, 1]],
    ["small", { size: "small" }, [1, 2]],
  ])("a target who is %s", async (_, system, results) => {
    const game = new CardGame();
    expect(game.results(await game.attack(game.hero("Ann", [1]), game.foe("Vex", [1], system)))).toEqual(results);
  });

  it("one target's circumstances count against that target alone", async () => {
    const game = new CardGame();
    const ann = game.hero("Ann", [-1], { items: [weapon("Bomb", { area: true })] });
    const card = await game.attack(ann, [game.foe("Ogre", [-1], { size: "large" }), game.foe("Vex")]);
    expect(game.outcomes(card)).toEqual(["Hit", "Miss"]);
  });

  it.each([
    ["strikes someone in it at random", [], [0, 4]],
    ["strikes its target if the shooter is Precise", [ability("Precise", { precise: true })], [4, 0]],
  ])("a shot into melee %s", async (_, abilities, harms) => {
    const game = new CardGame();
    const vex = game.foe("Vex");
    const bo = game.hero("Bo", [], { conditions: { engaging: [vex] } });
    game.chances = abilities.length ? [] : [0.5];
    await game.attack(game.hero("Ann", [2], { items: [bow, ...abilities] }), vex);
    expect([game.harm(vex), game.harm(bo)]).toEqual(harms);
  });
});

describe("C15: damage", () => {
  it.each([
    ["", [], 4],
    [", with reduced damage", [{ id: "trip" }], 2],
  ])("worked example: +3 against −2, medium weapon, light armor%s", async (_, complications, harm) => {
    const game = new CardGame();
    const vex = game.foe("Vex", [-2], { items: [armor("light")] });
    const card = await game.attack(game.hero("Ann", [3], { items: [sword] }), vex, { complications });
    expect(card.lines.find(({ figure }) => figure?.key === `margin ${vex}`).figure.value).toBe(3);
    expect(game.harm(vex)).toBe(harm);
  });

  it("is at least 1, which puts a mook out, and keeps a foe's armor from players", async () => {
    const game = new CardGame();
    const thug = game.mook("Thug", [], { items: [armor("heavy")] });
    const card = await game.attack(game.hero("Ann", [1]), thug);
    expect([game.harm(thug), isOut(game, thug), game.outcomes(card)]).toEqual([1, true, ["Out"]]);
    expect(JSON.stringify(game.view(card, "gm").lines)).toContain("heavy armor");
    expect(JSON.stringify(game.view(card, "Ann").lines)).not.toContain("heavy armor");
  });

  it("clears when the scene ends: the knocked out wake, and anyone else stays out until the GM revives them", async () => {
    const game = new CardGame();
    const hurt = game.foe("Hurt", [], { harm: { physical: { value: 5 } }, conditions: { disabled: true } });
    const asleep = game.foe("Asleep", [], { harm: { physical: { value: 6 } }, conditions: { knockedOut: true } });
    const fallen = game.foe("Fallen", [], { harm: { social: { value: 6 } } });
    await game.submit(endScene, {});
    expect([hurt, asleep, fallen].map((each) => isOut(game, each))).toEqual([false, false, true]);
    expect([game.harm(hurt), game.conditions(hurt).disabled, game.harm(fallen, "social")]).toEqual([0, false, 0]);
    await game.does(fallen, revive);
    expect(isOut(game, fallen)).toBe(false);
  });

  it("K4: clearing by hand the harm that knocked someone out wakes them", () => {
    const game = new CardGame();
    const vex = game.foe("Vex", [], { harm: { physical: { value: 6 } }, conditions: { knockedOut: true } });
    const edit = (value) => cardGame.afterEdit(game.get(vex), { harm: { physical: { value } } }, game.reader());
    expect([edit(7), edit(5)]).toEqual([{}, { conditions: { knockedOut: false } }]);
  });

  it("C5, C12: a character who is made a mook starts as one", () => {
    const game = new CardGame();
    const edit = (uuid, rank) => cardGame.afterEdit(game.get(uuid), { rank }, game.reader());
    const vex = game.foe("Vex", [], { standingDefense: "ask" });
    expect([edit(vex, "named"), edit(vex, "mook")]).toEqual([{}, { drama: 0, standingDefense: "likelier" }]);
    expect(edit(game.mook("Thug"), "named")).toEqual({ drama: 3 });
  });

  it("K4: each marker's toggle sets and clears what the marker shows", () => {
    const game = new CardGame();
    const vex = game.foe("Vex", [], { items: [sword], harm: { physical: { value: 9 } } });
    for (const marker of cardGame.markers.filter(({ toggle }) => toggle)) {
      for (const on of [false, true, false]) {
        game.edit(vex, { system: marker.toggle(game.get(vex), on, game.reader()) });
        expect([marker.id, marker.isOn(game.get(vex), game.reader())]).toEqual([marker.id, on]);
      }
    }
  });
});

describe("C16: grapple", () => {
  it.each([
    [2, true],
    [1, false],
  ])("a grab that hits does no harm, and a Physical %i against +1 decides the hold", async (grip, held) => {
    const game = new CardGame();
    const [ann, vex] = [game.hero("Ann", [3, { physical: grip }], { items: [sword] }), game.foe("Vex", [1, 1])];
    await game.attack(ann, vex, { grab: true });
    expect([game.harm(vex), game.system(vex).heldBy]).toEqual([0, held ? ann : ""]);
  });

  it.each([
    ["a wide win frees them with their action", 3, false, "Vex"],
    ["a narrow win frees them and uses it", 2, false, "Ann"],
    ["a tie leaves them held", 1, true, "Ann"],
  ])("%s", async (_, result, held, active) => {
    const game = new CardGame();
    const ann = game.hero("Ann", [1]);
    const vex = game.foe("Vex", [result], { heldBy: ann, drama: 0 });
    await game.begin([vex, ann], [2, 1]);
    await game.does(vex, breakFree);
    expect([isGrappled(game.get(vex), game.reader()), game.active, game.turns.acted]).toEqual([held, active, false]);
  });

  it("a repull can win the action back", async () => {
    const game = new CardGame();
    const vex = game.foe("Vex", [1]);
    const ann = game.hero("Ann", [-1, 3], { heldBy: vex });
    await game.begin([ann, vex]);
    const card = await game.does(ann, breakFree);
    expect([game.active, game.turns.acted]).toEqual(["Ann", true]);
    await game.repull(card, "pull", "Ann");
    expect([game.active, game.turns.acted, game.system(ann).heldBy]).toEqual(["Ann", false, ""]);
  });

  it("held means no moving, until the holder lets go or is put out", async () => {
    const game = new CardGame();
    const [thug, bo] = [game.mook("Thug"), game.hero("Bo", [2])];
    const ann = game.hero("Ann", [], { heldBy: thug });
    await expect(game.does(ann, trickyMove, { cost: "test" })).rejects.toThrow("is held");
    await game.does(thug, letGo);
    expect(game.system(ann).heldBy).toBe("");
    game.edit(ann, { system: { heldBy: thug } });
    await game.attack(bo, thug);
    expect(game.system(ann).heldBy).toBe("");
  });
});

describe("C17: leaving melee", () => {
  it.each([
    ["winning against the best pull uses only the move", 3, 0, { acted: false, moved: true }],
    ["losing wastes the action, and they stay", 2, 1, { acted: true, moved: true }],
  ])("%s", async (_, result, engaged, turn) => {
    const game = new CardGame();
    const ann = game.hero("Ann", [result]);
    const foes = [game.foe("Vex", [-1], { conditions: { engaging: [ann] } })];
    foes.push(game.foe("Zog", [2], { conditions: { engaging: [ann] } }));
    await game.begin([ann, ...foes]);
    await game.does(ann, leaveMelee);
    expect(foes.map((foe) => game.conditions(foe).engaging.length)).toEqual([engaged, engaged]);
    expect(game.turns).toMatchObject(turn);
  });

  it("one of several attackers leaves freely, but the last does not", async () => {
    const game = new CardGame();
    const [ann, bo, vex] = [game.hero("Ann"), game.hero("Bo"), game.foe("Vex")];
    await game.attack(ann, vex);
    await game.attack(bo, vex);
    const card = await game.does(ann, leaveMelee);
    expect([game.pulls(card), game.conditions(ann).engaging]).toEqual([[], []]);
    expect(game.outcomes(await game.does(bo, leaveMelee))).toEqual(["Still engaged"]);
  });
});

describe("C21: frames", () => {
  it.each([
    ["physical", "combat", "combat", "physical"],
    ["social", "social", "social", "mental"],
    ["magical", "mental", "mental", "physical"],
    ["psychic", "mental", "mental", "social"],
    ["mass", "combat", "combat", "mental"],
  ])("%s is %s against %s or %s, on its own harm track", async (frame, attacking, parrying, dodging) => {
    const game = new CardGame();
    const [ann, vex] = [game.hero("Ann", [2]), game.foe("Vex")];
    await game.submit(setFrame, { fight: game.fight([ann, vex]), frame });
    const card = await game.attack(ann, vex);
    expect(game.pulls(card).map(({ column }) => column)).toEqual([attacking, parrying]);
    await game.amend(answer, card, { key: `defense ${vex}`, value: "dodge" });
    expect(game.pulls(card)[1].column).toBe(dodging);
    expect(Object.entries(game.system(vex).harm).filter(([, { value }]) => value)).toEqual([[frame, { value: 2 }]]);
  });

  it("weapons and armor count only in their own frame", async () => {
    const game = new CardGame();
    const ann = game.hero("Ann", [1, 1], { items: [sword, weapon("Wit", { frame: "social", weight: "light" })] });
    const vex = game.foe("Vex", [], { items: [armor("heavy")] });
    await game.attack(ann, vex, { frame: "social" });
    expect(game.harm(vex, "social")).toBe(2);
    await game.attack(ann, vex, { frame: "social", weapon: "Sword" });
    expect(game.harm(vex, "social")).toBe(3);
  });
});
