// What goes stale at a table: names (K23), buttons (K24), typed values (K25) and the focus.
import { expect, test } from "vitest";
import {
  call,
  cardOf,
  drop,
  messages,
  notices,
  openFight,
  openSheet,
  setSetting,
  stored,
  update,
} from "../support/fight.js";
import { pressByKeyboard } from "../support/keyboard.js";
import { button, popout, row, top } from "../support/page.js";
import { loadDice } from "../support/table.js";

const lastCard = (page) => page.locator("#chat .pnp-card").last();
const slowWrites = (page) => page.evaluate(() => void (practice.mischief.delayWrites = 150));
const addItems = (page, uuid, ...items) =>
  page.evaluate(
    async ([uuid, items]) => (await fromUuidSync(uuid).createEmbeddedDocuments("Item", items)).map((item) => item.uuid),
    [uuid, items],
  );
const skills = (page, uuid) =>
  page.evaluate(
    (uuid) =>
      fromUuidSync(uuid)
        .itemTypes.skill.map(({ name, system }) => `${name} ${system.rating}`)
        .sort(),
    uuid,
  );

/** Two separate presses in one place, as a slow double click or a bouncing button gives. */
async function clickTwice(control, apart) {
  const { x, y, width, height } = await control.boundingBox();
  const click = () => control.page().mouse.click(x + width / 2, y + height / 2);
  await click();
  await control.page().waitForTimeout(apart);
  await click();
}

test("K23: renamed things keep their macros, bonuses and bars, and a macro never rolls for a stranger", async () => {
  const { table, gm, zed, yara, thugs } = await openFight("pool", { seats: [], tracker: false });
  const dagger = (kind) => ({ type: "weapon", name: "Dagger", system: { kind } });
  const modifiers = ["Stealth", "Mihgt", ""].map((skill) => ({ target: "skill", skill, value: 2, always: true }));
  const [, thrown, stealth, talent] = await addItems(
    gm,
    zed,
    dagger("melee"),
    dagger("thrown"),
    { type: "skill", name: "Stealth" },
    { type: "talent", name: "Quiet", system: { modifiers } },
  );
  await drop(gm.locator('#hotbar [data-slot="1"]'), thrown);
  await update(gm, thrown, { name: "Dirk" });
  await update(gm, stealth, { name: "Sneaking" });
  await update(gm, zed, { name: "Zara" });
  await gm.locator('#hotbar [data-slot="1"]').click();
  expect(await top(gm).locator("[name=weapon] option:checked").innerText()).toBe("Dirk");
  await button(top(gm), "Cancel").click();
  const card = cardOf(gm, await call(gm, "roll", zed, { skill: "Sneaking" }));
  expect(await card.locator(".pnp-card-title b").innerText()).toBe("Zara rolls Sneaking");
  expect(await card.locator(".pnp-die").count()).toBe(2 + 1 + 2);
  expect(await (await openSheet(gm, talent)).locator(".pnp-callout").allInnerTexts()).toEqual([
    expect.stringContaining("No skill is called “Mihgt”"),
    expect.stringContaining("names no skill"),
  ]);

  const sheet = await openSheet(gm, yara);
  await drop(sheet, stealth);
  await drop(sheet, stealth);
  await table.settle();
  expect(await skills(gm, yara)).toEqual(["Fighting 1", "Sneaking 1"]);

  const before = await messages(gm);
  await gm.evaluate(async (actor) => {
    await fromUuidSync(actor).token.delete();
    practice.select(game.scenes.active.tokens.getName("Yara").id);
    await game.system.api.use({ kind: "attribute", key: "might", actor });
  }, thugs[0]);
  expect(await messages(gm)).toEqual(before);
  expect((await notices(gm)).slice(-2)).toEqual([
    expect.stringContaining("already has Sneaking"),
    expect.stringContaining("no longer exists"),
  ]);

  await setSetting(gm, "rulings", { barred: ["Feint"] });
  await gm.evaluate(async () => {
    const first = await Item.create({ type: "complication", name: "Feint" });
    await Item.create({ type: "complication", name: "Feint" });
    await first.update({ name: "Ruse" });
    await new (game.settings.menus.get("pool-and-pull.barredWindow").type)().render({ force: true });
  });
  const isBarred = (name) => top(gm).getByRole("checkbox", { name, exact: true }).isChecked();
  expect([await isBarred("Ruse"), await isBarred("Feint")]).toEqual([true, false]);
});

