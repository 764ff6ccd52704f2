import { expect, onTestFinished, test } from "vitest";
import { openMap } from "../areas/map-window.js";
import { castOf, census, controls, GOON, lastNotice } from "../encounters/support.js";
import { drop, openFight, update } from "../support/fight.js";
import { button, popout } from "../support/page.js";
import { axe, openTable } from "../support/table.js";

/** Runs in the GM's window: a map, with the heroes apart and one thug lying in wait. */
async function furnish() {
  const areas = ["Gate", "Yard", "Keep"].map((name) => ({ id: name.toLowerCase(), name }));
  const links = [
    { id: "a", from: "gate", to: "yard" },
    { id: "b", from: "yard", to: "keep" },
  ];
  await game.combat.update({
    system: { map: { areas, links }, pool: { complications: [{ name: "Fog", ranged: true }] } },
  });
  const places = {
    Zed: "gate",
    Yara: "yard",
    "Masked man": "keep",
    "Thug 1": "yard",
    "Thug 2": "yard",
    "Thug 3": "keep",
  };
  const updates = game.combat.combatants.map(({ id, name }) => ({
    _id: id,
    "system.place.area": places[name],
    ...(name === "Thug 3" && { hidden: true, "system.tactic": "coward" }),
  }));
  await game.combat.updateEmbeddedDocuments("Combatant", updates);
}

const CASTLE = ["Masked man, keep", "Thug 1, yard", "Thug 2, yard", "Thug 3, keep, coward, hidden"];
const entryNamed = (page, name) => page.evaluate((name) => game.journal.getName(name).uuid, name);

test("a saved encounter comes back rested, with today's party, however the world has changed", async () => {
  const { table, gm, player1, foe, thugs, zed } = await openFight("pool");
  const { form, page, press, open, save, endFights, writesOf } = controls(table, gm);
  await gm.evaluate(furnish);
  await update(gm, thugs[0], { "system.wounds.value": 1, "system.attributes.might": 5 });
  for (const uuid of [foe, zed]) await update(gm, uuid, { "system.wounds.value": 2 });
  expect(await save("<b>Castle</b>")).toContain("Changes to single copies are not saved: Thug.");
  // Saving it again under another name must not part the first page from its tokens.
  await save("Copy");
  await press(popout(gm), "Save…");
  await form.getByLabel("Name").fill("Copy");
  await table.settle();
  expect(await form.innerText()).toContain("There is a page of this name already.");
  await press(form, "Cancel");
  await endFights();
  const entry = await entryNamed(gm, "<b>Castle</b>");
  await open(entry);
  expect(await page.locator(".pnp-area", { hasText: "Yard" }).innerText()).toMatch(/Yara\s+Thug\s+×2/);
  expect(await axe(gm, ".pnp-encounter")).toEqual([]);

  // The tokens are found again. Only the foes are rested.
  const before = await census(gm);
  await press(page, "Deploy");
  expect(await castOf(gm)).toEqual([...CASTLE, "Yara, yard", "Zed, gate, hurt"]);
  expect(await census(gm)).toEqual({ ...before, combats: 1 });
  expect(await gm.evaluate(() => game.combat.system.pool.complications.map(({ name }) => name))).toEqual(["Fog"]);
  expect(await popout(player1).innerText()).not.toMatch(/Thug 3|Secret Duke/);

  // Even a player who is given the journal learns nothing.
  await update(gm, entry, { "ownership.default": 3 });
  await table.settle();
  await open(entry, player1);
  expect(await player1.locator(".pnp-encounter").textContent()).toMatch(/^\s*Only a GM can see this encounter.\s*$/);

  // Next week, Yara stays at home, a newcomer joins, and the thugs have a new name.
  await endFights();
  await gm.evaluate(async () => {
    await game.actors.getName("Thug").update({ name: "Rat" });
    const owner = game.users.find((user) => !user.isGM);
    await Actor.create({ name: "Xan", type: "pool", ownership: { [owner.id]: 3 } });
  });
  await table.settle();
  await page.getByRole("checkbox", { name: "Yara" }).uncheck();
  await page.getByRole("checkbox", { name: /Put tokens/ }).uncheck();
  const more = button(page, "One more of Rat").first();
  await more.dblclick();
  await table.settle();
  expect(await more.evaluate((each) => each === each.ownerDocument.activeElement)).toBe(true);
  const rats = [1, 2, 3, 4].map((number) => `Rat ${number}, yard`);
  const nextWeek = ["Masked man, keep", ...rats, "Rat 5, keep, coward, hidden", "Xan, gate", "Zed, gate, hurt"];
  const withNoTokens = nextWeek.map((line) => `${line}, no token`);
  // The forecast counts the same cast, and writes nothing.
  expect(await writesOf(() => press(page, "Forecast"))).toBe(0);
  const forecast = await gm.evaluate(
    async (uuid) => game.system.api.forecast(fromUuidSync(uuid), { fights: 20, workers: 0 }),
    entry,
  );
  expect(forecast.cast.map(({ name }) => name).sort()).toEqual(nextWeek.map((line) => line.split(",")[0]));
  await gm.locator(".pnp-forecast-window [data-action=close]").dispatchEvent("click");
  // The folder, the copies, the encounter, its combatants and making it active, and four for the map's card.
  expect(await writesOf(() => press(page, "Deploy"))).toBeLessThanOrEqual(9);
  expect(await castOf(gm)).toEqual(withNoTokens);

  // The copies serve again.
  const { actors } = await census(gm);
  await gm.evaluate(() => void game.actors.getName("Rat 2").update({ "system.wounds.value": 1 }));
  await endFights();
  await press(page, "Deploy");
  expect([await castOf(gm), (await census(gm)).actors]).toEqual([withNoTokens, actors]);

  // They are saved as so many of their original.
  await save("", "<b>Castle</b>");
  const rows = await gm.evaluate((uuid) => fromUuidSync(uuid).pages.contents[0].system.cast, entry);
  expect(rows.map(({ name, copies }) => `${copies} ${name}`)).toEqual(["1 Secret Duke", "4 Rat", "1 Rat"]);

  // A foe who is out arrives rested, and an ally does not.
  await update(gm, foe, { "system.wounds.value": 4 });
  const setSide = (side) =>
    gm.evaluate(
      async ([uuid, side]) => {
        const [page] = fromUuidSync(uuid).pages;
        const cast = page.system.cast.map((row, at) => (at ? row : { ...row, side }));
        await page.update({ "system.cast": cast });
      },
      [entry, side],
    );
  for (const [side, marks] of Object.entries({ heroes: 1, foes: 0 })) {
    await setSide(side);
    await table.settle();
    expect(await page.locator(".pnp-cast-row .pnp-chip-grave").count(), side).toBe(marks);
  }

  await endFights();
  await gm.evaluate(() => void game.actors.getName("Rat").delete());
  await table.settle();
  expect(await writesOf(() => press(page, "Deploy"))).toBe(0);
  expect(await lastNotice(gm)).toContain("needs actors that no longer exist: Rat.");
  await drop(page.getByText("This actor no longer exists").first(), GOON);
  await table.settle();
  await press(page, "Deploy");
  expect(await castOf(gm)).toEqual(withNoTokens.map((line) => line.replace("Rat", "Goon")).sort());
});

