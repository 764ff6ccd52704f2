import { expect, test } from "vitest";
import {
  BARE_STUN,
  call,
  cardOf,
  drop,
  notices,
  openFight,
  openSheet,
  statuses,
  stored,
  update,
} from "../support/fight.js";
import { loadDice } from "../support/table.js";

const toggle = (page, uuid, id) =>
  page.evaluate(
    ([uuid, id]) =>
      fromUuidSync(uuid)
        .toggleStatusEffect(id)
        .then(() => {}),
    [uuid, id],
  );
const itemNames = (page, uuid) =>
  page.evaluate(
    (uuid) =>
      fromUuidSync(uuid)
        .items.map(({ name }) => name)
        .sort(),
    uuid,
  );

test("K4: the token menu, the sheet and a card set one Stun, with one marker, one penalty and one way back", async () => {
  const { table, gm, player1, zed, foe } = await openFight("pool");
  const sheet = await openSheet(player1, zed);
  const shown = async () => {
    await table.settle();
    const marked = await player1
      .locator("#combat-popout .pnp-fighter", { hasText: "Zed" })
      .locator(".pnp-chip", { hasText: "Stunned" })
      .count();
    const dice = await sheet.locator("[data-item-id] [data-click=attack]").innerText();
    return [await statuses(gm, zed), await sheet.getByLabel("Stun").inputValue(), marked, dice.trim()];
  };
  const ways = [
    () => toggle(player1, zed, "stunned"),
    () => sheet.getByLabel("Stun").selectOption("physical"),
    () => loadDice(gm, BARE_STUN).then(() => call(gm, "attack", foe, { weapon: "Sword", targets: [zed] })),
  ];
  for (const stun of ways) {
    await stun();
    await expect.poll(shown).toEqual([["stunned"], "physical", 1, "2D"]);
    await toggle(player1, zed, "stunned");
    await expect.poll(shown).toEqual([[], "none", 0, "3D"]);
  }

  await toggle(gm, foe, "out");
  await expect.poll(() => statuses(gm, foe)).toContain("out");
  await gm.evaluate(
    (uuid) =>
      fromUuidSync(uuid)
        .effects.find((effect) => effect.statuses.has("out"))
        .delete()
        .then(() => {}),
    foe,
  );
  await expect.poll(() => statuses(gm, foe)).toContain("out");
  await toggle(gm, foe, "out");
  await expect.poll(() => statuses(gm, foe)).not.toContain("out");
});

test("K4: an unlinked token keeps one marker however often it is set, and loses one that has another id", async () => {
  const {
    table,
    gm,
    thugs: [thug],
  } = await openFight("pool");
  const effects = () => gm.evaluate((uuid) => fromUuidSync(uuid).token.toObject().delta.effects?.length ?? 0, thug);
  for (let times = 0; times < 7; times++) {
    await toggle(gm, thug, "stunned");
    await table.settle();
  }
  expect([await statuses(gm, thug), await effects()]).toEqual([["stunned"], 1]);

  await gm.evaluate(async (uuid) => {
    const marker = await CONFIG.ActiveEffect.documentClass.fromStatusEffect("stunned");
    await fromUuidSync(uuid).createEmbeddedDocuments("ActiveEffect", [marker.toObject()]);
  }, thug);
  await toggle(gm, thug, "stunned");
  await expect.poll(() => statuses(gm, thug)).toEqual([]);
});

test("K16: a wound does not eat a half-typed note, and tabbing through the attributes saves them all", async () => {
  const { table, gm, player1, zed } = await openFight("pool");
  const sheet = await openSheet(player1, zed);
  await player1.evaluate(() => void (practice.mischief.delayWrites = 40));
  await sheet.getByRole("spinbutton", { name: "Might" }).focus();
  await player1.keyboard.press("Control+A");
  for (const digit of "5431") for (const key of [digit, "Tab", "Tab"]) await player1.keyboard.press(key);
  await expect
    .poll(async () => (await stored(gm, zed)).attributes)
    .toEqual({ might: 5, finesse: 4, will: 3, cunning: 1 });

  await sheet.getByRole("button", { name: "Notes" }).click();
  await sheet.getByRole("group", { name: "Notes" }).getByRole("button", { name: "Edit text" }).click();
  await player1.keyboard.type("Owes the\nduke");
  await update(gm, zed, { "system.wounds.value": 1 });
  await sheet.getByRole("group", { name: "Wounds: 1 of 4" }).waitFor();
  await player1.keyboard.type(" a horse");
  await player1.evaluate(
    (uuid) =>
      fromUuidSync(uuid)
        .sheet.close()
        .then(() => {}),
    zed,
  );
  await expect.poll(async () => (await stored(gm, zed)).notes).toBe("<p>Owes the</p><p>duke a horse</p>");
  expect((await stored(gm, zed)).wounds.value).toBe(1);
  await table.settle();
  const notes = (await openSheet(player1, zed)).getByRole("group", { name: "Notes" });
  expect(await notes.locator("p").allTextContents()).toEqual(["Owes the", "duke a horse"]);
});

test("a rating that is not whole, or is past its limit, is refused by name on a sheet and from a macro", async () => {
  const { gm, zed } = await openFight("pool", { seats: [] });
  const might = (await openSheet(gm, zed)).getByRole("spinbutton", { name: "Might" });
  for (const [typed, cause] of [
    ["2.5", /Might must be a whole number, not 2\.5/],
    ["21", /Might must be from 0 to 20, not 21/],
    ["", /Might/],
  ]) {
    await gm.evaluate(() => void practice.notices.splice(0));
    await might.fill(typed);
    await might.press("Tab");
    await expect.poll(async () => (await notices(gm)).at(-1)).toMatch(cause);
    expect(await might.inputValue()).toBe("2");
  }
  await expect(update(gm, zed, { "system.attributes.might": 2.5 })).rejects.toThrow(
    "system.attributes.might must be a whole number",
  );
  expect((await stored(gm, zed)).attributes.might).toBe(2);
});

