import { describe, expect, it } from "vitest";
import { undo } from "../../module/engine";
import { repullInitiative } from "../../module/games/cards/actions/initiative";
import { trickyMove } from "../../module/games/cards/actions/moves";
import { cover, delay, moveUp, stepIn, surprise } from "../../module/games/cards/actions/order";
import { ability, armor, CardGame, sword, weapon } from "./support";

const ordered = (order) => new CardGame({ rulings: { cards: { order } } });
const count = (game, uuid) => game.fighter(uuid).initiative;

describe("initiative", () => {
  it("C6: players go in the seating that the GM sets, then the foes", async () => {
    const game = ordered("informal");
    const [vex, ann, bo] = [game.foe("Vex"), game.hero("Ann"), game.hero("Bo")];
    await game.begin([vex, ann, bo], [9, 1, 5]);
    expect(await game.restOfRound()).toEqual(["Ann", "Bo", "Vex"]);
    await game.submit(moveUp, { actor: bo });
    await game.restOfRound();
    expect(await game.restOfRound()).toEqual(["Bo", "Ann", "Vex"]);
  });

  it("C7, worked example: light weapon, Quick, Agile, heavy armor and surprise make 5", async () => {
    const game = new CardGame();
    const speed = ["Quick", "Agile"].map((name) => ability(name, { speed: true }));
    const unequipped = weapon("Maul", { weight: "heavy", equipped: false });
    const items = [weapon("Knife", { weight: "light" }), ...speed, armor("heavy"), unequipped];
    const ann = game.hero("Ann", [], { items });
    game.fight([ann]);
    await game.submit(surprise, { actor: ann, on: true });
    await game.submit(surprise, { actor: ann, on: true });
    expect(count(game, ann)).toBe(5);
  });

  it("C7: a change of gear shifts the count from the next round", async () => {
    const game = new CardGame();
    const ann = game.hero("Ann", [], { items: [weapon("Knife", { weight: "light" })] });
    await game.begin([ann, game.foe("Vex")], [7]);
    game.edit(ann, { items: [] });
    await game.endTurn();
    expect(count(game, ann)).toBe(7);
    await game.endTurn();
    expect(count(game, ann)).toBe(6);
  });

  it.each([2, 0, -3])("K2: player Zed goes before foe Abe on count %i", async (shared) => {
    const game = new CardGame();
    await game.begin([game.foe("Abe"), game.hero("Zed")], [shared, shared]);
    expect(await game.restOfRound()).toEqual(["Zed", "Abe"]);
  });

  it("C8: one pull at the start adds its Physical result, and a latecomer pulls too", async () => {
    const game = ordered("pull");
    const cast = [game.hero("Ann", [{ physical: -2 }]), game.foe("Vex", [4]), game.foe("Zog", [-4])];
    await game.begin(cast);
    expect(cast.map((each) => count(game, each))).toEqual([-1, 5, -3]);
    const late = game.foe("Late", [2]);
    game.join(game.current, late);
    await game.restOfRound();
    expect(await game.restOfRound()).toEqual(["Vex", "Late", "Ann", "Zog"]);
    expect(game.system(late).deck.out).toEqual(["c0"]);
  });

  it("C8: a hidden combatant's pull is for the GM alone", async () => {
    const game = ordered("pull");
    await game.begin([game.hero("Ann"), game.foe("Lurker", [], { hidden: true })]);
    expect(JSON.stringify(game.view(game.exchanges().at(-1), "Ann").lines)).not.toContain("Lurker");
  });

  it("C8, K1: a repull that jumps the last to the top gives nobody a second turn", async () => {
    const game = ordered("pull");
    const ann = game.hero("Ann", [-3, 4]);
    await game.begin([game.foe("Vex", [3]), game.foe("Zog", [2]), ann]);
    await game.endTurn();
    await game.does(ann, repullInitiative);
    expect([count(game, ann), game.system(ann).drama]).toEqual([5, 2]);
    expect(await game.restOfRound()).toEqual(["Zog", "Ann"]);
    expect(await game.restOfRound()).toEqual(["Ann", "Vex", "Zog"]);
  });
});

