import { readFileSync } from "node:fs";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { workbook } from "../decks/workbook.js";
import { axe, loadDice, openTable } from "../support/table.js";

const HEADER = "name,combat,physical,social,mental";
const MARKUP = '=<img src="x" onerror="globalThis.ran = true"> & {{name}}';

let table, gm, player, uuid, editor;

const button = (name, within = editor) => within.getByRole("button", { name, exact: true });
const picks = () => editor.locator(".pnp-deck-pick");
const sheet = (page = gm) => page.locator(".application:has(.pnp-sheet)");
const preview = (page = gm) => page.locator(".pnp-form:has(.pnp-deck-import)");

async function stored() {
  await table.settle();
  return gm.evaluate((uuid) => fromUuidSync(uuid).system.toObject().deck, uuid);
}

function upload(content) {
  const file = { name: "deck.csv", mimeType: "text/csv", buffer: Buffer.from(content) };
  return editor.locator("[type=file]").setInputFiles(file);
}

async function importRows(content) {
  await upload(content);
  await button("Import", preview()).click();
  await preview().waitFor({ state: "detached" });
}

async function openEditor(page) {
  await page.evaluate(async (uuid) => void (await fromUuidSync(uuid).sheet.render({ force: true })), uuid);
  await sheet(page).locator("[data-show=deck]").click();
  await sheet(page)
    .getByRole("button", { name: /^(Edit|View) deck$/ })
    .click();
  await page.locator(".pnp-deck-pick:focus").waitFor();
  return page.locator(".pnp-deck-editor");
}

const pull = (options) =>
  gm.evaluate(
    async ([uuid, options]) => void (await game.system.api.pull(fromUuidSync(uuid), { column: "combat", ...options })),
    [uuid, options],
  );

beforeAll(async () => {
  table = await openTable();
  gm = await table.seat("gm");
  player = await table.seat("player1", { theme: "light" });
});

beforeEach(async () => {
  uuid = await gm.evaluate(async () => {
    for (const app of [...foundry.applications.instances.values()])
      if (app.element.matches(".pnp-window")) await app.close();
    for (const actor of game.actors.contents) await actor.delete();
    for (const item of game.items.contents) await item.delete();
    return (await Actor.create({ name: "Ann", type: "cards", ownership: { default: 2 } })).uuid;
  });
  editor = await openEditor(gm);
});

afterAll(() => table.close());

test("C2: cards are added, edited, illustrated, copied, deleted and put back", async () => {
  await button("+ Add a card").click();
  await editor.locator("[data-part=name]:focus").waitFor();
  await gm.keyboard.type("Feint");
  await editor.getByLabel("Text").fill("Look left.\nGo right.");
  await editor.locator("select[data-part=social]").selectOption("-3");
  await button("Browse").click();
  const image = "systems/pool-and-pull/icons/run.svg";
  await gm.locator("dialog [name=path]").fill(image);
  await gm.keyboard.press("Enter");
  await table.settle();
  await button("Copy").click();
  const face = { name: "Feint", text: "Look left.\nGo right.", image, combat: 1, physical: 1, social: -3, mental: 1 };
  const { cards } = await stored();
  expect(cards.slice(24)).toMatchObject([face, face]);
  expect(await editor.getByRole("list", { name: "Social" }).textContent()).toContain("Cards with −3: 3");

  await picks().last().focus();
  for (const key of ["Home", "ArrowRight", "Delete"]) {
    await gm.keyboard.press(key);
    await table.settle();
  }
  expect((await stored()).cards).toEqual(cards.filter(({ id }) => id !== "s2"));
  await button("Put it back").click();
  expect((await stored()).cards).toEqual(cards);
});

test("K14: a pull that lands during an edit stays spent, and the typing is kept", async () => {
  await gm.keyboard.press("Enter");
  await editor.locator("[data-part=name]:focus").waitFor();
  await gm.keyboard.type("Half");
  await pull();
  await table.settle();
  await gm.keyboard.type(" done");
  await Promise.all([pull(), gm.keyboard.press("Tab")]);
  const { cards, out } = await stored();
  expect([cards.length, cards[0].name, new Set(out).size]).toEqual([24, "Half done", 2]);

  await button("Spent 2").click();
  await table.settle();
  await button("Delete").click();
  await table.settle();
  const headings = await sheet().locator(".pnp-deck-panel h2").allTextContents();
  expect(headings).toEqual([expect.anything(), "Spent: 1", "Left: 22 of 23"]);
});

