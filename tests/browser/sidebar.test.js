import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BARE_STUN, call, cardOf, messages, openFight, setSetting, stored, update } from "../support/fight.js";
import { button, chooseFromMenu, isInSight, LAPTOP, popout, row } from "../support/page.js";
import { axe, loadDice } from "../support/table.js";

const gapBelow = (page, log = "#chat") =>
  page
    .locator(`${log} .chat-scroll`)
    .evaluate((each) => Math.round(each.scrollHeight - each.scrollTop - each.clientHeight));

test("a fight pops the tracker out beside the chat, once, for each user who wants that, until it ends", async () => {
  const { table, gm, player1 } = await openFight("pool", { tracker: false, viewport: LAPTOP });
  await setSetting(player1, "popOutTracker", false);
  await button(gm, "Combat tracker").click();
  await button(gm, "Begin the fight").click();
  await table.settle();
  expect([await popout(gm).count(), await popout(player1).count()]).toEqual([1, 0]);
  expect(await isInSight(gm.locator("#chat .pnp-step"))).toBe(true);

  await setSetting(player1, "popOutTracker", true);
  await table.reload(player1);
  await button(popout(player1), "Close window").click();
  await button(popout(gm), "Next round").click();
  await table.settle();
  expect(await popout(player1).count()).toBe(0);

  await button(popout(gm), "End encounter").click();
  await button(gm.locator(".dialog"), "End encounter").click();
  await table.settle();
  expect(await popout(gm).count()).toBe(0);
});

test("a row shows whom it waits for, and a question reaches its player on any tab", async () => {
  const { table, gm, player1, player2, zed, yara, foe } = await openFight("cards", {
    seats: ["player1", "player2"],
    begin: true,
    viewport: LAPTOP,
  });
  const asked = (page) => page.locator("#pnp-questions");
  const answers = (page, name) =>
    row(page, name)
      .locator(".pnp-wait button")
      .evaluateAll((all) => all.map((each) => each.dataset.value ?? each.dataset.click));
  const attackZed = (mode) => call(gm, "attack", foe, { targets: [zed], force: true, mode }).then(table.settle);

  await attackZed("public");
  expect(await row(player2, "Masked man").innerText()).toContain("Waiting for Zed");
  expect(await Promise.all([gm, player1, player2].map((page) => answers(page, "Masked man")))).toEqual([
    ["parry", "dodge"],
    ["parry", "dodge"],
    [],
  ]);
  await button(row(player1, "Masked man"), /Dodge/).click();
  await table.settle();
  expect(await player2.locator(".pnp-wait").count()).toBe(0);

  // Nobody outside a private attack learns whose it is, and its question goes on the defender's own row.
  await attackZed("gm");
  expect([await answers(player1, "Zed"), await player2.locator(".pnp-wait").count()]).toEqual([["parry", "dodge"], 0]);
  for (const page of [gm, player1]) {
    await button(popout(page), "Close window").click();
    await button(page, "Journals").click();
  }
  await asked(player1).waitFor();
  expect(await axe(player1, "#pnp-questions")).toEqual([]);
  await table.reload(player1);
  await button(popout(player1), "Close window").click();
  await button(player1, "Sidebar").click();
  await button(asked(player1), /Parry/).click();
  await asked(player1).waitFor({ state: "detached" });
  expect(await asked(gm).count()).toBe(0);

  // The GM is asked for a player who has left, and for a result that waits to be applied.
  await call(gm, "attack", foe, { targets: [yara], force: true });
  await table.leave(player2);
  expect(await asked(gm).textContent()).toContain("Attack: Unarmed (Masked man) · against Yara");
  await button(asked(gm), /Dodge/).click();
  await setSetting(gm, "autoApply", false);
  await call(gm, "attack", zed, { weapon: "Sword", targets: [foe], force: true });
  await button(asked(gm), "Apply").click();
  await expect.poll(async () => (await stored(gm, foe)).harm.physical.value).toBe(3);
});

test("a double click answers one question, and those that are left go when the fight ends", async () => {
  const { table, gm, player1, zed, thugs } = await openFight("cards", { begin: true, viewport: LAPTOP });
  await button(popout(player1), "Close window").click();
  await button(player1, "Journals").click();
  await gm.evaluate(async () => {
    const { deck } = game.actors.getName("Secret Duke").toObject().system;
    await game.actors.getName("Thug").update({ "system.deck": deck });
  });
  for (const thug of thugs) await call(gm, "attack", thug, { targets: [zed], force: true });
  const dodges = button(player1.locator("#pnp-questions"), /Dodge/);
  await expect.poll(() => dodges.count()).toBe(3);
  await dodges.first().click();
  await table.settle();
  await player1.mouse.down({ clickCount: 2 });
  await player1.mouse.up({ clickCount: 2 });
  await table.settle();
  expect(await dodges.count()).toBe(2);

  await button(popout(gm), "End encounter").click();
  await button(gm.locator(".dialog"), "End encounter").click();
  await table.settle();
  expect(await player1.locator("#pnp-questions, .pnp-question").count()).toBe(0);
  expect(await player1.locator("#chat").getByText("The fight ended before this was settled.").count()).toBe(2);
});

