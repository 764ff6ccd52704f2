import { expect, test } from "vitest";
import { overrule } from "../../module/engine";
import { attack } from "../../module/games/pool/actions/attack";
import { MemoryGame } from "../support/memory-game.js";

/** Zed is in two fights, each with a foe of its own. Every die misses. */
async function twoFights({ begun }) {
  const game = new MemoryGame();
  game.randomly = () => 0;
  const [zed, rat, eel] = ["Zed", "Rat", "Eel"].map((name) => game.character("pool", name));
  const [cellar, docks] = [game.fight([zed, rat]), game.fight([zed, eel])];
  game.edit(docks, { scene: "Docks" });
  for (const [index, fight] of [cellar, docks].entries()) if (begun[index]) await game.advance(fight);
  const used = () => [cellar, docks].map((fight) => game.system(`${fight}.Combatant.Zed`).pool.used);
  return { game, zed, rat, eel, cellar, docks, used };
}

test("an action counts in the fight that its intent names, and a correction from elsewhere stays there", async () => {
  const { game, zed, eel, cellar, docks, used } = await twoFights({ begun: [true, true] });
  const card = await game.submit(attack, { actor: zed, targets: [eel] }, { fight: docks });
  expect(used()).toEqual([0, 1]);
  expect(game.localize(card.whichFight)).toBe(
    "Zed is in another fight too. This counts in the one on the scene “Docks”, in round 1.",
  );
  const { key } = card.lines.find(({ type }) => type === "dice").successes;
  game.randomly = () => 0.9;
  await game.amend(overrule, card, { key, value: 1 }, { fight: cellar });
  expect(game.system(eel).stun.disturbed).toBe(`${docks}#1`);
});

test("a foe who is in one fight acts there whatever is in view, and meets the hero in that fight", async () => {
  const { game, zed, eel, cellar, docks } = await twoFights({ begun: [true, true] });
  game.randomly = () => 0.9;
  const card = await game.submit(attack, { actor: eel, targets: [zed] }, { fight: cellar });
  expect([card.whichFight, game.system(zed).stun.disturbed]).toEqual([undefined, `${docks}#1`]);
});

test("a card names its fight only if the other fight has begun", async () => {
  const { game, zed, rat, cellar, docks } = await twoFights({ begun: [true, false] });
  const swing = (fight) => game.submit(attack, { actor: zed, targets: [rat] }, { fight });
  expect((await swing(cellar)).whichFight).toBeUndefined();
  expect(game.localize((await swing(docks)).whichFight)).toMatch(/“Docks”, which has not begun/);
});
