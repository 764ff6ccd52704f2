import { expect, test } from "vitest";
import { call, messages, openFight, openSheet, update } from "../support/fight.js";
import { pressByKeyboard } from "../support/keyboard.js";
import { button, covering, LAPTOP, popout, row, top } from "../support/page.js";

const titles = (within) => within.locator(".application .window-title").allInnerTexts();

test("Escape closes only the window that has the focus, and Space after a click pauses the game", async () => {
  const { table, gm, zed } = await openFight("pool", { seats: [], begin: true });
  const press = (key) => gm.keyboard.press(key).then(table.settle);
  const sheet = await openSheet(gm, zed);
  for (const focus of [() => undefined, () => top(gm).getByLabel("Bonus dice").click()]) {
    await button(sheet, /Attack with Sword/).click();
    await table.settle();
    await focus();
    await press("Escape");
    expect(await titles(gm)).toEqual(["Combat tracker", "Zed"]);
  }
  // The focus is back on the button that was clicked.
  await press("Space");
  expect([await titles(gm), await gm.evaluate(() => game.paused)]).toEqual([["Combat tracker", "Zed"], true]);
  await button(popout(gm), "End encounter").click();
  await table.settle();
  await press("Escape");
  expect(await titles(gm)).toEqual(["Combat tracker", "Zed"]);

  const state = () => gm.evaluate(() => [game.combat.round, game.paused]);
  await button(popout(gm), "Next round").click();
  await table.settle();
  await press("Space");
  expect(await state()).toEqual([2, false]);
  await button(popout(gm), "Areas").focus();
  await pressByKeyboard(button(popout(gm), "Next round"), "Space");
  await table.settle();
  expect(await state()).toEqual([3, false]);
});

test("a title follows a new name, tooltips are Foundry's, and a detached window opens its own dialogs", async () => {
  const { table, gm, zed, foe } = await openFight("cards", { generation: 14, seats: [], tracker: false });
  const sword = await gm.evaluate((uuid) => fromUuidSync(uuid).items.getName("Sword").uuid, zed);
  const [item, sheet] = [await openSheet(gm, sword), await openSheet(gm, zed)];
  await update(gm, sword, { name: "Sabre" });
  await update(gm, zed, { name: "Zora" });
  await table.settle();
  expect(await titles(gm)).toEqual(["Sabre", "Zora"]);
  await button(item, "Close window").dispatchEvent("click");

  await button(sheet, /^Social/).hover();
  expect(await gm.locator("#tooltip").innerText()).toMatch(/Shift/);

  await button(sheet, "Detach window").click();
  const detached = gm.frameLocator(".detached-window");
  await button(detached, /^Social/).click();
  await button(detached.locator(".pnp-form"), "Pull").click();
  await button(detached, "Gear").click();
  await button(detached, /Delete Sabre/).click();
  await table.settle();
  expect([await titles(gm), await titles(detached)]).toEqual([[], ["Zora", "Delete"]]);
  expect(await messages(gm)).toHaveLength(1);

  await gm.getByLabel("Chat message").click();
  void call(gm, "pull", foe, { column: "mental", prompt: true }).catch(() => undefined);
  await button(gm.locator(".pnp-form"), "Cancel").dispatchEvent("click");
});

test.each(["pool", "cards"])(
  "an open %s dialog follows a new target and new names, and Escape spares the tracker",
  async (played) => {
    const { table, gm, thugs } = await openFight(played, { seats: [], begin: true });
    await openSheet(gm, thugs[0]);
    await button(row(gm, "Zed"), "Attack").click();
    await table.settle();
    await button(row(gm, "Thug 2"), "Target Thug 2").click();
    await gm.keyboard.press("Escape");
    await gm.evaluate(async () => {
      const { tokens } = game.scenes.active;
      await tokens.getName("Zed").update({ name: "Zora" });
      await tokens.getName("Thug 1").update({ name: "Lefty" });
    });
    await table.settle();
    expect(await titles(gm)).toEqual(["Combat tracker", "Thug (Lefty)", expect.stringContaining("Zora")]);
    await top(gm).locator("[type=submit]").click();
    await table.settle();
    expect(await gm.locator("#chat .pnp-card-title").allInnerTexts()).toContainEqual(expect.stringContaining("Thug 2"));
  },
);

test("at 1366×768, a window that was open when the tracker pops out makes room for it", async () => {
  const { table, gm, zed } = await openFight("pool", { seats: [], tracker: false, viewport: LAPTOP });
  await openSheet(gm, zed);
  await button(gm, "Combat tracker").click();
  await button(gm, "Areas").click();
  await table.settle();
  await button(gm, "Begin the fight").click();
  await table.settle();
  expect([await titles(gm), await gm.evaluate(covering)]).toEqual([["Zed", "Area map", "Combat tracker"], []]);
  await button(row(gm, "Yara"), "Attack").click();
  await table.settle();
  expect(await gm.evaluate(covering)).toEqual([]);
});
