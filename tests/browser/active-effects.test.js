import { expect, test } from "vitest";
import { call, cardOf, drop, notices, openFight, openSheet, stored, update } from "../support/fight.js";
import { button, token, top } from "../support/page.js";
import { axe } from "../support/table.js";

const MIGHT = "system.attributes.might";
const MODES = { multiply: 1, add: 2, downgrade: 3, upgrade: 4, override: 5 };

/** An Active Effect as a macro writes it for one generation. Each change is `[key, type, value, priority]`. */
function effectData(generation, name, list, more = {}) {
  const changes = list.map(([key, type, value, priority]) => ({
    ...{ key, value, priority },
    ...(generation === 13 ? { mode: MODES[type] } : { type }),
  }));
  return { name, ...(generation === 13 ? { changes } : { system: { changes } }), ...more };
}

const embed = (page, uuid, type, data) =>
  page.evaluate(
    async ([uuid, type, data]) => void (await fromUuidSync(uuid).createEmbeddedDocuments(type, data)),
    [uuid, type, data],
  );
const icons = (page, name) =>
  token(page, name)
    .locator(".token-marks img")
    .evaluateAll((all) => all.map(({ alt }) => alt));
const effectNames = async (page, uuid) => (await stored(page, uuid)).effects.map(({ name }) => name);
const deleteEffect = (page, uuid, name) =>
  page.evaluate(async ([uuid, name]) => void (await fromUuidSync(uuid).effects.getName(name).delete()), [uuid, name]);

async function ratings({ table, gm, player1, zed, foe }, generation) {
  const effect = (...args) => effectData(generation, ...args);
  const sheet = await openSheet(player1, zed);
  await embed(gm, zed, "ActiveEffect", [
    effect("<b>Bull</b>", [[MIGHT, "add", "+1"]], { origin: foe }),
    effect("Giant", [[MIGHT, "multiply", "2"]]),
    effect("Curse", [[MIGHT, "override", "0"]], { disabled: true }),
    effect("Luck", [["system.drama", "add", "2"]]),
  ]);
  const keen = effect("Keen", [
    ["system.modifiers.skill.fighting", "add", "2"],
    ["system.modifiers.defense", "add", "lots"],
  ]);
  const kept = effect("Kept", [[MIGHT, "add", "9"]], { transfer: false });
  await embed(gm, zed, "Item", [
    { type: "gear", name: "Ring", effects: [keen, kept] },
    { type: "skill", name: "Lore", effects: [effect("Study", [["system.rating", "add", "3"]])] },
  ]);
  await table.settle();
  const listed = sheet.locator("[data-effect-uuid]");
  const words = async () => (await listed.locator(".pnp-row-name").allInnerTexts()).map((each) => each.split("\n"));
  expect(await words()).toEqual([
    ["<b>Bull</b> from Masked man", "+1 Might"],
    ["Giant", "Might × 2, which comes to +2"],
    ["Curse", "Might set to 0"],
    ["Luck", "system.drama counts for nothing in the rules."],
    ["Keen from Ring", "+2 Fighting", expect.stringContaining("“lots” is not a number")],
    ["Study from Lore", expect.stringContaining("Use system.modifiers.skill.Lore")],
  ]);
  if (generation === 14) expect(await axe(player1, ".pnp-sheet")).toEqual([]);

  const dice = async (trait) => {
    const id = await call(player1, "roll", zed, trait);
    return player1.evaluate((id) => game.messages.get(id).rolls[0].dice[0].results.length, id);
  };
  const prepared = () => player1.evaluate((uuid) => fromUuidSync(uuid).system.attributes.might, zed);
  expect([await dice({ attribute: "might" }), await prepared(), await dice({ skill: "Fighting" })]).toEqual([5, 5, 5]);
  expect(await cardOf(player1, await call(player1, "roll", zed, { attribute: "might" })).textContent()).toMatch(
    /Giant\+2/,
  );

  // K17
  await sheet.getByRole("spinbutton", { name: "Might" }).press("ArrowUp");
  await player1.keyboard.press("Tab");
  await player1.evaluate(
    async (uuid) => void (await fromUuidSync(uuid).modifyTokenAttribute("drama", -1, true, false)),
    zed,
  );
  await table.settle();
  expect([await stored(gm, zed), await prepared()]).toMatchObject([{ attributes: { might: 3 }, drama: 2 }, 7]);

  // With a priority of 1, Bull is added before Giant multiplies.
  await listed.first().locator(".pnp-row-name").click();
  await top(player1).getByLabel("Priority").fill("1");
  await button(top(player1), "Save").click();
  await expect.poll(async () => (await words())[1][1]).toBe("Might × 2, which comes to +4");
  await sheet.getByLabel("On: Giant").uncheck();
  await gm.evaluate(
    async (uuid) => void (await fromUuidSync(uuid).items.getName("Ring").update({ "system.equipped": false })),
    zed,
  );
  await button(sheet, "Delete Luck").click();
  await player1
    .locator(".pnp-confirm")
    .getByRole("button", { name: /Delete|Yes/ })
    .click();
  await table.settle();
  expect([await dice({ attribute: "might" }), await dice({ skill: "Fighting" })]).toEqual([4, 3]);
  expect((await words())[3].slice(0, 2)).toEqual(["Keen from Ring", "Not in force while its item is unequipped."]);
  await player1.evaluate(async (uuid) => void (await fromUuidSync(uuid).sheet.close()), zed);
}