test("K25: with slow writes, each button uses the text that was just typed", async () => {
  await gm.addInitScript(() => void (globalThis.print = () => {}));
  await gm.evaluate(() => void (practice.mischief.delayWrites = 150));
  onTestFinished(() => gm.evaluate(() => void (practice.mischief.delayWrites = 0)));
  async function typeAndPress(name, label) {
    await editor.getByLabel("Name").fill(name);
    await button(label).click();
  }
  const [download] = await Promise.all([gm.waitForEvent("download"), typeAndPress("Exported", "Export CSV")]);
  expect(readFileSync(await download.path(), "utf8")).toContain("\r\nExported,3,1,-1,2");
  await typeAndPress("Printed", "Print");
  expect(await gm.frameLocator(".pnp-deck-printer").locator(".pnp-deck-name").textContent()).toBe("Printed");
  await typeAndPress("Saved", "Save as item");
  await expect.poll(() => gm.evaluate(() => game.items.contents[0]?.system.cards[0].name)).toBe("Saved");
  await typeAndPress("Deleted", "Delete");
  await button("Put it back").click();
  expect((await stored()).cards[0].name).toBe("Deleted");

  // Text that is too long stays in its box, and no button goes on without it.
  await typeAndPress("x".repeat(201), "Save as item");
  await editor.locator("[data-part=name]:focus").waitFor();
  expect(await editor.locator(".pnp-deck-unsaved").textContent()).toContain("at most 200 characters");
  expect(await editor.getByLabel("Name").inputValue()).toHaveLength(201);
  expect([(await stored()).cards[0].name, await gm.evaluate(() => game.items.size)]).toEqual(["Deleted", 1]);
});

test("a column is raised and lowered by keyboard, shows its odds before and after, and is put back", async () => {
  const before = await stored();
  const column = editor.locator("[data-column=combat]");
  const odds = () => column.locator("p b").first().textContent();
  // Of the 24 cards, 15 pass. Four have −1, and five have +1.
  await button("Lower Combat 42%").waitFor();
  await button("Raise Combat 79%").press("Enter");
  await expect.poll(odds).toBe("63% → 79%");
  for (let presses = 0; presses < 5; presses++) await gm.keyboard.press("Enter");
  await expect.poll(odds).toBe("63% → 92%");
  await expect.poll(() => gm.evaluate(() => practice.notices.at(-1)?.text)).toMatch(/Combat can go no higher/);
  const raised = before.cards.map((card) => ({ ...card, combat: Math.abs(card.combat) === 4 ? card.combat : 3 }));
  expect((await stored()).cards).toEqual(raised);
  await button("Undo the change to Combat").press("Enter");
  await column.locator("[data-step]:focus").waitFor();
  expect(await stored()).toEqual(before);
  expect(await (await openEditor(player)).locator(".pnp-deck-shift").count()).toBe(0);
});

test("an import is previewed, and is all or nothing", async () => {
  const before = await stored();
  await upload("x".repeat(1_000_001));
  await expect.poll(() => editor.getByRole("alert").textContent()).toContain("at most 1 MB");

  const alert = () => preview().getByRole("alert").textContent();
  await upload(`${HEADER},copies,suit\nMany,win,Good,−1,2.0,477,Cups`);
  expect(await preview().textContent()).toContain("not used: suit");
  await preview().getByLabel("Add these cards").check();
  await expect.poll(alert).toContain("501 cards");
  await button("Import", preview()).click();
  await preview().locator("select[name$=social]").selectOption("suit");
  await expect.poll(alert).toContain("Row 2, column suit");
  await button("Import", preview()).click();
  await button("Cancel", preview()).click();
  expect(await stored()).toEqual(before);
});

