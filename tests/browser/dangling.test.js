import { expect, test } from "vitest";
import { openMap } from "../areas/map-window.js";
import { call, cardOf, messages, openFight, setSetting, update } from "../support/fight.js";
import { loadDice } from "../support/table.js";

// tests/secrets/dangling.test.js deletes things under every kind of card. These check the windows, with real documents.

const remove = (page, uuid) => page.evaluate(async (uuid) => void (await fromUuidSync(uuid).delete()), uuid);
const tokenOf = (actor) => actor.replace(/\.Actor\.\w+$/, "");
const press = (page, name) =>
  page.locator("#combat-popout").getByRole("button", { name }).first().dispatchEvent("click");
const textOf = (page, id) => () => cardOf(page, id).textContent();

/** Runs in the GM's window: two Areas, of which the Hall is tied to a Region that holds every token. */
async function tieToRegion(combat) {
  const shapes = [{ type: "rectangle", x: 0, y: 0, width: 500, height: 500 }];
  const [region] = await game.scenes.active.createEmbeddedDocuments("Region", [{ name: "Hall", shapes }]);
  const areas = [
    { id: "hall", name: "Hall", region: region.uuid },
    { id: "yard", name: "Yard" },
  ];
  await fromUuidSync(combat).update({ "system.map": { areas, links: [{ id: "a", from: "hall", to: "yard" }] } });
  return region.uuid;
}

test("K19: cards, tracker and map outlive a token, a Region, an actor, the scene and the encounter", async () => {
  const { table, gm, player1, zed, yara, foe, thugs, combat } = await openFight("pool", { begin: true });
  const region = await gm.evaluate(tieToRegion, combat);
  const maps = [await openMap(table, gm), await openMap(table, player1)];
  await loadDice(gm, Array(40).fill(1));
  const atThug = await call(player1, "attack", zed, { targets: [thugs[0]] });
  await press(player1, "Target Thug 1");
  await press(gm, /clash/i);
  await table.settle();
  const [held, orphan] = [
    await call(gm, "attack", yara, { targets: [foe] }),
    await call(gm, "attack", foe, { targets: [zed] }),
  ];

  await remove(gm, tokenOf(thugs[0]));
  await expect.poll(textOf(player1, atThug)).toContain("No longer in this world: Thug 1.");
  await remove(gm, region);
  await table.settle();
  for (const map of maps) expect(await map.occupants("Hall")).toEqual([]);
  await remove(gm, foe);
  await expect.poll(textOf(player1, orphan)).toMatch(/will not land.*No longer in this world: Masked man\./s);
  expect(await player1.locator("#combat-popout .pnp-fighter").count()).toBe(4);

  await remove(gm, await gm.evaluate(() => game.scenes.active.uuid));
  await table.settle();
  await remove(gm, combat);
  await expect.poll(textOf(player1, held)).toContain("will not land");
  await table.reload(player1);
  expect(await textOf(player1, atThug)()).toMatch(/Zed attacks Thug 1.*Miss.*No longer in this world: Thug 1\./s);
  for (const id of [orphan, held, atThug]) expect(await call(gm, "undo", id)).toBe(id);
});

test("K19: a prompt lasts as long as its card, a deleted foe is no target, and a card outlives its author", async () => {
  const { table, gm, player1, zed, yara, foe, thugs } = await openFight("cards");
  await setSetting(gm, "messageMode", "blind", "core");
  const waiting = await call(gm, "attack", foe, { targets: [zed] });
  await table.settle();
  expect(await player1.locator("#chat .pnp-question").count()).toBe(1);
  const [prompt] = await messages(gm, "prompt");
  await remove(gm, `ChatMessage.${prompt}`);
  await expect.poll(() => messages(player1, "prompt")).toEqual([expect.not.stringMatching(prompt)]);
  await remove(gm, `ChatMessage.${waiting}`);
  await expect.poll(() => messages(player1, "prompt")).toEqual([]);

  await press(player1, "Target Thug 1");
  await table.settle();
  await remove(gm, tokenOf(thugs[0]));
  await table.settle();
  const unaimed = await call(player1, "attack", zed);
  await expect.poll(textOf(player1, unaimed)).toContain("Hit");

  // The table cannot delete a user, so the card is given an author who does not exist.
  const asking = await call(player1, "attack", zed, { targets: [yara] });
  await update(gm, `ChatMessage.${asking}`, { author: "GoneGoneGoneGone" });
  await expect.poll(textOf(gm, asking)).toMatch(/Yara.*has no effect/s);
  expect(await cardOf(gm, asking).locator(".pnp-card button:not([data-click=fold])").count()).toBe(0);
});