/** K4 */
async function foreignStatuses({ table, gm, foe, combat }, generation) {
  const state = () =>
    gm.evaluate(
      ([foe, combat]) => {
        const actor = fromUuidSync(foe);
        const { isDefeated } = fromUuidSync(combat).combatants.find((each) => each.actor === actor);
        return { names: actor.effects.map(({ name }) => name), isDefeated };
      },
      [foe, combat],
    );
  const writes = () => gm.evaluate(() => practice.counters.writes);
  const before = await writes();
  await embed(gm, foe, "ActiveEffect", [effectData(generation, "Stone", [[MIGHT, "add", "1"]], { statuses: ["out"] })]);
  await table.settle();
  expect([await state(), await writes()]).toEqual([{ names: ["Stone"], isDefeated: false }, before + 1]);
  expect((await notices(gm)).at(-1)).toMatch(/^“Stone” carries the status Out, which counts for nothing/);
  for (const active of [true, false]) {
    await gm.evaluate(
      async ([uuid, active]) => void (await fromUuidSync(uuid).toggleStatusEffect("out", { active })),
      [foe, active],
    );
    await table.settle();
    expect(await state()).toEqual({ names: active ? ["Stone", "Dying", "Out"] : ["Stone"], isDefeated: active });
  }
}

async function mirrors({ table, gm, player1, zed, thugs }) {
  const base = `Actor.${thugs[0].split(".").at(-1)}`;
  const shown = async () => {
    await table.settle();
    return Promise.all(["Zed", "Thug 1", "Thug 2"].map((name) => icons(player1, name)));
  };
  const added = await call(gm, "addEffect", [zed, thugs[0]], { name: "Slowed" });
  expect(await shown()).toEqual([["Slowed"], ["Slowed"], []]);
  expect(await token(player1, "Zed").getByAltText("Slowed").getAttribute("src")).toMatch(/potion-ball\.svg$/);

  // K5: the first thug has a list of its own, so it does not have the effect whose mirror it inherits.
  await call(gm, "addEffect", [base], { name: "Wet" });
  expect(await shown()).toEqual([["Slowed"], ["Slowed"], ["Wet"]]);
  await deleteEffect(gm, base, "Wet");
  await deleteEffect(player1, zed, "Slowed");
  expect([await shown(), await effectNames(gm, zed)]).toEqual([[[], ["Slowed"], []], []]);
  const removal = await gm.evaluate(() => game.messages.contents.at(-1).id);
  await call(gm, "undo", removal);
  await player1.evaluate(
    async (uuid) => void (await fromUuidSync(uuid).effects.getName("Slowed").update({ disabled: true })),
    zed,
  );
  expect(await shown()).toEqual([["Slowed"], ["Slowed"], []]);
  await call(gm, "undo", added);
  expect(await shown()).toEqual([[], [], []]);
}

async function fromTheCanvas({ table, gm, player1, zed, thugs }) {
  const openHud = async (page, name) => {
    await token(page, name).locator(".token-face").click({ button: "right" });
    await page.locator("#token-hud button").first().waitFor();
    return page.locator("#token-hud");
  };
  const own = await openHud(player1, "Zed");
  const labels = await own.getByRole("button").evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
  expect(labels).toEqual(["Add effect", "Fled", "Surrendered", "Come back"]);
  await button(own, "Add effect").click();
  await top(player1).getByRole("checkbox", { name: "Zed", checked: true }).waitFor();
  await player1.keyboard.press("Escape");

  const ids = thugs.map((uuid) => uuid.split(".")[3]);
  await gm.evaluate((ids) => practice.select(...ids), ids.slice(0, 2));
  const hud = await openHud(gm, "Thug 2");
  const ways = () => Promise.all(thugs.map(async (uuid) => (await stored(gm, uuid)).withdrawn));
  await button(hud, "Surrendered").click();
  await expect.poll(ways).toEqual(["surrendered", "surrendered", "none"]);
  await button(hud, "Come back").click();
  await expect.poll(ways).toEqual(["none", "none", "none"]);
  await button(hud, "Hazard").click();
  await expect.poll(() => top(gm).getByRole("checkbox", { name: /Thug/, checked: true }).count()).toBe(2);
  await gm.keyboard.press("Escape");

  await update(gm, thugs[2].replace(/\.Actor\.\w+$/, ""), { x: 500 });
  const item = await gm.evaluate(async () => (await Item.create({ type: "effect", name: "Muddy" })).uuid);
  await drop(token(gm, "Thug 3"), item);
  await expect.poll(() => icons(player1, "Thug 3")).toEqual(["Muddy"]);
  await drop(gm.locator("#roster"), item);
  await table.settle();
  expect([await effectNames(gm, zed), (await notices(gm)).at(-1)]).toEqual([
    [],
    "Drop an effect on a character’s token.",
  ]);
}

test.each([13, 14])("Active Effects, mirrors and the token HUD on generation %i", async (generation) => {
  const fight = await openFight("pool", { generation, tracker: false });
  for (const part of [ratings, foreignStatuses, mirrors, fromTheCanvas]) await part(fight, generation);
});
