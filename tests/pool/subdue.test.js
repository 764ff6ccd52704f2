import { describe, expect, test } from "vitest";
import { answer } from "../../module/engine";
import { endScene } from "../../module/games/actions";
import { faces, PoolGame, weapon } from "./support";

/** Each blow of Ann's does two wounds to a fresh target. */
function duel(genre, bo) {
  const game = new PoolGame({ genre });
  const [actor, target] = [game.add("Ann"), game.add("Bo", bo)];
  const blow = (subdue = true) => game.do("attack", { actor, targets: [target], subdue }, [faces(4, 6), faces(5, 5)]);
  const state = () => [game.fate(target), game.isOut(target), game.system(target).mortal.unconscious];
  return { game, actor, target, blow, state };
}

const KNOCKED_OUT = ["stable", true, true];
const NEARLY = { wounds: { value: 3 } };
const STABLE = { wounds: { value: 4 }, mortal: { stable: true } };

describe("P26 subduing", () => {
  test("it wounds as usual", async () => {
    const { game, target, blow, state } = duel("gritty");
    await blow();
    expect([game.injuries(target), state()]).toEqual([{ stunned: true, wounds: 2 }, ["well", false, false]]);
  });

  test.each([
    ["gritty", { rank: "minor" }],
    ["cinematic", { rank: "minor" }],
    ["epic", { rank: "minor" }],
    ["gritty", NEARLY],
    ["cinematic", NEARLY],
    ["cinematic", { wounds: { value: 4 }, mortal: { going: true } }],
  ])("%s, %j: whoever it puts out is unconscious and stable, and comes round as the scene ends", async (genre, bo) => {
    const { game, blow, state } = duel(genre, bo);
    expect([game.offers(await blow(), "gm"), state()]).toEqual([[], KNOCKED_OUT]);
    await game.submit(endScene, {});
    expect(state()).toEqual(["stable", true, false]);
  });

  test("Cinematic: they cannot keep going until Healing brings them round", async () => {
    const { game, actor, target, blow } = duel("cinematic", NEARLY);
    await blow();
    const keepGoing = () => game.do("survive", { actor: target, way: "drama" });
    await expect(keepGoing()).rejects.toThrow("no survival roll");
    await game.do("heal", { actor, targets: [target] }, faces(1, 3));
    await keepGoing();
    expect(game.isOut(target)).toBe(false);
  });

  test("Epic: a Mortal Wound leaves them up and stable, and a further one knocks them out if they fail the roll", async () => {
    const { game, target, blow, state } = duel("epic", NEARLY);
    await blow();
    expect(state()).toEqual(["stable", false, false]);
    await blow();
    await expect(game.do("roll", { actor: target, attribute: "will" })).rejects.toThrow("must roll to stay up");
    await game.do("survive", { actor: target, way: "will" }, faces(1, 3));
    expect(state()).toEqual(["stable", false, false]);
    await blow();
    await game.do("survive", { actor: target, way: "will" }, faces(0, 3));
    expect(state()).toEqual(KNOCKED_OUT);
    await game.submit(endScene, {});
    expect(state()).toEqual(["stable", false, false]);
  });

  test("Epic: after a lethal wound on someone who is knocked out, their own roll saves them but does not wake them", async () => {
    const { game, target, blow, state } = duel("epic", { ...STABLE, mortal: { stable: true, unconscious: true } });
    await blow(false);
    expect(state()).toEqual(["dying", true, true]);
    await game.do("survive", { actor: target, way: "drama" });
    expect(state()).toEqual(KNOCKED_OUT);
  });

  test("Gritty: a further subduing wound neither kills nor stabilizes, and a lethal one kills", async () => {
    const dying = duel("gritty", { wounds: { value: 4 } });
    await dying.blow();
    expect(dying.state()).toEqual(["dying", true, true]);
    const { blow, state } = duel("gritty", STABLE);
    await blow();
    expect(state()).toEqual(KNOCKED_OUT);
    await blow(false);
    expect(state()[0]).toBe("doomed");
  });

  test("the GM can make the blow lethal on its card, and a shot cannot subdue", async () => {
    const { game, target, blow, state } = duel("gritty", { rank: "minor" });
    await game.amend(answer, await blow(), { key: "subdue", value: "kill" });
    expect(state()[0]).toBe("dead");
    const actor = game.add("Cy", { items: [weapon("Gun", "powered")] });
    await expect(game.do("attack", { actor, targets: [target], subdue: true })).rejects.toThrow("Only a melee attack");
  });
});
