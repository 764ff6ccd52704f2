import { describe, expect, test } from "vitest";
import { undo } from "../../module/engine";
import { endScene } from "../../module/games/actions";
import { decideFate } from "../../module/games/pool/actions/survival";
import { faces, PoolGame } from "./support";

/** Bo gives Ann, who is one wound short of it, the Mortal Wound. */
async function felled(genre) {
  const game = new PoolGame({ genre });
  const actor = game.add("Ann", { owner: "ann", wounds: { value: 3 } });
  const bo = game.add("Bo");
  await game.begin([actor, bo]);
  const hit = () => game.do("attack", { actor: bo, targets: [actor] }, [faces(3, 6), faces(4, 4)]);
  const standing = (card) => game.standingOffers(card).filter(({ kind }) => kind !== "pool.lateClash").length;
  return { game, actor, hit, standing, card: await hit() };
}

describe("K24: a card's buttons go with their moment", () => {
  test("the ways to keep going go once one is used, and come back if that is undone", async () => {
    const { game, actor, standing, card } = await felled("cinematic");
    expect(standing(card)).toBe(3);
    const going = await game.do("survive", { actor, way: "drama" });
    expect(standing(card)).toBe(0);
    await game.amend(undo, going);
    expect(standing(card)).toBe(3);
  });

  test("after a failed roll only the newest card offers what is left, even in a later round", async () => {
    const { game, actor, standing, card } = await felled("cinematic");
    const failed = await game.do("survive", { actor, way: "will" }, faces(0, 3));
    expect([standing(card), standing(failed)]).toEqual([0, 1]);
    await game.advance(game.combat);
    expect([standing(card), standing(game.exchanges().at(-1))]).toEqual([0, 3]);
  });

  test("a death that was not confirmed cannot be confirmed from its card when she is doomed again", async () => {
    const { game, actor, hit, standing } = await felled("gritty");
    const again = async () => (await game.advance(game.combat), hit());
    const doomed = await again();
    expect(standing(doomed)).toBe(2);
    await game.submit(decideFate, { actor, dies: false });
    const later = await again();
    expect([game.fate(actor), standing(doomed), standing(later)]).toEqual(["doomed", 0, 2]);
  });

  test("a death that was set aside by hand is not offered again when she is next dying", async () => {
    const { game, actor, hit, standing } = await felled("gritty");
    await game.advance(game.combat);
    const doomed = await hit();
    game.edit(actor, { system: { mortal: { doomed: false } } });
    expect([game.fate(actor), standing(doomed)]).toEqual(["dying", 0]);
  });

  test("healing by hand settles them too", async () => {
    const { game, actor, standing, card } = await felled("cinematic");
    game.edit(actor, { system: { wounds: { value: 0 } } });
    expect(standing(card)).toBe(0);
  });
});

test("P20: after a Gritty scene there are no more survival rolls, and the GM has the buttons to settle it", async () => {
  const { game, actor, standing } = await felled("gritty");
  const card = await game.submit(endScene, { fight: game.combat });
  game.edit(game.combat, { round: 0 });
  await expect(game.do("survive", { actor, way: "might" })).rejects.toThrow("the GM settles");
  const buttons = [...decideFate.options(game.reader(), actor, true)].map(({ button }) =>
    game.localize({ key: button.label }),
  );
  expect([standing(card), buttons.length]).toEqual([2, 2]);
});

test("P8: the end of a scene warns of a held Healing, as the end of a round does", async () => {
  const { game, actor } = await felled("cinematic");
  const medic = game.add("Cy");
  game.join(game.combat, medic);
  await game.do("callClash", { fight: game.combat, round: 1, clash: true });
  const healing = await game.do("heal", { actor: medic, targets: [actor] }, faces(1, 3));
  for (const args of [{ fight: game.combat }, {}])
    await expect(game.submit(endScene, args)).rejects.toMatchObject({
      overrulable: true,
      message: expect.stringContaining("still held"),
    });
  expect(game.now(healing).state).toBe("held");
  await game.submit(endScene, { fight: game.combat }, { force: true });
  expect(game.phrases(healing)).toContain("Too late");
});