test("K24, K25: a double click counts once, and what is typed is saved, followed or put back", async () => {
  const { table, gm, player1, zed, foe } = await openFight("pool", { begin: true });
  await player1.evaluate(
    (uuid) => void game.system.api.roll(uuid, { attribute: "will", actions: 3, prompt: true }),
    zed,
  );
  const count = top(player1).getByRole("spinbutton", { name: "Actions this round" });
  expect(await count.inputValue()).toBe("3");
  await clickTwice(button(popout(gm), "Next round"), 200);
  await table.settle();
  expect([await gm.evaluate(() => game.combat.round), await count.inputValue()]).toEqual([2, "1"]);
  await player1.keyboard.press("Escape");

  await slowWrites(player1);
  const sheet = await openSheet(player1, zed);
  const [drama, shooting] = ["Drama", "Shooting"].map((name) => sheet.getByRole("spinbutton", { name, exact: true }));
  await drama.fill("1");
  await drama.press("Enter");
  await table.settle();
  await call(gm, "refillDrama");
  await expect.poll(() => drama.inputValue()).toBe("3");
  await shooting.fill("25");
  await shooting.press("Enter");
  await expect.poll(() => shooting.inputValue()).toBe("0");
  for (let presses = 0; presses < 4; presses++) {
    await player1.keyboard.press("ArrowUp");
    if (presses === 2) await table.settle();
  }
  await table.settle();
  expect(await skills(gm, zed)).toEqual(["Fighting 1", "Shooting 4"]);

  await drama.fill("7");
  await sheet.locator("[data-step='1']").dblclick();
  await sheet.getByRole("spinbutton", { name: "Will" }).fill("5");
  await button(sheet, "Roll Will").click({ modifiers: ["Shift"] });
  await table.settle();
  expect([await drama.inputValue(), await lastCard(gm).locator(".pnp-die").count()]).toEqual(["9", 5]);
  await gm.evaluate(() => game.combat.nextRound().then(() => {}));

  await button(sheet, "Notes").click();
  await button(sheet.getByRole("group", { name: "Notes" }), "Edit text").click();
  await player1.keyboard.type("Owes Yara");
  await expect.poll(async () => (await stored(gm, zed)).notes).toBe("<p>Owes Yara</p>");
  await player1.keyboard.type("x");
  await player1.waitForTimeout(560);
  await player1.keyboard.press("Backspace");
  await table.settle();
  await player1.evaluate(() => void (practice.mischief.delayWrites = 0));
  await player1.keyboard.type(" a drink");
  await table.reload(player1);
  expect((await stored(gm, zed)).notes).toBe("<p>Owes Yara a drink</p>");

  await update(player1, zed, { name: "Zeddicus" });
  await row(gm, "Zeddicus").waitFor();
  await update(player1, zed, { name: "Zed" });

  const notYours = { refused: "You do not own Masked man." };
  expect(await call(player1, "attack", foe, { prompt: true, weapon: "Axe" })).toEqual(notYours);
  expect(await call(player1, "roll", foe, { prompt: true, skill: "Fighting" })).toEqual(notYours);

  await table.settle();
  await table.leave(gm);
  const declared = row(player1, "Zed").getByRole("combobox");
  await declared.selectOption("3");
  await expect.poll(() => declared.inputValue()).toBe("1");
  await player1.keyboard.down("Shift");
  await clickTwice(button(row(player1, "Zed"), "Attack"), 150);
  await table.settle();
  expect(await messages(player1, "request")).toHaveLength(1);
  expect(await lastCard(player1).innerText()).toContain("Attack: Sword");
});