describe("C9: delay", () => {
  async function fightOfThree(game = new CardGame()) {
    const cast = [game.hero("Ann"), game.foe("Vex"), game.hero("Bo")];
    await game.begin(cast, [4, 3, 2]);
    return { game, ann: cast[0] };
  }

  it("K1: the first of 4, 3, 2 delays to 1, each acts once, and the count stays 1", async () => {
    const { game, ann } = await fightOfThree();
    await expect(game.does(ann, delay, { to: 4 })).rejects.toThrow("Count must be from");
    await game.does(ann, delay, { to: 1 });
    expect(await game.restOfRound()).toEqual(["Vex", "Bo", "Ann"]);
    expect([count(game, ann), await game.restOfRound()]).toEqual([1, ["Vex", "Bo", "Ann"]]);
  });

  it("a held action comes after whoever is acting, on their count", async () => {
    const { game, ann } = await fightOfThree();
    await game.does(ann, delay);
    await expect(game.attack(ann, [])).rejects.toThrow("step in");
    await game.does(ann, stepIn);
    expect([count(game, ann), await game.restOfRound()]).toEqual([3, ["Vex", "Ann", "Bo"]]);
  });

  it("the GM is warned before the round ends with an action held, and then it is lost", async () => {
    const { game, ann } = await fightOfThree();
    await game.does(ann, delay);
    await game.endTurn();
    await game.endTurn();
    expect([game.round, game.active]).toEqual([1, ""]);
    await expect(game.endTurn()).rejects.toThrow("still held by Ann");
    await game.endTurn({ force: true });
    expect([game.round, game.turns.held, count(game, ann)]).toEqual([2, [], 4]);
  });

  it("informal: a player waits for the foes, and then goes last among the players", async () => {
    const { game, ann } = await fightOfThree(ordered("informal"));
    await game.does(ann, delay);
    expect(await game.restOfRound()).toEqual(["Bo", "Vex", "Ann"]);
    expect(await game.restOfRound()).toEqual(["Bo", "Ann", "Vex"]);
  });
});

describe("C10: covering", () => {
  /** Ann covers someone, and then the thug attacks Bo. */
  async function covering(subject, thugSystem) {
    const game = new CardGame();
    const ann = game.hero("Ann", [2], { items: [sword] });
    const cast = { thug: game.mook("Thug", [1, 3], thugSystem), bo: game.hero("Bo"), vex: game.foe("Vex") };
    await game.begin([ann, ...Object.values(cast)], [4, 3, 2, 1]);
    await game.does(ann, cover, { subject: cast[subject] });
    return { game, ann, ...cast, card: await game.attack(cast.thug, cast.bo) };
  }

  it.each(["thug", "bo"])("one who covers the %s is asked before any pull", async (subject) => {
    const { game, ann, bo, card } = await covering(subject);
    expect([card.questions[0].who, game.pulls(card)]).toEqual([ann, []]);
    await game.answer(card, "no", "Ann");
    expect([game.harm(bo), game.system(game.current).cards.covers.length]).toEqual([1, 1]);
  });

  it("one who covers somebody else is not asked", async () => {
    expect((await covering("vex")).card.state).toBe("settled");
  });

  it("the interruption is resolved first, and stops an attacker whom it puts out", async () => {
    const { game, ann, bo, card } = await covering("thug");
    await game.answer(card, "attack", "Ann");
    expect([game.outcomes(card), game.harm(bo), game.active, count(game, ann)]).toEqual([["Stopped"], 0, "Bo", 4]);
  });

  it("the interrupted action goes on if it can, the cover is spent, and an undo takes both back", async () => {
    const { game, ann, thug, bo, card } = await covering("bo", { rank: "named" });
    await game.answer(card, "other", "Ann");
    await game.attack(ann, thug);
    expect([game.harm(thug), game.harm(bo), game.active]).toEqual([3, 3, "Bo"]);
    await expect(game.attack(ann, thug)).rejects.toThrow("not the turn");
    await game.amend(undo, card, { also: game.exchanges().map(({ intent }) => intent.id) });
    expect([game.harm(thug), game.harm(bo), game.active]).toEqual([0, 0, "Thug"]);
  });

  it("lasts into the next round, until their own turn", async () => {
    const game = new CardGame();
    const [vex, ann] = [game.foe("Vex"), game.hero("Ann")];
    await game.begin([vex, ann], [2, 1]);
    await game.endTurn();
    await game.does(ann, cover, { subject: vex });
    const card = await game.attack(vex, ann);
    await game.answer(card, "no", "Ann");
    expect([game.round, game.active, game.system(game.current).cards.covers]).toEqual([2, "Ann", []]);
  });
});

