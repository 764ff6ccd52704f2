import { describe, expect, test } from "vitest";
import { undo } from "../../module/engine";
import { endScene } from "../../module/games/actions";
import { ActionProcessor } from "../../module/referee/action-processor";
import { diceLines, faces, PoolGame } from "./support";

/** Ann, Bo and Cy are heroes, and each rolls 6 dice for Fighting. */
async function fight(rulings) {
  const game = new PoolGame(rulings);
  const [ann, bo, cy] = ["Ann", "Bo", "Cy"].map((name) => game.add(name, { owner: name.toLowerCase() }));
  const foe = game.add("Foe");
  await game.beginOnMap({ [ann]: 0, [bo]: 1, [cy]: 1, [foe]: 0 }, { visibility: 1 });
  const help = (actor, dice = faces(1, 6), more) =>
    game.do("help", { actor, targets: [ann], skill: "fighting", ...more }, dice);
  const dice = (more) => game.preview("roll", { actor: ann, skill: "fighting", ...more }).pool.dice;
  return { game, ann, bo, cy, foe, help, dice };
}

describe("P25 helping", () => {
  test("a success adds a named die to the next action, which a free roll does not use up, and an undo gives back", async () => {
    const { game, ann, bo, cy, help, dice } = await fight();
    await help(cy, faces(0, 6));
    await help(bo);
    expect(game.roundActions(bo).used).toBe(1);
    await game.do("roll", { actor: ann, skill: "fighting", free: true }, faces(0, 6));
    const card = await game.do("roll", { actor: ann, skill: "fighting" }, faces(0, 7));
    expect(game.sum(diceLines(card)[0].pool.parts)).toContainEqual(["Help", 1]);
    await game.advance(game.combat);
    expect(dice()).toBe(6);
    await game.amend(undo, card);
    expect(dice()).toBe(7);
  });

  test("it never passes +2D, and each die lasts until the round after its own ends", async () => {
    const { game, bo, cy, help, dice } = await fight();
    await help(bo);
    await help(cy);
    await game.advance(game.combat);
    await help(bo);
    const seen = [dice()];
    for (let round = 0; round < 2; round++) {
      await game.advance(game.combat);
      seen.push(dice());
    }
    expect(seen).toEqual([8, 7, 6]);
  });

  test("it ends with the scene", async () => {
    const { game, bo, help, dice } = await fight();
    await help(bo);
    await game.submit(endScene, {});
    expect(dice()).toBe(6);
  });

  test("it is for someone else, on the same side, who is in sight", async () => {
    const { game, ann, bo, foe, help } = await fight();
    await expect(help(ann, [])).rejects.toThrow("someone else");
    await expect(help(foe)).rejects.toThrow("Ann is not on the side of Foe");
    game.place(bo, 2);
    await expect(help(bo)).rejects.toThrow("Ann cannot be seen");
  });

  test("in a clash it comes too late for a roll that is already in, and counts for the next", async () => {
    const { game, ann, bo, help, dice } = await fight({ roundsStartAsClash: true });
    await help(bo, faces(3, 6));
    await game.do("roll", { actor: ann, skill: "fighting" }, faces(0, 6));
    await game.land("all", [], { force: true });
    await game.advance(game.combat);
    expect(dice()).toBe(7);
  });

  test("with no GM online, a player's plain roll still works, and uses the help up", async () => {
    const { game, ann, bo, help, dice } = await fight();
    await help(bo);
    game.processor = new ActionProcessor(game, game.findAction, { withoutGM: true, isReferee: () => true });
    await game.do("roll", { actor: ann, skill: "fighting" }, faces(0, 7), { as: "ann" });
    expect(dice()).toBe(6);
  });
});
