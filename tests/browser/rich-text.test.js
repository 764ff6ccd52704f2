import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { drop, notices, openSheet, stored, update } from "../support/fight.js";
import { axe, openTable } from "../support/table.js";
import { savedWorld } from "../worlds/support.js";

const OLD = '  <b> a < b && c &amp;\n<p>kept</p>\n\n\n<img src=x onerror="globalThis.ran = true">';
const OLD_AS_HTML =
  "<p>&nbsp;&nbsp;&lt;b&gt; a &lt; b &amp;&amp; c &amp;amp;<br>&lt;p&gt;kept&lt;/p&gt;</p>" +
  '<p><br>&lt;img src=x onerror="globalThis.ran = true"&gt;</p>';
const SECRET = '<section class="secret" id="secret-1"><p>A spy.</p></section>';

const world = savedWorld(1);
// The tests go by the default rulings and settings.
world.Setting = world.Setting.filter(({ key }) => key.endsWith("welcomed"));
const old = world.Actor.find(({ name }) => name === "Zed");
const token = world.Scene[0].tokens.find(({ delta }) => delta?.items?.length);
Object.assign(old.system, { notes: OLD, look: OLD });
token.delta.system = { ...token.delta.system, notes: OLD };
for (const item of [old.items[0], world.Item[0], token.delta.items[0]]) item.system.description = OLD;

let table, gm, player;

const button = (within, name) => within.getByRole("button", { name, exact: true });
const notesOn = (sheet) => sheet.getByRole("group", { name: "Notes" });
const create = (data) =>
  gm.evaluate(async (data) => (await Actor.create({ name: "Ann", type: "pool", ...data })).uuid, data);

async function openTab(page, uuid, tab) {
  await table.settle();
  const sheet = await openSheet(page, uuid);
  await button(sheet, tab).click();
  await table.settle();
  return sheet;
}

beforeAll(async () => {
  table = await openTable({ saved: world });
  gm = await table.seat("gm");
  await gm.waitForFunction(() => practice.notices.some(({ text }) => text === "This world is up to date."));
  player = await table.seat("player1", { theme: "light" });
});

afterEach(async () => {
  for (const page of [gm, player]) {
    await page.evaluate(async () => {
      for (const app of [...foundry.applications.instances.values()])
        if (app.element.matches(".pnp-window")) await app.close();
    });
    expect(await page.evaluate(() => globalThis.ran)).toBeUndefined();
  }
});

afterAll(() => table.close());

describe("the text of format 1", () => {
  test("is converted once in the world, and reads as it did", async () => {
    const saved = await gm.evaluate(() => practice.saved());
    const same = (list, { _id }) => list.find((each) => each._id === _id);
    const [actor, { delta }] = [same(saved.Actor, old), same(saved.Scene[0].tokens, token)];
    const items = [same(actor.items, old.items[0]), same(saved.Item, world.Item[0]), delta.items[0]];
    const texts = [actor.system.notes, actor.system.look, delta.system.notes];
    expect([...texts, ...items.map(({ system }) => system.description)]).toEqual(Array(6).fill(OLD_AS_HTML));
    const sheet = await openTab(gm, `Actor.${old._id}`, "Notes");
    expect((await notesOn(sheet).locator(".editor-content").innerText()).replaceAll("\u00a0", " ")).toBe(OLD);
  });

  test("is converted once from a file, and an edit in a compendium saves the new format with it", async () => {
    const imported = await stored(gm, await create(old));
    expect((await stored(gm, await create({ system: imported }))).notes).toBe(OLD_AS_HTML);
    const written = await gm.evaluate(async (old) => {
      const pack = game.packs.get("pool-and-pull.pool-heroes");
      await pack.configure({ locked: false });
      const entry = await Actor.create(old, { pack: pack.collection });
      const changes = new Promise((resolve) => Hooks.once("updateItem", (_item, changed) => resolve(changed)));
      await entry.items.get(old.items[0]._id).update({ "system.equipped": false });
      return changes;
    }, old);
    expect(written.system).toMatchObject({ format: 2, equipped: false, description: OLD_AS_HTML });
  });

  test("can still be written by a macro", async () => {
    const uuid = await create({ system: { notes: "a < b\nc" } });
    await update(gm, uuid, { "system.notes": `${(await stored(gm, uuid)).notes}\nd && e` });
    expect((await stored(gm, uuid)).notes).toBe("<p>a &lt; b<br>c</p><p>d &amp;&amp; e</p>");
  });
});