test("a workbook with no known heading is imported once its columns are assigned", async () => {
  const rows = [
    ["Karte", "Kampf", "Körper", "Rede", "Geist", "Anzahl"],
    ["Finte", 2, -1, 1, 3, 8],
  ];
  await upload(workbook({ Karten: rows }));
  expect(await preview().getByRole("alert").textContent()).toContain("Combat, Physical, Social, Mental");
  for (const [at, field] of ["name", "combat", "physical", "social", "mental", "copies"].entries())
    await preview().locator(`select[name$=${field}]`).selectOption(rows[0][at]);
  await button("Import", preview()).click();
  const card = { name: "Finte", combat: 2, physical: -1, social: 1, mental: 3 };
  expect((await stored()).cards).toMatchObject(Array(8).fill(card));
});

test("K10: a player's sheet, editor and dialog read the same whichever card was pulled blind", async () => {
  await gm.evaluate(async (uuid) => void (await fromUuidSync(uuid).update({ "ownership.default": 3 })), uuid);
  await table.settle();
  await openEditor(player);
  await player.evaluate(
    (uuid) => void game.system.api.pull(fromUuidSync(uuid), { column: "combat", prompt: true }),
    uuid,
  );
  await player.locator(".pnp-form").waitFor();
  async function afterBlindPull(face) {
    await gm.evaluate(async (uuid) => void (await fromUuidSync(uuid).update({ "system.deck.out": [] })), uuid);
    await loadDice(gm, [face], 24);
    await pull({ mode: "blind" });
    const { out } = await stored();
    return { out, html: await player.locator(".pnp-window").evaluateAll((all) => all.map((each) => each.innerHTML)) };
  }
  const [first, second] = [await afterBlindPull(2), await afterBlindPull(22)];
  expect(first.out).not.toEqual(second.out);
  expect(second.html).toEqual(first.html);
  const spent = (page) => sheet(page).locator(".pnp-deck-spent").innerText();
  expect(await spent(player)).toMatch(/^Spent: 1\s+Face down$/i);
  expect(await spent(gm)).toMatch(/Combat/i);

  await gm.evaluate(async () => void (await game.messages.contents.at(-1).update({ whisper: [], blind: false })));
  await table.settle();
  expect(await spent(player)).toBe(await spent(gm));
  await button("Cancel", player).click();
});

test("a player gives a deck to their own character, and offers it to another player's", async () => {
  const other = await table.seat("player2");
  onTestFinished(() => table.leave(other));
  const owners = [await player.evaluate(() => game.user.id), await other.evaluate(() => game.user.id)];
  await gm.evaluate(async (owners) => {
    for (const [at, name] of ["Bo", "Cy"].entries())
      await Actor.create({ name, type: "cards", ownership: { [owners[at]]: 3 } });
    await Actor.create({ name: "Foe", type: "cards" });
  }, owners);
  await importRows(`${HEADER},copies\nGift,1,2,3,-1,2`);
  const theirs = await openEditor(player);
  const namesOf = async (name) => {
    await table.settle();
    return gm.evaluate((name) => game.actors.getName(name).system.deck.cards.map((card) => card.name), name);
  };
  async function giveTo(name) {
    await button("Give a copy", theirs).click();
    const list = player.locator("select[name=to]");
    await list.selectOption(name);
    expect(await list.locator("option").allTextContents()).toEqual(["Bo", "Cy"]);
    await button("Give", player).click();
  }
  await giveTo("Bo");
  await button("Import", preview(player)).click();
  expect(await namesOf("Bo")).toEqual(["Gift", "Gift"]);

  await giveTo("Cy");
  expect(await namesOf("Cy")).toHaveLength(24);
  expect(await button("Look at the cards", player).count()).toBe(0);
  await button("Look at the cards", other.locator("#chat")).click();
  await button("Import", preview(other)).click();
  expect(await namesOf("Cy")).toEqual(["Gift", "Gift"]);
});

test("500 cards are drawn a page at a time", async () => {
  await importRows([HEADER, ...Array.from({ length: 500 }, (_, at) => `Card ${at + 1},1,2,3,-1`)].join("\n"));
  await table.settle();
  expect(await picks().count()).toBe(60);
  expect(await button("See 460 more", sheet()).count()).toBe(1);
  await picks().first().press("End");
  await expect.poll(() => editor.getByLabel("Name").inputValue()).toBe("Card 500");
  await editor.getByLabel("Search cards").fill("card 25");
  await expect.poll(() => picks().count()).toBe(11);
});