describe("C11: a turn", () => {
  it("is one move and one action, on one's own turn unless the GM overrules", async () => {
    const game = new CardGame({ preferences: { autoEndTurn: false } });
    const [ann, vex] = [game.hero("Ann"), game.foe("Vex")];
    await game.begin([ann, vex]);
    await expect(game.attack(vex, ann)).rejects.toMatchObject({ overrulable: true });
    await game.does(ann, trickyMove, { cost: "test" });
    await expect(game.does(ann, trickyMove, { cost: "test" })).rejects.toThrow("this turn’s move");
    await game.attack(ann, []);
    await expect(game.attack(ann, vex)).rejects.toThrow("this turn’s action");
    await game.attack(vex, ann, {}, { force: true });
    expect(game.active).toBe("Ann");
  });

  it("K3: a player ends their own turn, and nobody else's", async () => {
    const game = new CardGame();
    const [ann, bo] = [game.hero("Ann"), game.hero("Bo")];
    await game.begin([ann, bo]);
    await expect(game.endTurn({ actor: bo, as: "Bo" })).rejects.toThrow("whose turn it is");
    await game.endTurn({ actor: ann, as: "Ann" });
    expect(game.active).toBe("Bo");
  });

  it("passes over those who are out", async () => {
    const game = new CardGame();
    const [ann, thug] = [game.hero("Ann", [2]), game.mook("Thug")];
    await game.begin([ann, thug, game.foe("Vex")]);
    await game.attack(ann, thug);
    expect(game.active).toBe("Vex");
  });

  it("passes over someone whom a repull puts out just as their turn has come", async () => {
    const game = new CardGame();
    const [ann, thug] = [game.hero("Ann", [-1, 3]), game.mook("Thug")];
    await game.begin([ann, thug, game.foe("Vex")]);
    const card = await game.attack(ann, thug);
    expect(game.active).toBe("Thug");
    await game.repull(card, "attack", "Ann");
    expect(game.active).toBe("Vex");
  });

  it("a repull neither moves the tracker twice nor is blocked by later turns", async () => {
    const game = new CardGame();
    const [ann, vex] = [game.hero("Ann", [-1, 3]), game.foe("Vex")];
    await game.begin([ann, game.hero("Bo"), vex]);
    const card = await game.attack(ann, vex);
    await game.endTurn();
    await game.repull(card, "attack", "Ann");
    expect([game.harm(vex), game.active, game.round]).toEqual([3, "Vex", 1]);
  });

  it("an undo that would undo later cards names their characters", async () => {
    const game = new CardGame();
    const [ann, bo] = [game.hero("Ann", [3, 3], { items: [sword] }), game.foe("Bo")];
    const grab = await game.attack(ann, bo, { grab: true });
    await game.does(bo, { kind: "cards.breakFree" });
    await expect(game.amend(undo, grab)).rejects.toThrow("could no longer stand: Break free (Bo).");
  });
});
