import { expect, test } from "vitest";
import { call, notices, openFight, openSheet, stored, update } from "../support/fight.js";
import { popout } from "../support/page.js";
import { axe, loadDice } from "../support/table.js";

const rowOf = (page, name) => page.locator("#combat-popout .pnp-fighter", { hasText: name }).first();
const dialogOf = (page) => page.locator(".pnp-form-window");
const lastCard = (page) => page.locator("#chat .chat-message").last();
const SHIFT = { modifiers: ["Shift"] };

const hurt = async (page, uuid) => {
  const { stun, wounds } = await stored(page, uuid);
  return [stun.cause, wounds.value];
};

test("two players fight three rounds, one of them a clash in which Seizing changes who is hurt", async () => {
  const { table, gm, player1, player2, ...cast } = await openFight("pool", { seats: ["player1", "player2"] });
  await gm.evaluate(() => {
    const thugs = game.combat.combatants.filter(({ name }) => name.startsWith("Thug")).map(({ id }) => id);
    return game.combat.deleteEmbeddedDocuments("Combatant", thugs).then(() => {});
  });
  const press = async (within, name, faces = [], options = {}) => {
    await loadDice(gm, faces);
    await within.getByRole("button", { name, exact: true }).click(options);
    await table.settle();
  };
  const board = (page) => page.locator("#combat-popout");
  const aim = (page, name) => rowOf(page, name).locator("[data-click=target]").click();
  const [foe, zed, yara] = [rowOf(gm, "Masked man"), rowOf(player1, "Zed"), rowOf(player2, "Yara")];
  await board(gm).locator("[data-click=begin]").click();
  await Promise.all([aim(player1, "Masked man"), aim(player2, "Masked man"), aim(gm, "Yara")]);

  // Round 1 is free. Zed declares two actions on his row, and the dialog takes a die for it.
  await zed.getByRole("combobox").selectOption("2");
  await table.settle();
  await press(zed, "Attack");
  await dialogOf(player1).getByLabel("Bonus dice").fill("2");
  await table.settle();
  expect(await dialogOf(player1).locator("[data-shown=dice]").innerText()).toBe("4");
  expect(await dialogOf(player1).innerText()).not.toMatch(/Put out|(?<!Expected )Wound/i);
  await press(dialogOf(player1), "Roll", [4, 1, 1, 1, 4, 4, 1]);
  expect(await lastCard(player1).locator(".pnp-dice").first().locator(".pnp-die").count()).toBe(4);
  expect(await hurt(player2, cast.foe)).toEqual(["physical", 0]);
  await press(foe.getByRole("group", { name: "Recover" }), "Roll", [4], SHIFT);
  expect(await hurt(player2, cast.foe)).toEqual(["none", 0]);
  expect(await rowOf(player2, "Zed").getByRole("button", { name: "Attack" }).count()).toBe(0);
  await board(gm).locator("[data-click=nextRound]").click();
  await table.settle();

  // Round 2: the foe rolls 2 successes to Yara's 1, and only her Seizing puts her first.
  await press(yara, "Seize", [6], SHIFT);
  await press(yara, "Attack", [4, 1], SHIFT);
  await press(foe, "Attack", [4, 4, 1], SHIFT);
  expect(await board(player2).innerText()).toMatch("Still to roll: Zed");
  expect(await popout(player2).locator(".pnp-pool-order").count()).toBe(0);
  expect(await lastCard(player2).locator(".pnp-die").count()).toBe(0);
  await press(zed, "Pass");
  expect(await popout(player1).locator(".pnp-pool-order li").allInnerTexts()).toEqual([
    expect.stringMatching(/3\s+Yara attacks Masked man\s+1 rolled \+ 2 Seized/),
    expect.stringMatching(/2\s+Masked man attacks Yara/),
  ]);
  expect(await axe(gm, "#combat-popout .pnp")).toEqual([]);
  await press(board(gm), "Land next", [6, 6, 6]);
  await press(board(gm), "Land all");
  expect([await hurt(gm, cast.foe), await hurt(gm, cast.yara)]).toEqual([
    ["physical", 4],
    ["none", 0],
  ]);
  expect(await popout(player1).locator(".pnp-pool-outcome").allTextContents()).toEqual(["Mortal Wound", "Too late"]);
  expect(await player2.locator("#chat").innerText()).toMatch("Masked man was put out by a faster hit");
  await board(gm).locator("[data-click=nextRound]").click();
  await table.settle();

  // Round 3: the foe's roll has come round for the GM alone, and a further wound ends it.
  expect(
    await lastCard(player1)
      .getByRole("button", { name: /Keep going/ })
      .count(),
  ).toBe(0);
  await press(lastCard(gm), "Keep going: spend Drama");
  expect(await foe.innerText()).toMatch("Keeps going");
  const sheet = await openSheet(player1, cast.zed);
  await press(sheet, "Attack with Sword, 3D", [4, 1, 1, 4, 4, 1], SHIFT);
  await press(sheet, "Attack with Sword, 3D", [], SHIFT);
  expect((await notices(player1)).at(-1)).toMatch(/no actions left.*P5/);
  await table.reload(player2);
  expect((await stored(player2, cast.foe)).mortal).toMatchObject({ going: false, spent: true });
  expect(await rowOf(player2, "Zed").innerText()).toMatch("Done");
});