describe("rich text", () => {
  test("rolls for the sheet's character and follows links, also from an item's row", async () => {
    const other = await create({ name: "Bo" });
    const items = [{ type: "gear", name: "Rope", system: { description: "Climb: @Roll[Might]" } }];
    const uuid = await create({ items, system: { notes: `@Roll[Will]{Resist} @UUID[${other}]` } });
    const lastRoller = () => gm.evaluate(() => JSON.parse(game.messages.contents.at(-1).system.record).intent.args);
    const sheet = await openTab(gm, uuid, "Gear");
    expect(await sheet.locator(".pnp-brief").textContent()).toBe("Climb: Roll Might");
    await button(sheet, "Description of Rope").press("Enter");
    await button(sheet, "Roll Might").click({ modifiers: ["Shift"] });
    await expect.poll(lastRoller).toMatchObject({ actor: uuid, attribute: "might" });
    await button(sheet, "Notes").click();
    await button(sheet, "Resist").click({ modifiers: ["Shift"] });
    await expect.poll(lastRoller).toMatchObject({ actor: uuid, attribute: "will" });
    expect(await axe(gm, ".pnp-sheet")).toEqual([]);
    await sheet.getByRole("link", { name: "Bo" }).click();
    await gm.locator(".window-title", { hasText: /^Bo$/ }).waitFor();
  });

  test("shows secrets only to owners, and runs nothing that is stored", async () => {
    const trap =
      '<p data-click="stepDrama" data-step="1">Tall.<img src="data:," onerror="globalThis.ran = true">' +
      '<a href="javascript:globalThis.ran = true">On</a><input name="system.drama" value="9"><style>*{display:none}</style></p>';
    const items = [{ type: "gear", name: "Rope", system: { description: `${SECRET}${trap}` } }];
    const uuid = await create({ ownership: { default: 2 }, items, system: { look: trap + SECRET, notes: SECRET } });
    const own = await openTab(gm, uuid, "Notes");
    expect(await own.getByText("A spy.").count()).toBe(2);
    await own.getByText("On", { exact: true }).click();
    await button(own, "Edit text").first().click();
    expect(await own.locator(".pnp-rich :is(input, style, [onerror], [href])").count()).toBe(0);

    const seen = await openTab(player, uuid, "Notes");
    expect(await seen.innerHTML()).not.toMatch(/spy|prose-mirror/);
    await button(seen, "Gear").click();
    await button(seen, "Description of Rope").click();
    await seen.locator(".pnp-unfolded").getByText("Tall.").waitFor();
    expect(await seen.innerHTML()).not.toMatch(/spy/);
    await update(gm, uuid, { "ownership.default": 1 });
    await seen.locator(".pnp-limited").getByText("Tall.").waitFor();
    expect(await seen.innerHTML()).not.toMatch(/spy/);
    expect((await stored(gm, uuid)).drama).toBe(3);
  });

  test("keeps what is being typed through redraws, and saves nothing that was not changed", async () => {
    const uuid = await create({ ownership: { default: 3 }, items: [{ type: "weapon", name: "Axe" }] });
    const axe = await gm.evaluate((uuid) => fromUuidSync(uuid).items.contents[0].uuid, uuid);
    await table.settle();
    const item = await openSheet(player, axe);
    await button(item, "Edit text").click();
    await player.keyboard.type("a < b");
    await update(gm, axe, { system: { kind: "powered", modifiers: [{ target: "damage" }] } });
    await item.getByLabel("Damage dice").waitFor();
    await player.keyboard.type(" @Roll[Will]");
    await button(item, "Save text").click();
    await button(item, "Roll Will").waitFor();
    await item.locator(".toggle:focus").waitFor();
    expect((await stored(gm, axe)).description).toBe("<p>a &lt; b @Roll[Will]</p>");

    const sheet = await openTab(player, uuid, "Notes");
    await button(notesOn(sheet), "Edit text").click();
    await drop(notesOn(sheet).getByRole("textbox"), `Item.${world.Item.find(({ type }) => type === "gear")._id}`);
    await update(gm, uuid, { "system.notes": "From the GM" });
    await table.settle();
    await button(sheet, "Save text").click();
    await notesOn(sheet).getByText("From the GM").waitFor();
    expect(await gm.evaluate((uuid) => fromUuidSync(uuid).items.size, uuid)).toBe(1);

    await button(notesOn(sheet), "Edit text").click();
    await notesOn(sheet).getByRole("textbox").fill("");
    await button(sheet, "Gear").click();
    await expect.poll(async () => (await stored(gm, uuid)).notes).toBe("");
  });

  test("is edited on an encounter's page", async () => {
    const pages = [{ name: "Cellar", type: "encounter", system: { notes: "Trap:" } }];
    const uuid = await gm.evaluate(
      async (pages) => (await JournalEntry.create({ name: "Den", pages })).pages.contents[0].uuid,
      pages,
    );
    const journal = await openSheet(gm, uuid.split(".JournalEntryPage")[0]);
    await button(journal, "Edit text").click();
    await gm.keyboard.press("End");
    await gm.keyboard.type(" @Damage[5]{Pit}");
    await button(journal, "Save text").click();
    await button(journal, "Pit").waitFor();
    expect((await stored(gm, uuid)).notes).toBe("<p>Trap: @Damage[5]{Pit}</p>");
    await button(journal, "Close window").click();
  });
});