test("a compendium's encounter is deployed whole or not at all, twice, and into a fight that is running", async () => {
  const table = await openTable({ generation: 13 });
  onTestFinished(() => table.close());
  const gm = await table.seat("gm", { tracker: true, theme: "light" });
  const { form, page, press, open, save, endFights } = controls(table, gm);
  const entry = await gm.evaluate(
    () => game.packs.get("pool-and-pull.encounters").index.getName("A Word from Mr. Sunday").uuid,
  );
  await open(entry);
  const count = page.getByRole("spinbutton", { name: "How many of Henchman" });
  for (const typed of ["2", "2.5"]) {
    await count.fill(typed);
    await count.blur();
    await table.settle();
  }
  expect([await count.inputValue(), await lastNotice(gm)]).toEqual(["2", expect.stringContaining("whole number")]);
  await press(page, "Remove Attack dog");
  expect(await axe(gm, ".pnp-encounter")).toEqual([]);

  // A module keeps one of them out.
  const hook = await gm.evaluate(() => Hooks.on("preCreateCombatant", ({ token }) => token.name !== "Henchman 2"));
  await press(page, "Deploy");
  expect(await lastNotice(gm)).toContain("nobody has joined");
  expect([await census(gm), await gm.evaluate(() => game.folders.size)]).toEqual([
    { actors: 0, combats: 0, tokens: 0 },
    0,
  ]);
  await gm.evaluate((id) => Hooks.off("preCreateCombatant", id), hook);

  await press(page, "Deploy");
  const first = await castOf(gm);
  expect(first.filter((name) => /Hench|Sunday/.test(name))).toEqual(["Henchman 1", "Henchman 2", "Mr. Sunday"]);
  expect(await census(gm)).toEqual({ actors: 4, combats: 1, tokens: 5 });
  await gm.evaluate(async () => {
    await game.combat.startCombat();
    await game.actors.getName("Mr. Sunday").update({ "system.harm.physical.value": 2 });
  });
  await press(page, "Deploy");
  expect(await gm.locator(".pnp-confirm").innerText()).toContain("in the tracker already");
  await press(gm.locator(".pnp-confirm"), "Cancel");
  expect(await census(gm)).toEqual({ actors: 4, combats: 1, tokens: 5 });

  // The villain who is fighting keeps his harm, and a copy of him comes.
  const acting = () => gm.evaluate(() => game.combat.combatant.id);
  const wasActing = await acting();
  await press(page, "Add to the fight");
  const henchmen = [1, 2, 3, 4].map((number) => `Henchman ${number}`);
  expect((await castOf(gm)).filter((name) => /Hench|Sunday/.test(name))).toEqual([
    ...henchmen,
    "Mr. Sunday 2",
    "Mr. Sunday, hurt",
  ]);
  expect([await acting(), await census(gm)]).toEqual([wasActing, { actors: 4, combats: 1, tokens: 8 }]);
  const squares = await gm.evaluate(() => game.scenes.active.tokens.map(({ x, y }) => `${x} ${y}`));
  expect(new Set(squares).size).toBe(8);

  // In a compendium it names the bundled actors, so a world without the imports can deploy it.
  await gm.evaluate(() => game.packs.get("pool-and-pull.maps").configure({ locked: false }));
  await save("Sunday best", "A new entry in the compendium Area Maps");
  await endFights();
  await gm.evaluate(async () => {
    await game.scenes.active.update({ active: false });
    await Actor.deleteDocuments(game.actors.map(({ id }) => id));
  });
  await press(popout(gm), "Load…");
  await form.getByLabel("Encounter").selectOption({ label: "Sunday best (Area Maps)" });
  await press(form, "Deploy");
  expect((await castOf(gm)).length).toBe(8);
  expect(await gm.evaluate(() => game.journal.size)).toBe(0);
});