test("K18: one drop makes one item; the other game's item, an observer's drop and a locked compendium are refused", async () => {
  const { table, gm, player1, zed, yara } = await openFight("pool");
  const [rope, knack, packed] = await gm.evaluate(async () => {
    const items = await Item.createDocuments([
      { name: "Rope", type: "gear" },
      { name: "Knack", type: "ability" },
    ]);
    const actors = (
      await Promise.all(
        game.packs.filter(({ documentName }) => documentName === "Actor").map((pack) => pack.getDocuments()),
      )
    ).flat();
    return [...items, actors.find(({ type }) => type === "pool")].map(({ uuid }) => uuid);
  });
  await update(gm, yara, { "ownership.default": 2 });
  const sheet = await openSheet(gm, zed);
  for (const tab of ["Gear", "Notes", "Gear"]) await sheet.getByRole("button", { name: tab, exact: true }).click();
  await drop(sheet.locator(".pnp-page"), rope);
  await drop(sheet.locator(".pnp-page"), knack);
  await expect.poll(async () => (await notices(gm)).at(-1)).toMatch(/Knack is not an item/);
  await table.settle();
  expect(await itemNames(gm, zed)).toEqual(["Fighting", "Rope", "Sword"]);

  const writes = () => Promise.all([gm, player1].map((page) => page.evaluate(() => practice.counters.writes)));
  const before = await writes();
  for (const [page, uuid] of [
    [gm, packed],
    [player1, yara],
  ]) {
    const readOnly = await openSheet(page, uuid);
    await readOnly.getByRole("button", { name: "Gear", exact: true }).click();
    await drop(readOnly.locator(".pnp-page"), rope);
    expect(
      await readOnly.locator(".pnp :is(input, select, textarea, button):enabled:not([data-harmless])").count(),
    ).toBe(0);
  }
  await table.settle();
  expect(await writes()).toEqual(before);
});

test("K10: a limited view shows the token's name and what anyone can see, and nothing else", async () => {
  const { table, gm, player1, foe } = await openFight("pool");
  await update(gm, foe, { "ownership.default": 1, system: { look: "Tall, in grey.", notes: "Is the duke." } });
  await table.settle();
  const sheet = await openSheet(player1, foe);
  expect((await sheet.locator(".pnp").innerText()).split(/\n+/)).toEqual(["Masked man", "Tall, in grey."]);
  expect(await sheet.innerHTML()).not.toMatch(/duke/i);
});

test("an item's sheet adds, edits and removes a modifier, which changes the roll", async () => {
  const { gm, zed } = await openFight("pool", { seats: [] });
  const sheet = await openSheet(gm, zed);
  await sheet.getByRole("button", { name: "Talents" }).click();
  await sheet.getByRole("button", { name: "Add to Talents" }).click();
  const item = gm.locator(".pnp-item-sheet");
  await item.getByRole("button", { name: "Add" }).click();
  await item.getByLabel("What it changes").selectOption("skill");
  await item.getByLabel("Which skill").fill("fighting");
  await item.getByLabel("Amount").fill("2");
  await item.getByLabel("Amount").press("Tab");
  await sheet.getByText("+2 fighting").waitFor();
  const dice = async () =>
    gm.evaluate(
      (id) => game.messages.get(id).rolls[0].faces.length,
      await call(gm, "roll", zed, { skill: "Fighting" }),
    );
  expect(await dice()).toBe(5);
  await item.getByRole("button", { name: "Remove this modifier" }).click();
  await item.getByText("None.").waitFor();
  expect(await dice()).toBe(3);
});

test("the rulings window changes a ruling, refuses an impossible one, and resets; old cards keep their results", async () => {
  const { table, gm, player1, zed } = await openFight("pool");
  const rollFours = async () => {
    await loadDice(gm, [4, 4]);
    return cardOf(player1, await call(player1, "roll", zed, { attribute: "will" })).locator(".pnp-outcome strong");
  };
  const old = await rollFours();
  await gm.evaluate(() =>
    new (game.settings.menus.get("pool-and-pull.rulingsWindow").type)().render({ force: true }).then(() => {}),
  );
  const window = gm.locator(".pnp-rulings");
  expect(await window.innerText()).toContain("Pool & Pull’s own rulings");
  const set = async (label, value) => {
    await window.getByLabel(label).fill(value);
    await gm.keyboard.press("Tab");
    await table.settle();
  };
  await set("Lowest success", "7");
  expect((await notices(gm)).at(-1)).toMatch(/from 1 to 6, not 7/);
  await set("Lowest success", "5");
  await set("The Mortal Wound", "6");
  expect(await (await rollFours()).textContent()).toBe("Failure");
  await table.reload(player1);
  expect(await old.textContent()).toBe("Success");
  expect(await gm.evaluate((uuid) => fromUuidSync(uuid).system.wounds.max, zed)).toBe(6);

  await window.getByRole("button", { name: "Reset to our rulings" }).click();
  await gm.locator(".application", { hasText: "Put every ruling back" }).getByRole("button", { name: "Reset" }).click();
  await expect.poll(() => window.getByLabel("Lowest success").inputValue()).toBe("4");
  expect(await (await rollFours()).textContent()).toBe("Success");

  await window.getByLabel("Lowest success").fill("5");
  await gm.keyboard.press("Escape");
  await table.settle();
  expect(await (await rollFours()).textContent(), "what is typed is saved as the window closes").toBe("Failure");
});
