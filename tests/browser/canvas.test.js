import { expect, test } from "vitest";
import { openMap, tieRegions } from "../areas/map-window.js";
import { BARE_STUN, call, cardOf, notices, openFight, statuses, target, update } from "../support/fight.js";
import { button, canvasCalls, popout, row } from "../support/page.js";
import { loadDice } from "../support/table.js";

const texts = (page) => canvasCalls(page, "createScrollingText");
const marked = (page) => page.locator("#roster .token.turn .token-name").allInnerTexts();

test("an outcome scrolls over its target once the dice have landed, for those who may see the card", async () => {
  const { table, gm, player1, zed, foe, thugs } = await openFight("pool", { dice3d: true, tracker: false });
  async function attack(faces, victim, options) {
    await loadDice(gm, faces);
    const id = await call(gm, "attack", zed, { weapon: "Sword", targets: [victim], ...options });
    await table.settle();
    return id;
  }
  const both = async () => [await texts(gm), await texts(player1)];
  await player1.evaluate(() => {
    practice.mischief.diceRollFor = 400;
    Hooks.once("diceSoNiceRollComplete", () => (globalThis.drawnEarly = practice.canvasCalls.length));
  });
  const stun = await attack(BARE_STUN, foe);
  expect(await both()).toEqual([["Masked man: Stunned"], ["Masked man: Stunned"]]);
  expect(await player1.evaluate(() => globalThis.drawnEarly)).toBe(0);

  // A correction shows only what it changes, and an undo shows nothing.
  const toughness = cardOf(gm, stun).locator("[data-key=toughness]");
  await toughness.locator("summary").click();
  await toughness.getByLabel("Overrule").fill("1");
  await gm.keyboard.press("Enter");
  await table.settle();
  await button(cardOf(gm, stun), "Undo").click();
  await table.settle();
  expect(await texts(player1)).toEqual(["Masked man: 1 wound"]);
  await texts(gm);

  await attack([1, 1, 1], thugs[1], { mode: "gm" });
  expect(await both()).toEqual([["Thug 2: Miss"], []]);
  await gm.evaluate(async (uuid) => void (await fromUuidSync(uuid).token.update({ hidden: true })), thugs[2]);
  await attack([1, 1, 1], thugs[2]);
  expect(await both()).toEqual([["Thug 3: Miss"], []]);
});

test("each target of an Action Cards attack shows its own outcome, once it has defended", async () => {
  const { table, gm, zed, foe, thugs } = await openFight("cards", { seats: [] });
  const asked = await call(gm, "attack", foe, { targets: [zed] });
  await table.settle();
  expect(await texts(gm)).toEqual([]);
  await button(cardOf(gm, asked), /Dodge/).click();
  await table.settle();
  expect(await texts(gm)).toEqual(["Zed: Miss"]);
  // C20: +2 beats the thug's −1 with one bump, and ties with the villain's +1 with two.
  await call(gm, "attack", zed, { weapon: "Sword", targets: [thugs[0], foe] });
  await table.settle();
  expect(await texts(gm)).toEqual(["Thug 1: Out", "Masked man: Miss"]);
});

test("everyone still to act in a pool round has the turn marker, until the fight ends", async () => {
  const { table, gm, player1, zed, thugs } = await openFight("pool", { generation: 13 });
  expect(await marked(gm)).toEqual([]);
  await update(gm, thugs[0], { "system.wounds.value": 1 });
  await gm.evaluate(async () => void (await game.combat.turns.at(-1).update({ hidden: true })));
  await button(popout(gm), "Begin the fight").click();
  await table.settle();
  const everyone = ["Zed", "Yara", "Masked man", "Thug 2"];
  expect([await marked(gm), await marked(player1)]).toEqual([[...everyone, "Thug 3"], everyone]);
  await call(player1, "roll", zed, { attribute: "might" });
  await button(row(gm, "Masked man"), "Pass").click();
  await table.reload(player1);
  expect(await marked(player1)).toEqual(["Yara", "Thug 2"]);
  await button(popout(gm), "Next round").click();
  await table.settle();
  expect(await marked(player1)).toEqual(everyone);
  await gm.evaluate(async () => void (await game.combat.delete()));
  await table.settle();
  expect([await marked(gm), await marked(player1)]).toEqual([[], []]);
});