test("dropped actors join in any number, on the tracker or in an Area, before the fight and during it", async () => {
  const { table, gm, player1, zed, foe } = await openFight("pool");
  const { form, press, endFights, writesOf } = controls(table, gm);
  const board = popout(gm).locator(".pnp-board");
  const answer = async (typed) => {
    await table.settle();
    await gm.keyboard.type(typed);
    await gm.keyboard.press("Enter");
    await table.settle();
  };
  await endFights();
  await drop(board, GOON);
  await answer("201");
  expect([await lastNotice(gm), (await census(gm)).combats]).toEqual([expect.stringContaining("200"), 0]);
  expect(await axe(gm, ".pnp-form")).toEqual([]);
  await form.getByLabel("How many").clear();
  // The encounter, the folder, the import, the tokens and the combatants.
  expect(await writesOf(() => answer("8"))).toBe(5);
  await drop(board, foe);
  await answer("");
  await press(board, "Party");
  const goons = (...numbers) => numbers.map((number) => `Goon ${number}`);
  expect(await castOf(gm)).toEqual([...goons(1, 2, 3, 4, 5, 6, 7, 8), "Masked man", "Yara", "Zed"]);
  expect([await census(gm), await button(board, "Party").count()]).toEqual([{ actors: 5, combats: 1, tokens: 14 }, 0]);

  await drop(board, zed);
  await table.settle();
  expect(await lastNotice(gm)).toBe("Zed is already in this encounter.");
  await drop(board, "Compendium.pool-and-pull.cards-foes.Actor.ssOEfdCXk6W0Wi6N");
  await table.settle();
  expect(await lastNotice(gm)).toContain("Bravo does not play the dice pool");
  await drop(popout(player1).locator(".pnp-board"), foe);
  await table.settle();
  expect(await player1.locator(".pnp-form, .pnp-cast-tools").count()).toBe(0);

  await press(popout(gm), "Begin the fight");
  const map = await openMap(table, gm);
  await map.type("Yard - Keep");
  await drop(map.area("Keep"), GOON);
  await form.getByLabel("Tactic").selectOption("brute");
  await form.getByLabel("Hidden").check();
  await form.getByLabel("How many").focus();
  await answer("2");
  expect(await map.occupants("Keep")).toEqual(goons(9, 10));
  expect((await castOf(gm)).filter((line) => line.endsWith("brute, hidden")).length).toBe(2);
  expect((await census(gm)).actors).toBe(5);
  expect(await player1.locator("body").innerText()).not.toMatch(/Goon (9|10)/);

  await gm.evaluate(async () => void (await game.actors.getName("Goon").update({ name: "Rat" })));
  await table.settle();
  expect(await map.occupants("Keep")).toEqual(["Rat 9", "Rat 10"]);
});
