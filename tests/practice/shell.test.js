import { expect, test } from "vitest";
import { button } from "../support/page.js";
import { axe } from "../support/table.js";
import { tinyTable } from "./tiny.js";

test("a GM makes an actor, equips it from a compendium, and brings it into a fight", async () => {
  const table = await tinyTable();
  const [player, gm] = [await table.seat("player1"), await table.seat("gm")];
  const name = "<b>Ann</b> & co";
  await button(gm, "Actors").click();
  await button(gm, "Create actor").click();
  await gm.getByLabel("Name").fill(name);
  await gm.keyboard.press("Enter");
  const sheet = gm.locator(".application.tiny");
  await sheet.getByLabel("Health").fill("3");
  await gm.keyboard.press("Tab");
  await table.settle();
  expect(await gm.evaluate(() => document.activeElement.name)).toBe("system.note");
  expect((await button(sheet, "Hurt").boundingBox()).height).toBe(41);
  await button(sheet, "Hurt").click();

  await button(gm, "Compendiums").click();
  await gm.getByText("Things").click();
  await gm.getByText("Tools").click();
  await gm.locator("#compendium .entry").dragTo(sheet);
  await table.settle();
  expect(await sheet.locator("li").allTextContents()).toEqual(["Rope"]);
  await button(sheet, "Close window").click();

  await button(gm, "Actors").click();
  await button(gm, `Place ${name} as a token`).click();
  expect(await gm.getByLabel(`hp of ${name}`).inputValue()).toBe("2");
  await button(gm, `Status of ${name}`).click();
  await button(gm, "Dead").click();
  await button(gm, `${name} is in the encounter`).click();
  await table.settle();
  await button(player, "Combat tracker").click();
  expect(await player.locator(".combatant.defeated").innerText()).toContain(name);
  // A player who owns no token with sight sees a black scene.
  expect(await player.locator("#roster .token").count()).toBe(0);
  await gm.evaluate(async () => void (await game.scenes.active.update({ tokenVision: false })));
  await button(player, `Target ${name}`).click();
  expect(await player.evaluate(() => game.user.targets.first().name)).toBe(name);

  await button(gm, `Hide ${name}`).click();
  await table.settle();
  expect(await player.locator("#roster .token").count()).toBe(0);
  expect(await player.evaluate(() => game.user.targets.size)).toBe(0);
});

test("chat, keys, the hotbar and settings work, and a reset empties the world", async () => {
  const table = await tinyTable();
  const gm = await table.seat("gm");
  await gm.evaluate(async () => {
    const enricher = ([, word]) => Object.assign(document.createElement("i"), { textContent: word });
    const onRender = (element) => globalThis.log.push(element.textContent);
    CONFIG.TextEditor.enrichers.push({ id: "tiny", pattern: /\[\[(\w+)]]/g, enricher, onRender });
    const macro = await Macro.create({ name: "Note", type: "script", command: "log.push(speaker.alias)" });
    await game.user.assignHotbarMacro(macro, 2);
  });
  await gm.getByLabel("Chat message").fill("<u>B</u> [[rich]]");
  await gm.keyboard.press("Enter");
  await table.settle();
  expect(await gm.locator(".message-content").innerText()).toBe("<u>B</u> rich");
  await gm.keyboard.press("Shift+B");
  await button(gm, "Settings").click();
  await gm.keyboard.press("Shift+B");
  await gm.keyboard.press("2");
  await gm.getByLabel("Gritty").check();
  await table.reload(await table.seat("player1"));
  expect(await gm.evaluate(() => globalThis.log)).toEqual(["rich", "key", "Gamemaster"]);
  expect(await gm.evaluate(() => game.settings.get("tiny", "gritty"))).toBe(true);

  await button(gm, "Reset the world").click();
  const reloads = gm
    .context()
    .pages()
    .map((page) => page.waitForEvent("load"));
  await button(gm, "Yes").click();
  await Promise.all(reloads);
  await gm.evaluate(() => practice.ready);
  expect(await gm.evaluate(() => [game.messages.size, game.settings.get("tiny", "gritty")])).toEqual([0, false]);
});

test.for(["dark", "light"])("the %s shell and the page of seats pass axe", async (theme) => {
  const table = await tinyTable({ sample: true });
  const gm = await table.seat("gm", { theme });
  await gm.evaluate(async () => {
    await new Roll("2d6").toMessage();
    const journal = await JournalEntry.create({
      name: "Rules",
      pages: [{ name: "One", text: { content: "<p>Hi</p>" } }],
    });
    await game.actors.getName("pool").sheet.render(true);
    await journal.sheet.render(true);
  });
  expect(await axe(gm)).toEqual([]);
  await gm.evaluate(() =>
    Promise.all(
      [...foundry.applications.instances.values()].filter((app) => app.id !== "combat").map((app) => app.close()),
    ).then(() => {}),
  );
  await button(gm, "pool is in the encounter").click();
  await button(gm, "Status of pool").click();
  await button(gm, "Actors").click();
  await button(gm, "Create actor").click();
  await button(gm, "Settings").click();
  await table.settle();
  expect(await axe(gm)).toEqual([]);

  await gm.goto(`${table.url}?theme=${theme}`);
  expect(await gm.getByRole("link", { name: /^(Gamemaster|Second GM|Player \d)/ }).count()).toBe(4);
  expect(await axe(gm)).toEqual([]);
});

test("a journal shows a system's own kind of page, edits it, and follows links", async () => {
  const table = await tinyTable();
  const gm = await table.seat("gm");
  await gm.evaluate(async () => {
    const pages = [
      { name: "Start", text: { content: "<p>See @UUID[.sign000000000001]{the sign}.</p>" } },
      { _id: "sign000000000001", name: "Inn", type: "sign", sort: 1 },
    ];
    await (await JournalEntry.create({ name: "Town", pages })).sheet.render(true);
  });
  await gm.getByRole("link", { name: "the sign" }).click();
  await button(gm, "Edit page").click();
  await gm.getByLabel("Page name").fill("Mill");
  await gm.keyboard.press("Enter");
  await table.settle();
  expect(await gm.locator(".sign").allTextContents()).toEqual(["Reading Mill", "Writing Mill"]);
});

test("without a pointer, a player takes an item, moves a window and dismisses a dialog", async () => {
  const table = await tinyTable({ sample: true });
  const player = await table.seat("player1");
  await player.locator("#roster").getByRole("button", { name: "pool", exact: true }).press("Enter");
  await button(player, "Compendiums").press("Enter");
  await player.getByText("Things").press("Enter");
  await player.getByText("Tools").press("Enter");
  await button(player, "Give Rope to the selected token").press("Enter");
  await table.settle();
  const sheet = player.locator(".application.tiny");
  expect(await sheet.locator("li").allTextContents()).toEqual(["Rope"]);
  const { y } = await sheet.boundingBox();
  await button(sheet, "Close window").press("ArrowUp");
  expect((await sheet.boundingBox()).y).toBeLessThan(y);

  const answer = player.evaluate(() => foundry.applications.api.DialogV2.confirm({ window: { title: "Sure?" } }));
  await button(player, "No").waitFor();
  await player.keyboard.press("Escape");
  expect(await answer).toBeNull();
  await table.settle();
  // One press of Escape closes every window.
  expect(await sheet.count()).toBe(0);
});
