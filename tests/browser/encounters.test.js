import { expect, test } from "vitest";
import { call, cardOf, openFight } from "../support/fight.js";
import { button, popout, row, top } from "../support/page.js";

/** Runs in the GM's window: a second scene with the same hero and a foe of its own. */
async function buildDocks(hero) {
  const scene = await Scene.create({ name: "Secret docks", navName: "Docks" });
  const actors = [fromUuidSync(hero), await Actor.create({ name: "Smuggler", type: "pool" })];
  const tokens = await Promise.all(actors.map(async (actor) => (await actor.getTokenDocument()).toObject()));
  await scene.createEmbeddedDocuments("Token", tokens);
  return actors[1].uuid;
}

test("K8: an action belongs to the fight that it was started from, or else to the one in view, and its card says which", async () => {
  const { table, gm, player1, zed, foe, combat } = await openFight("pool", { begin: true });
  const view = (page, name) =>
    page.evaluate(async (name) => void (await game.scenes.getName(name).view()), name).then(table.settle);
  const used = () =>
    gm.evaluate(() => game.combats.map(({ combatants }) => combatants.getName("Zed").system.pool.used));
  const plain = await call(player1, "attack", zed, { targets: [foe] });
  const smuggler = await gm.evaluate(buildDocks, zed);
  await button(gm, "Secret docks").click();
  for (const name of ["Zed", "Smuggler"])
    await button(gm, `${name} is in the encounter`).dispatchEvent("click").then(table.settle);
  await button(popout(gm), "Begin the fight").click();

  // The referee looks at the forgotten fight, and the player at the new one.
  await view(gm, "Practice scene");
  await view(player1, "Secret docks");
  const id = await call(player1, "attack", zed, { targets: [smuggler] });
  await table.settle();
  expect(await used()).toEqual([1, 1]);
  expect(await cardOf(player1, id).innerText()).toContain(
    "Zed is in another fight too. This counts in the one on the scene “Docks”, in round 1.",
  );
  expect(await cardOf(player1, plain).innerText()).not.toContain("another fight");

  // A dialog stays with its fight when the view changes, and a player in the older fight acts there.
  await gm.evaluate(async (uuid) => void (await fromUuidSync(uuid).nextRound()), combat);
  await view(player1, "Practice scene");
  await button(row(player1, "Masked man"), "Target Masked man").click();
  await button(row(player1, "Zed"), "Attack").click();
  await table.settle();
  await view(player1, "Secret docks");
  await button(top(player1), "Roll").click();
  await table.settle();
  expect(await player1.locator("#chat .chat-message").last().innerText()).toContain("“Practice scene”, in round 2");
  expect((await call(player1, "attack", zed, { targets: [smuggler] })).refused).toMatch(/P5/);
});