test("a survival roll that comes round reaches its player on another tab, until it is made", async () => {
  const { table, gm, player1, zed } = await openFight("pool", { begin: true, viewport: LAPTOP });
  const asked = player1.locator("#pnp-questions");
  await update(gm, zed, { "system.wounds.value": 4 });
  await button(player1, "Journals").click();
  await button(popout(gm), "Next round").click();
  await loadDice(gm, [6, 6]);
  await button(asked, /Will/).click();
  await asked.waitFor({ state: "detached" });
  await table.settle();
  expect(await gm.locator("#chat .chat-message").last().locator(".pnp-die").count()).toBeGreaterThan(0);
  expect(await gm.locator("#pnp-questions").count()).toBe(0);
});

test("the log follows a card that grows, in its pop-out and after a look at another tab, unless it was scrolled up", async () => {
  const { table, gm, zed, foe } = await openFight("cards", { seats: [], viewport: LAPTOP });
  const ask = () => call(gm, "attack", foe, { targets: [zed] }).then(table.settle);
  const answer = async (within = "#chat") => {
    await gm.locator(`${within} [data-value=dodge]`).dispatchEvent("click");
    await table.settle();
  };
  await ask();
  await answer();
  await expect.poll(() => gapBelow(gm)).toBe(0);

  await ask();
  await button(gm, "Journals").click();
  await answer();
  await button(gm, "Chat").click();
  await expect.poll(() => gapBelow(gm)).toBe(0);

  await button(gm, "Chat").click({ button: "right" });
  await ask();
  await gm.locator("#chat .chat-scroll").evaluate((log) => (log.scrollTop = 0));
  await answer("#chat-popout");
  await expect.poll(() => gapBelow(gm, "#chat-popout")).toBe(0);
  expect(await gm.locator("#chat .chat-scroll").evaluate((log) => log.scrollTop)).toBe(0);
});

test("a card obeys Make Private and Reveal, and an export has a plain line for it only while it is public", async () => {
  const { table, gm, player1, zed, foe } = await openFight("pool", { foeName: "<b>Mask</b> [[1d6]]" });
  async function exported() {
    const [download] = await Promise.all([gm.waitForEvent("download"), button(gm, "Export Chat Log").click()]);
    return readFileSync(await download.path(), "utf8");
  }
  const choose = (id, entry) => chooseFromMenu(cardOf(gm, id), entry).then(table.settle);
  await loadDice(gm, BARE_STUN);
  const id = await call(player1, "attack", zed, { weapon: "Sword", targets: [foe] });
  await table.settle();
  expect(await exported()).toContain("Zed attacks <b>Mask</b> [[1d6]] (Sword). Stunned.");

  await choose(id, "Make Private");
  expect(await cardOf(player1, id).locator(".message-content").innerText()).toBe("A private action");
  expect(await cardOf(gm, id).innerText()).toContain("Zed attacks");
  expect(await exported()).not.toContain("attacks");

  const secret = await call(gm, "roll", foe, { attribute: "might", mode: "blind" });
  await choose(secret, "Reveal to Everyone");
  expect(await cardOf(player1, secret).locator(".pnp-die").count()).toBe(1);
  await button(cardOf(gm, secret), "Undo").click();
  await table.settle();
  expect(await exported()).toMatch(/rolls Might\..* Undone\./);
  expect(await exported()).not.toContain("Secret Duke");
});

test("the question of a card that is made private is whispered to its player, until the card is revealed", async () => {
  const { table, gm, player1, zed, foe } = await openFight("cards", { tracker: false });
  const id = await call(gm, "attack", foe, { targets: [zed] });
  await table.settle();
  const questions = () => player1.locator("#chat .pnp-question").count();
  await chooseFromMenu(cardOf(gm, id), "Make Private").then(table.settle);
  expect([(await messages(gm, "prompt")).length, await questions()]).toEqual([1, 1]);
  expect(await player1.locator("#chat .pnp-face").count()).toBe(0);
  await chooseFromMenu(cardOf(gm, id), "Reveal to Everyone").then(table.settle);
  expect([await messages(gm, "prompt"), await questions()]).toEqual([[], 1]);
});

test("on generation 13 a card that is updated at once shows once, stays visible, and keeps what a module adds", async () => {
  const { table, gm, player1, zed, foe } = await openFight("pool", { generation: 13, tracker: false });
  await player1.evaluate(() => {
    Hooks.on("renderChatMessageHTML", (_, element) =>
      element.querySelector(".message-content").append("From a module"),
    );
    // A module that makes the first drawing of a message slow.
    const { renderHTML } = ChatMessage.prototype;
    const delays = [300];
    ChatMessage.prototype.renderHTML = async function (...args) {
      await new Promise((resolve) => setTimeout(resolve, delays.shift() ?? 0));
      return renderHTML.apply(this, args);
    };
  });
  await loadDice(gm, [...BARE_STUN, ...BARE_STUN]);
  const first = await call(gm, "attack", zed, { targets: [foe] });
  await table.settle();
  expect(await cardOf(player1, first).count()).toBe(1);
  expect(await cardOf(player1, first).innerText()).toMatch(/Zed attacks.*From a module/s);
  const secret = await call(gm, "roll", foe, { attribute: "might", mode: "gm" });
  await table.settle();
  expect(await cardOf(player1, secret).locator(".message-content").innerText()).toMatch(
    /^A private action\s+From a module$/,
  );

  await button(player1, "Journals").click();
  await button(cardOf(gm, await call(gm, "roll", zed, { attribute: "will" })), "Undo").click();
  const notification = player1.locator("#chat-notifications .pnp-message:has([data-state=undone])");
  await table.settle();
  expect(await notification.evaluate((each) => getComputedStyle(each).opacity)).toBe("1");
});