test("K17: bonuses show on the sheet and in the roll, and never reach the stored ratings", async () => {
  const { table, gm, player1, zed } = await openFight("pool", { generation: 13, theme: "light" });
  await gm.evaluate(async (uuid) => {
    const modifiers = ["defense", "toughness", "skill"].map((target) => ({
      target,
      skill: "Fighting",
      value: 2,
      always: true,
    }));
    modifiers.push({ target: "skill", skill: "Fighting", value: 1, always: false });
    await fromUuidSync(uuid).createEmbeddedDocuments("Item", [
      { type: "talent", name: "Veteran", system: { modifiers } },
    ]);
  }, zed);
  const sheet = await openSheet(player1, zed);
  for (const [name, value] of Object.entries({ Will: "4", Might: "3", Shooting: "2" })) {
    await sheet.getByRole("spinbutton", { name }).fill(value);
    await player1.keyboard.press("Tab");
    await table.settle();
  }
  expect(await sheet.locator(".pnp-pool-fixed summary b").allInnerTexts()).toEqual(["3", "5"]);
  expect((await stored(gm, zed)).attributes).toEqual({ might: 3, finesse: 2, will: 4, cunning: 2 });
  const skills = (uuid) =>
    fromUuidSync(uuid)
      .toObject()
      .items.flatMap(({ type, name, system }) => (type === "skill" ? `${name} ${system.rating}` : []));
  expect(await gm.evaluate(skills, zed)).toEqual(["Fighting 1", "Shooting 2"]);

  await sheet.getByRole("button", { name: "Roll Fighting, 5D" }).click();
  await dialogOf(player1).getByLabel("Veteran: +1D").check();
  await dialogOf(player1).getByRole("button", { name: "3 actions" }).click();
  await table.settle();
  // Each die misses half the time, so four rolls of 3 dice pass 3.5 times, and five of 2 dice pass 3.75 times.
  const expected = await dialogOf(player1).locator("[data-shown=expected]").allInnerTexts();
  expect(expected).toEqual(["1.0", "1.9", "2.8", "3.5", "3.8", "3.0"]);
  expect(await dialogOf(player1).getByRole("row", { name: /Best/ }).innerText()).toContain("5 actions");
  expect(await axe(player1, ".pnp-window .pnp")).toEqual([]);
  await dialogOf(player1).getByRole("button", { name: "Roll", exact: true }).click();
  await table.settle();
  expect(await lastCard(player1).locator(".pnp-die").count()).toBe(4);

  // Wounds that are lowered and raised again by hand leave no death behind.
  await update(gm, zed, { "system.wounds.value": 4, "system.mortal.dead": true });
  for (const box of ["Wounds 2", "Wounds 4"]) {
    await table.settle();
    await sheet.getByRole("button", { name: box, exact: true }).click();
  }
  await table.settle();
  expect(await stored(gm, zed)).toMatchObject({ wounds: { value: 4 }, mortal: { dead: false } });
  expect(await sheet.getByRole("group", { name: "Keep going" }).getByRole("button").count()).toBe(3);
});

test("K10: the board keeps the speeds of private rolls and hidden characters from players", async () => {
  const { table, gm, player1, zed, foe, thugs } = await openFight("pool", { begin: true, generation: 13 });
  await gm.evaluate(async () => {
    await game.combat.combatants.find(({ name }) => name === "Thug 1").update({ hidden: true });
    const idle = game.combat.combatants.filter(({ name }) => ["Yara", "Thug 2", "Thug 3"].includes(name));
    await game.combat.deleteEmbeddedDocuments(
      "Combatant",
      idle.map(({ id }) => id),
    );
  });
  await player1.getByRole("button", { name: "Call a clash" }).click();
  await table.settle();
  await call(player1, "attack", zed, { targets: [foe] });
  await call(gm, "attack", foe, { targets: [zed], mode: "gm" });
  await table.settle();
  expect(await popout(player1).locator(".pnp-pool-waiting").innerText()).toMatch("Waiting for the GM");
  await call(gm, "attack", thugs[0], { targets: [zed] });
  await table.settle();
  const order = (page) => popout(page).locator(".pnp-pool-order b").allInnerTexts();
  expect(await order(gm)).toHaveLength(3);
  expect(await order(player1)).toEqual(["Zed attacks Masked man"]);
});

test("a player's Grenade from the compendium hits everyone who is ticked, and a sword makes them choose", async () => {
  const { table, gm, player1, ...cast } = await openFight("pool", { begin: true });
  await gm.evaluate(async (zed) => {
    const items = await game.packs.get("pool-and-pull.equipment").getDocuments();
    await fromUuidSync(zed).createEmbeddedDocuments("Item", [items.find(({ name }) => name === "Grenade").toObject()]);
  }, cast.zed);
  await table.settle();
  const dialog = dialogOf(player1);
  await rowOf(player1, "Zed").getByRole("button", { name: "Attack", exact: true }).click();
  await dialog.getByLabel("Weapon").selectOption({ label: "Grenade" });
  await dialog.getByRole("button", { name: "Everyone" }).click();
  await table.settle();
  await dialog.getByLabel("Yara").uncheck();
  await dialog.getByLabel("Weapon").selectOption({ label: "Sword" });
  await table.settle();
  expect(await dialog.innerText()).toContain("4 are chosen");
  await dialog.getByLabel("Weapon").selectOption({ label: "Grenade" });
  await table.settle();
  await loadDice(gm, [4, 1, 4, 4, 1, 1, 1]);
  await dialog.getByRole("button", { name: "Roll", exact: true }).click();
  await table.settle();
  const stuns = await Promise.all([cast.yara, cast.foe, ...cast.thugs].map(async (uuid) => (await hurt(gm, uuid))[0]));
  expect(stuns).toEqual(["none", "physical", "physical", "physical", "physical"]);
});
