import { describe, expect, it } from "vitest";
import { breakFree } from "../../module/games/cards/actions/conditions";
import { leaveMelee, standUp, trickyMove } from "../../module/games/cards/actions/moves";
import { cover } from "../../module/games/cards/actions/order";
import { CardGame } from "./support";

/** Ann covers Vex, and interrupts his attack on Bo, which will do 2 harm. Zog, who pulls −1, is there to hold her. */
async function interrupting(pulls, system = {}) {
  const game = new CardGame();
  const [zog, vex, bo] = [game.foe("Zog"), game.foe("Vex", [2]), game.hero("Bo")];
  const ann = game.hero("Ann", pulls, system);
  await game.begin([ann, vex, bo, zog], [4, 3, 2, 1]);
  await game.does(ann, cover, { subject: vex });
  const attack = await game.attack(vex, bo);
  await game.answer(attack, "other", "Ann");
  return { game, ann, zog, bo, attack };
}

const HELD = { heldBy: "Actor.Zog" };
const ENGAGED = { conditions: { engaging: ["Actor.Zog"] } };

describe("C10: an interruption lasts until its action is used", () => {
  it.each([
    ["a wide Break free", breakFree, [2, 3], HELD],
    ["leaving a melee", leaveMelee, [1, 3], ENGAGED],
    ["standing up", standUp, [3], { conditions: { knockedDown: true } }],
  ])("%s leaves one action, which comes before the interrupted one", async (_, what, pulls, system) => {
    const { game, ann, zog, bo, attack } = await interrupting(pulls, system);
    await game.does(ann, what);
    expect([game.now(attack).state, game.harm(bo)]).toEqual(["waiting", 0]);
    await game.attack(ann, zog);
    expect([game.harm(zog), game.harm(bo), game.active]).toEqual([3, 2, "Bo"]);
    await expect(game.attack(ann, zog)).rejects.toThrow("not the turn");
  });

  it.each([
    ["a narrow Break free", breakFree, {}, [1], HELD],
    ["failing to leave a melee", leaveMelee, {}, [-1], ENGAGED],
    ["a tricky move that needs a test", trickyMove, { cost: "test" }, [1], {}],
  ])("%s uses it, and says so", async (_, what, args, pulls, system) => {
    const { game, ann, zog, bo } = await interrupting(pulls, system);
    const card = await game.does(ann, what, args);
    expect([game.phrases(card).at(-1), game.harm(bo)]).toEqual(["Ann has used their action.", 2]);
    await expect(game.attack(ann, zog)).rejects.toThrow("not the turn");
  });

  it("an action that was kept can be given up", async () => {
    const { game, ann, zog, bo, attack } = await interrupting([2], HELD);
    await game.does(ann, breakFree);
    await game.answer(attack, "go", "Ann");
    expect(game.harm(bo)).toBe(2);
    await expect(game.attack(ann, zog)).rejects.toThrow("not the turn");
  });

  it("G1: an attack that is repulled and then answered lets the interrupted action go on", async () => {
    const { game, ann, zog, bo } = await interrupting([-1, 3]);
    game.edit(zog, { system: { standingDefense: "ask" } });
    const card = await game.attack(ann, zog);
    await game.repull(card, "attack", "Ann");
    expect(game.harm(bo)).toBe(0);
    await game.answer(card, "parry");
    expect([game.harm(zog), game.harm(bo), game.active]).toEqual([3, 2, "Bo"]);
  });

  it("G1: a repull into a wide Break free wins the action back, and the interrupted one waits again", async () => {
    const { game, ann, zog, bo, attack } = await interrupting([-1, 2, 3], HELD);
    await game.repull(await game.does(ann, breakFree), "pull", "Ann");
    expect([game.now(attack).state, game.harm(bo), game.active]).toEqual(["waiting", 0, "Vex"]);
    await game.attack(ann, zog);
    expect([game.harm(zog), game.harm(bo), game.active]).toEqual([3, 2, "Bo"]);
  });
});

it("C10: attacking is the first answer against a foe, and the last against an ally", async () => {
  const game = new CardGame();
  const [ann, bo, vex] = [game.hero("Ann"), game.hero("Bo"), game.foe("Vex")];
  await game.begin([ann, bo, vex]);
  await game.does(ann, cover, { subject: vex });
  const allys = await game.attack(bo, vex);
  expect(game.options(allys)).toEqual(["other", "no", "attack"]);
  await game.answer(allys, "no", "Ann");
  expect(game.options(await game.attack(vex, bo))).toEqual(["attack", "other", "no"]);
});
