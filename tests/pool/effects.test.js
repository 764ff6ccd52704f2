import { describe, expect, test } from "vitest";
import { answer } from "../../module/engine";
import { poolActions, withdraw } from "../../module/games/actions";
import { diceLines, faces, modifier, PoolGame, skill, weapon } from "./support";

const effect = (name, ...modifiers) => ({ name, img: "", modifiers, damage: 0, harm: 0, until: "scene", rounds: 1 });
const SHAKEN = effect("Shaken", modifier("actions", -1));

async function duel({ effects = [], ...rulings } = {}) {
  const game = new PoolGame(rulings);
  const ann = game.add("Ann", { owner: "ann", items: [skill("Fighting", 3), weapon("Net", "melee", { effects })] });
  const bo = game.add("Bo");
  await game.begin([ann, bo]);
  const state = () => [game.injuries(bo).stunned, game.system(bo).effects.map(({ name }) => name)];
  return { game, ann, bo, state };
}

describe("G2: a maneuver's effect", () => {
  const taunt = ({ game, ann, bo }, dice, given = SHAKEN) =>
    game.do("maneuver", { actor: ann, targets: [bo], attribute: "will", effect: given }, dice, { as: "ann" });

  test("comes with the Stun, and the GM can take either away", async () => {
    const table = await duel();
    const card = await taunt(table, faces(3, 3));
    const seen = [table.state()];
    for (const value of ["stun", "effect"]) {
      await table.game.amend(answer, card, { key: "result", value });
      seen.push(table.state());
    }
    expect(seen).toEqual([
      [true, ["Shaken"]],
      [true, []],
      [false, ["Shaken"]],
    ]);
  });

  test("is not left by a failure, and a bad one is refused before any roll", async () => {
    const table = await duel();
    await expect(taunt(table, [], { name: "Slow", rounds: -1 })).rejects.toThrow("effect.rounds");
    await taunt(table, faces(2, 3));
    expect(table.state()).toEqual([false, []]);
  });
});

describe("P10: an effect that a faster hit leaves", () => {
  test.each([
    ["−2D to actions", 2, 2, [effect("Tangled", modifier("actions", -2))]],
    [
      "−1D to the skill and −1 to its attribute",
      2,
      2,
      [effect("Numb", modifier("skill", -1, { skill: "Fighting" }), modifier("finesse", -1))],
    ],
    ["−5 to an attribute of 3", 2, 3, [effect("Frozen", modifier("finesse", -5))]],
    ["a penalty to something else", 2, 0, [effect("Dim", modifier("will", -2), modifier("damage", -1))]],
    ["−1D, beside another effect's +1D", 2, 1, [SHAKEN, effect("Angry", modifier("actions", 1))]],
    ["−1D, at the same speed", 3, 0, [SHAKEN]],
  ])("%s against speed %i strikes %i dice", async (_, speed, struck, effects) => {
    const { game, ann, bo, state } = await duel({ roundsStartAsClash: true, effects });
    await game.do("attack", { actor: ann, targets: [bo] }, faces(3, 6));
    const slower = await game.do("roll", { actor: bo, skill: "fighting" }, faces(speed, 6));
    await game.land("all", faces(0, 4));
    expect(state()).toEqual([false, effects.map(({ name }) => name)]);
    expect(diceLines(game.now(slower))[0].dice.filter((die) => die.struck)).toHaveLength(struck);
  });
});

describe("G4: leaving a fight", () => {
  test("someone who has fled is not waited for, offered or accepted as a target, even in a clash", async () => {
    const { game, ann, bo } = await duel({ roundsStartAsClash: true });
    await game.submit(withdraw, { targets: [bo], how: "fled" });
    const aimed = [...poolActions.attack.options(game.reader(), ann, true)].flatMap(({ args }) => args.targets);
    expect(aimed).toEqual([]);
    for (const name of ["attack", "oppose"])
      await expect(game.do(name, { actor: ann, targets: [bo], attribute: "will" })).rejects.toThrow("Bo has fled");
    const card = await game.do("roll", { actor: ann, attribute: "will" }, faces(0, 3));
    await game.land("all");
    expect(game.now(card).state).toBe("settled");
  });

  test("someone who surrenders loses the action that they had held, and cannot call a late clash", async () => {
    const { game, ann, bo } = await duel();
    await game.do("attack", { actor: ann, targets: [bo] }, [faces(3, 6), faces(0, 4)]);
    await game.submit(withdraw, { targets: [bo], how: "surrendered" });
    await expect(game.do("callLateClash", { actor: bo })).rejects.toThrow("not in a fight");

    const clash = await duel({ roundsStartAsClash: true });
    const card = await clash.game.do("roll", { actor: clash.bo, attribute: "will" }, faces(1, 3));
    await clash.game.submit(withdraw, { targets: [clash.bo], how: "surrendered" });
    await clash.game.land("all", [], { force: true });
    expect(clash.game.phrases(card).at(-1)).toContain("Bo has surrendered");
  });
});