test("asked-for rolls, holds, deaths and Drama follow the rules, whatever is done around them", async () => {
  const { table, gm, player1, zed, yara, foe, thugs } = await openFight("pool", { begin: true });
  await gm.evaluate(() =>
    game.system.api.askForRoll({ users: [game.users.find(({ isGM }) => !isGM).id], trait: "Juggling" }).then(() => {}),
  );
  await button(player1.locator("#chat"), "Roll Juggling").click();
  await button(top(player1), "Roll").click();
  await table.settle();
  expect(await lastCard(player1).locator(".pnp-die").count()).toBe(2);
  expect(await row(player1, "Zed").locator(".pnp-pool-used").innerText()).toMatch(/^Actions 0 /);

  await update(gm, yara, { "system.heldBy": foe });
  await update(gm, thugs[0], { "system.wounds.value": 1 });
  await setSetting(gm, "rulings", { pool: { genre: "gritty" } });
  await update(gm, zed, { "system.wounds.value": 4 });
  await gm.evaluate(() =>
    game.combat.combatants
      .getName("Masked man")
      .delete()
      .then(() => {}),
  );
  await table.settle();
  expect((await stored(gm, yara)).heldBy).toBe("");

  await loadDice(gm, Array(6).fill(6));
  const doom = cardOf(gm, await call(gm, "attack", yara, { weapon: "Sword", targets: [zed] }));
  await button(doom, /Spare/).click();
  await table.settle();
  expect(await doom.locator("[data-click=offer]").count()).toBe(0);

  await setSetting(gm, "rulings", { pool: { genre: "cinematic", majorDrama: 5 } });
  await table.settle();
  expect(await row(gm, "Thug 1").locator(".pnp-chip").innerText()).toMatch(/dead/i);
  const drama = await gm.evaluate(async () => {
    const pack = game.packs.get("pool-and-pull.pool-heroes");
    const hero = await game.actors.importFromCompendium(pack, pack.index.contents[0]._id);
    const imported = hero.system.drama;
    await hero.update({ "system.drama": 2 });
    return [imported, (await Actor.create(hero.toObject())).system.drama];
  });
  expect(drama).toEqual([5, 2]);
});

test("K20: the focus stays near a control that has gone, and a refusal for reach offers the move", async () => {
  const { table, gm } = await openFight("pool", { seats: [], tracker: false });
  const focusIsIn = (locator) =>
    expect.poll(() => locator.evaluate((each) => each.matches(":focus-within"))).toBe(true);
  await gm.evaluate(() => game.system.api.setUpSample("pool").then(() => ui.sidebar.changeTab("combat", "primary")));
  await pressByKeyboard(button(gm.locator("#combat"), "Begin the fight"));
  await focusIsIn(popout(gm).locator(".pnp-board"));

  const isaude = row(gm, "Isaude Verrin");
  await pressByKeyboard(button(isaude, "Attack"));
  await focusIsIn(top(gm).getByRole("combobox").first());
  const target = top(gm).getByRole("combobox", { name: "Target" });
  expect((await target.locator("option").allInnerTexts()).slice(0, 2)).toEqual(["No target", "Captain Roake"]);
  await target.selectOption({ label: "Captain Roake" });
  await gm.keyboard.press("Enter");
  await loadDice(gm, [...Array(5).fill(4), ...Array(12).fill(1)]);
  await button(gm.locator(".pnp-confirm"), "Move into reach").click();
  await expect.poll(() => top(gm).getByRole("spinbutton", { name: "Actions this round" }).inputValue()).toBe("2");
  await gm.keyboard.press("Enter");
  await expect.poll(() => isaude.locator(".pnp-pool-area").innerText()).toBe("Hallway");
  await focusIsIn(top(gm));
  await gm.keyboard.press("Enter");
  await expect.poll(() => isaude.locator(".pnp-finished").count()).toBe(1);
  await focusIsIn(isaude);

  await pressByKeyboard(button(row(gm, "Goon 1"), "Pass"));
  await table.settle();
  await focusIsIn(row(gm, "Goon 1"));
  await pressByKeyboard(button(isaude, "Isaude Verrin"));
  const skill = top(gm).locator("[data-click=openItem]").first();
  for (let times = 0; times < 2; times++) {
    await pressByKeyboard(skill);
    await focusIsIn(gm.locator(".application:has(.pnp-item-sheet)"));
    await gm.keyboard.press("Escape");
    await focusIsIn(skill);
  }
});