describe("armor", () => {
  test("P14: protects as soon as it is made, by the one number on its sheet", async () => {
    const uuid = await create({ items: [{ type: "armor", name: "Rags", system: { modifiers: [] } }] });
    const sheet = await openTab(gm, uuid, "Gear");
    const toughness = () =>
      sheet.locator(".pnp-pool-fixed", { hasText: "Toughness" }).locator("summary b").textContent();
    expect(await toughness()).toBe("2");
    await button(sheet, "Add to Armor").click();
    await expect.poll(toughness).toBe("3");
    const item = gm.locator(".pnp-item-sheet");
    for (const [typed, total] of [
      ["3", "5"],
      ["0", "2"],
      ["2", "4"],
      ["2.5", "4"],
    ]) {
      await item.getByLabel("Adds to Toughness").fill(typed);
      await gm.keyboard.press("Tab");
      await table.settle();
      expect(await toughness()).toBe(total);
    }
    expect((await notices(gm)).at(-1)).toMatch(/Adds to Toughness must be a whole number/);
    expect(await item.getByLabel("Amount").count()).toBe(0);
  });

  test("says nothing of Toughness on an Action Cards character", async () => {
    const sheet = await openTab(gm, await create({ type: "cards" }), "Gear");
    await button(sheet, "Add to Armor").click();
    const item = gm.locator(".pnp-item-sheet");
    await item.getByLabel("Weight").waitFor();
    expect((await sheet.innerText()) + (await item.innerText())).not.toMatch(/Toughness/i);
  });
});

describe("a printed character", () => {
  /** Prints from the sheet, and gives the frame's words and the pages that it takes on A4 and on Letter. */
  async function printed(page, uuid) {
    await table.settle();
    await page.addInitScript(() => void (globalThis.print = () => (parent.printed = true)));
    await page.evaluate(() => delete globalThis.printed);
    const sheet = await openSheet(page, uuid);
    await button(sheet, "Print").click();
    await page.waitForFunction(() => globalThis.printed);
    const frame = sheet.frameLocator(".pnp-printer").locator("html");
    const fits = await frame.locator(".pnp-printed-page").evaluate((each) => each.scrollHeight <= each.clientHeight);
    const paper = await page.context().newPage();
    await paper.goto(`${table.url}table/systems/pool-and-pull/system.json`);
    await paper.setContent(
      await frame.evaluate((root) => `<!doctype html><base href="${root.baseURI}">${root.outerHTML}`),
    );
    const pages = [];
    for (const format of ["A4", "Letter"])
      pages.push((await paper.pdf({ format })).toString("latin1").match(/\/Type\s*\/Page\b/g).length);
    await paper.close();
    return { fits, pages, words: (await frame.locator("body").innerText()).replace(/\s+/g, " ") };
  }

  test("of the dice pool has their unhurt dice and every item on one page, however long the notes are", async () => {
    const gear = Array.from({ length: 60 }, (_, at) => ({
      type: "gear",
      name: `Thing ${at}.`,
      system: { description: "Odd." },
    }));
    const items = [
      { type: "skill", name: "Fighting", system: { rating: 3 } },
      { type: "weapon", name: "Axe" },
      ...gear,
    ];
    const system = { wounds: { value: 1 }, notes: "She owes the duke a horse.\n".repeat(500) };
    const { words, ...paper } = await printed(gm, await create({ items, system }));
    expect(paper).toEqual({ fits: true, pages: [1, 1] });
    // Finesse 2 and Fighting 3 to hit, and Might 2 and a melee weapon for damage.
    expect(words).toMatch(/Axe Melee · 3D damage 5D .* Fighting 3 Finesse 5D .* was cut to fit/);
    for (const { name } of gear) expect(words).toContain(name);
  });

  test("of Action Cards has only what the user may see", async () => {
    const system = { notes: `<p>@Pull[social]{Charm}</p>${SECRET}` };
    const uuid = await create({ type: "cards", ownership: { default: 2 }, system });
    const { words, ...paper } = await printed(player, uuid);
    expect(paper).toEqual({ fits: true, pages: [1, 1] });
    expect(words).toMatch(/COMBAT 63% pass.* NOTES Charm$/);

    // The menu was drawn while they could still see the sheet.
    await update(gm, uuid, { "ownership.default": 1 });
    await player.locator(".pnp-limited").waitFor();
    await button(player, "Print").click();
    await expect.poll(async () => (await notices(player)).at(-1)).toMatch(/cannot print/);
    await button(player.locator(".pnp-window"), "Close window").click();
    expect(await button(await openSheet(player, uuid), "Print").count()).toBe(0);
  });
});