test("a row selects, pans to and pings its token, and its crosshair is the canvas target", async () => {
  const { table, gm, player1, foe } = await openFight("cards", { generation: 13, begin: true });
  const selected = (page) => page.evaluate(() => canvas.tokens.controlled.map(({ name }) => name));
  const targets = () => player1.evaluate(() => [...game.user.targets].map(({ name }) => name));
  for (const name of ["Zed", "Masked man"]) await button(row(player1, name), `Go to the token of ${name}`).click();
  expect([await canvasCalls(player1, "animatePan"), await selected(player1)]).toEqual([["Zed", "Masked man"], ["Zed"]]);
  await button(row(gm, "Thug 2"), "Ping the token of Thug 2").click();
  expect([await canvasCalls(gm, "ping"), await selected(gm)]).toEqual([["Thug 2"], []]);

  await button(row(player1, "Thug 1"), "Target Thug 1").click();
  await button(row(player1, "Thug 3"), "Target Thug 3").click({ modifiers: ["Shift"] });
  expect(await targets()).toEqual(["Thug 1", "Thug 3"]);
  await target(player1, foe);
  await button(row(player1, "Masked man"), "Target Masked man").click();
  expect(await targets()).toEqual([]);

  // The game with turns keeps Foundry's own marker, which generation 13 would leave behind.
  expect(await marked(player1)).toEqual(["Zed"]);
  await gm.evaluate(async () => void (await game.combat.delete()));
  await table.settle();
  expect(await marked(player1)).toEqual([]);
});

test("a move on the Area map takes the token along, an undo brings it back, and no failure of the canvas stops an action", async () => {
  const { table, gm, player1, zed, foe } = await openFight("pool", { begin: true });
  await gm.evaluate(tieRegions);
  await table.settle();
  const map = await openMap(table, player1);
  const regionOf = (name) =>
    gm.evaluate((name) => [...game.scenes.active.tokens.getName(name).regions].map((each) => each.name), name);
  const stands = async () => [
    await regionOf("Zed"),
    await row(player1, "Zed").locator(".pnp-pool-area, .pnp-where").innerText(),
  ];
  const newest = () => gm.locator("#chat .chat-message").last();
  async function moveToHall() {
    await loadDice(gm, [6, 6]);
    await map.pick("Area", "Hall");
    await map.press("Move here");
    await map.submit();
  }
  await moveToHall();
  expect(await stands()).toEqual([["East"], "Hall"]);
  await button(newest(), "Undo").click();
  await table.settle();
  expect(await stands()).toEqual([["West"], "Room"]);

  await moveToHall();
  const successes = newest().locator("[data-key$=successes]");
  await successes.locator("summary").click();
  await successes.getByLabel("Overrule").fill("0");
  await gm.keyboard.press("Enter");
  await table.settle();
  expect(await stands()).toEqual([["West"], "Room"]);
  await button(newest(), "Undo").click();
  await table.settle();

  await moveToHall();
  await gm.evaluate(async () => void (await game.scenes.active.tokens.getName("Zed").update({ x: 0 })));
  await table.settle();
  expect(await stands()).toEqual([["West"], "Room"]);

  for (const page of [gm, player1]) await page.evaluate(() => (practice.mischief.breakCanvas = true));
  await button(popout(gm), "Next round").click();
  await button(row(player1, "Masked man"), "Target Masked man").click();
  await button(row(player1, "Zed"), "Go to the token of Zed").click();
  await loadDice(gm, BARE_STUN);
  await call(player1, "attack", zed);
  await button(popout(gm), "Next round").click();
  await table.settle();
  await moveToHall();
  expect([await stands(), await statuses(gm, foe)]).toEqual([[["West"], "Hall"], ["stunned"]]);
  expect(await notices(gm)).toEqual(["The token of Zed has to be moved into Hall by hand."]);
});