test("users' text stays text on screen, on paper and through an export", async () => {
  const cell = `"${MARKUP.replaceAll('"', '""')}"`;
  await importRows(`${HEADER},text,copies\n${cell},1,2,3,-4,${cell},10`);
  const faces = async () => (await stored()).cards.map(({ name, text, mental }) => [name, text, mental]);
  const expected = Array(10).fill([MARKUP, MARKUP, -4]);
  expect(await faces()).toEqual(expected);
  expect(await picks().first().locator(".pnp-deck-name").textContent()).toBe(MARKUP);

  await gm.addInitScript(() => void (globalThis.print = () => (parent.printed = document.title)));
  await button("Print").click();
  await expect.poll(() => gm.evaluate(() => globalThis.printed)).toBe("Ann");
  const paper = gm.frameLocator(".pnp-deck-printer");
  await expect.poll(() => paper.locator(".pnp-deck-name").allTextContents()).toEqual(Array(10).fill(MARKUP));
  expect(await paper.locator(".pnp-deck-sheet").count()).toBe(2);
  const size = () =>
    paper
      .locator(".pnp-deck-card")
      .first()
      .evaluate((card) => [card.offsetWidth, card.offsetHeight]);
  await expect.poll(size).toEqual([2.5 * 96, 3.5 * 96]);

  const [download] = await Promise.all([gm.waitForEvent("download"), button("Export CSV").click()]);
  const file = readFileSync(await download.path());
  expect(file.toString()).toContain(`"'=<img`);
  await button("Standard deck").click();
  await button("Replace deck", gm).click();
  expect(await faces()).toHaveLength(24);
  await importRows(file);
  expect(await faces()).toEqual(expected);
  expect(await gm.evaluate(() => globalThis.ran)).toBeUndefined();
});

test("a deck saved as an item is edited there, and replaces a character's once they agree", async () => {
  await button("Save as item").click();
  await pull();
  const before = await stored();
  await editor.evaluate((root) =>
    foundry.applications.instances
      .get(root.closest(".application").id)
      .close()
      .then(() => {}),
  );
  await gm.evaluate(async () => void (await game.items.contents[0].sheet.render({ force: true })));
  await button("Edit deck", gm.locator(".pnp-item-sheet")).click();
  await button("Delete").click();
  expect(await stored()).toEqual(before);

  async function dropAndAnswer(answer) {
    await sheet()
      .locator(".pnp-tabs")
      .evaluate((target) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.setData("text/plain", JSON.stringify(game.items.contents[0].toDragData()));
        target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      });
    await button(answer, gm.locator("dialog")).click();
    return stored();
  }
  expect(await dropAndAnswer("Cancel")).toEqual(before);
  const { cards, out } = await dropAndAnswer("Replace deck");
  expect([cards.length, out]).toEqual([23, []]);
});

test("an observer can look but not edit, and both themes are accessible", async () => {
  await pull();
  await upload(`${HEADER},suit\nFeint,1,2,-3,4,Cups`);
  await preview().waitFor();
  expect(await axe(gm, ".pnp-deck-editor, .pnp-deck-import")).toEqual([]);

  const theirs = await openEditor(player);
  const before = await stored();
  await player.keyboard.press("Delete");
  expect(await stored()).toEqual(before);
  expect(await theirs.locator("[data-part], [data-click=add], [type=file]").count()).toBe(0);
  expect(await axe(player, ".pnp-deck-editor, .pnp-deck-panel")).toEqual([]);
});

test("a deck in a locked compendium is read only, even for the GM", async () => {
  await gm.evaluate(async () => {
    await game.actors.contents[0].delete();
    const items = await game.packs.get("pool-and-pull.cards-traits").getDocuments();
    await items.find(({ type }) => type === "deck").sheet.render({ force: true });
  });
  await button("View deck", gm).click();
  await editor.locator(".pnp-deck-pick:focus").press("Delete");
  await gm.getByText("This deck is in a locked compendium").first().waitFor();
  expect(await editor.locator("[data-part], [data-click=add], [type=file]").count()).toBe(0);
  expect(await table.takeFaults()).toEqual([]);
});
