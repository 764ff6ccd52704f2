import { expect, onTestFinished, test } from "vitest";
import { beginVillainFight, countFoesRound } from "../../tools/bench/foes.mjs";
import { BARE_STUN, cardOf, messages, openFight, setSetting, stored, update } from "../support/fight.js";
import { button, LAPTOP, top } from "../support/page.js";
import { axe, loadDice, openTable } from "../support/table.js";

const playFoes = (page, ...args) =>
  page.evaluate(
    (args) =>
      game.system.api.playFoes(...args).then(
        (all) => all.map(({ id }) => id),
        (error) => ({ refused: error.message }),
      ),
    args,
  );

const foldedLines = (card) => card.locator(".pnp-group-line .pnp-folded-line");

test.each([
  ["pool", 14],
  ["cards", 13],
])(
  "a villain and eight goons take two clicks and at most three cards, in %s on version %i",
  async (played, generation) => {
    const table = await openTable({ generation });
    onTestFinished(() => table.close());
    const gm = await table.seat("gm", { viewport: LAPTOP });
    await gm.evaluate(beginVillainFight, { played, goons: 8 });
    await gm.evaluate(() => {
      const heard = (globalThis.heard = { preExchange: [], exchange: [] });
      Hooks.on("pool-and-pull.preExchange", ({ kind, args }) => void heard.preExchange.push([kind, args.actor]));
      Hooks.on("pool-and-pull.exchange", (_, { kind, actor }) => heard.exchange.push([kind, actor]));
    });
    const { clicks, cards } = await countFoesRound(table, gm, played);
    expect([clicks, cards <= 3]).toEqual([2, true]);

    const { preExchange, exchange } = await gm.evaluate(() => globalThis.heard);
    const acts = (calls) => calls.filter(([kind]) => /attack|move|pass/.test(kind));
    expect(new Set(acts(exchange).map(([, actor]) => actor)).size).toBe(9);
    expect(new Set(acts(preExchange).map(String))).toEqual(new Set(acts(exchange).map(String)));
  },
);

test("the GM changes the plan, corrects one line of the card, and undoes it whole", async () => {
  const { table, gm, player1, zed, yara, foe, thugs } = await openFight("pool", { begin: true, viewport: LAPTOP });
  expect(await playFoes(player1)).toEqual({ refused: expect.stringContaining("GM") });
  await update(gm, foe, { name: "Secret <b>Duke</b>" });
  await gm.keyboard.press("Shift+P");
  const plan = top(gm);
  await plan.getByRole("checkbox", { name: "Play Masked man" }).uncheck();
  await expect.poll(() => plan.innerText()).toContain("left for you to play");
  // Asking for the plan again keeps the changes.
  await gm.locator("[data-click=playFoes]").first().dispatchEvent("click");
  await table.settle();
  expect(await plan.innerText()).toContain("left for you to play");
  expect(await axe(gm, ".pnp-plan")).toEqual([]);
  while (await plan.locator("[data-click=split]").count()) {
    await plan.locator("[data-click=split]").first().click();
    await table.settle();
  }
  for (const [thug, order] of [
    ["Thug 1", "Attack Yara"],
    ["Thug 2", "Attack Yara"],
    ["Thug 3", "Pass"],
  ]) {
    await plan.getByRole("combobox", { name: `Order for ${thug}` }).selectOption({ label: order });
    await table.settle();
  }
  expect(await plan.innerText()).toMatch(/Thug 2: attack Yara \(\d+% to wound\)/);
  // Each has 2 dice against Defense 1, and then 2 against Toughness 2.
  await loadDice(gm, [4, 1, 4, 4, 4, 1, 4, 4]);
  await button(plan, "Go").dblclick();
  await table.settle();

  const id = (await messages(gm)).at(-1);
  expect(await foldedLines(cardOf(player1, id)).allInnerTexts()).toEqual([
    "Thug 1 → Yara: Stunned",
    "Thug 2 → Yara: 1 wound, Stunned",
  ]);
  const card = cardOf(gm, id);
  expect(await cardOf(player1, id).locator(".pnp-card > .pnp-card-head .pnp-folded-line").textContent()).toBe(
    "Thug ×3 → Yara: Stunned · 1 wound, Stunned",
  );
  expect(await button(card, /late clash/).count()).toBe(1);
  await foldedLines(card).first().click();
  expect(await card.locator(".pnp-roll:visible").count()).toBe(2);
  expect(await axe(gm, "#chat")).toEqual([]);
  await card.locator(".pnp-group-line").first().locator("[data-click=retarget]").click();
  await top(gm).getByRole("radio", { name: "Zed" }).check();
  await top(gm).locator("[type=submit]").click();
  await table.settle();
  const hurt = async (uuid) => ((system) => [system.stun.cause, system.wounds.value])(await stored(gm, uuid));
  expect([await hurt(zed), await hurt(yara)]).toEqual(Array(2).fill(["physical", 0]));
  // The line that the GM opened stays open.
  expect(await card.locator(".pnp-roll:visible").count()).toBe(2);

  await card.locator(".pnp-card > .pnp-card-head [data-click=undo]").click();
  await table.settle();
  expect([await hurt(zed), await hurt(yara)]).toEqual(Array(2).fill(["none", 0]));
  await loadDice(gm, [1, 1]);
  expect(await playFoes(gm, null, { actors: thugs[0] })).toHaveLength(1);
  expect(await playFoes(gm, null, { actors: thugs[0] })).toEqual([]);
});

test("foes who play with no click wait for each player's answer, through a change of referee", async () => {
  const { table, gm, player1, zed, yara, foe } = await openFight("cards", { seats: ["player1", "gm2"] });
  await setSetting(gm, "autoPlayFoes", true);
  await setSetting(gm, "rulings", { cards: { order: "informal" } });
  await update(gm, foe, { "system.tactic": "plain", "system.turns": 2 });
  await update(gm, yara, { "system.standingDefense": "parry" });
  await gm.evaluate(async () => {
    await game.combat.startCombat();
    await game.combat.nextTurn();
    await game.combat.nextTurn();
  });
  await table.settle();
  const question = player1.locator("#chat .pnp-question");
  expect(await question.innerText()).toContain("Zed");
  await table.leave(gm);

  // The villain's second turn comes after the thugs', whose pulls of −1 need no defense.
  for (const spent of [1, 2]) {
    await button(question, /Parry/).click();
    await expect.poll(async () => (await stored(player1, zed)).deck.out.length).toBe(spent);
    await table.settle();
  }
  expect(await player1.evaluate(() => [game.combat.round, game.combat.combatant.name])).toEqual([2, "Zed"]);
  const cards = player1.locator("#chat .pnp-group-card");
  expect(await cards.locator("> .pnp-card-head .pnp-card-title b").allTextContents()).toEqual([
    "Masked man",
    "Thug ×3",
  ]);
  expect(await cards.first().locator(".pnp-group-line").count()).toBe(2);
});

test("a folded line tells apart the two cards that one hero could repull", async () => {
  const { table, gm, player1, zed, foe } = await openFight("cards", { begin: false });
  const cards = (await stored(gm, zed)).deck.cards.map((card) => ({ ...card, combat: -3, physical: -3 }));
  await update(gm, zed, { "system.standingDefense": "parry", "system.deck.cards": cards });
  await update(gm, foe, { "system.tactic": "smart" });
  await gm.evaluate(async (uuid) => {
    await game.combat.startCombat();
    while (game.combat.combatant.actor.uuid !== uuid) await game.combat.nextTurn();
    await game.combat.combatants.getName("Yara").delete();
  }, foe);
  await playFoes(gm, null, { actors: foe });
  await table.settle();
  const labels = await player1.locator("#chat .pnp-shortcuts [data-click=repull]").allInnerTexts();
  expect(labels.map((label) => /Repull for Zed \((\w+)/.exec(label)?.[1])).toEqual(["Parry", "Resist"]);
});

test("a waiting plan cannot be changed, and goes on if its attacker is deleted", async () => {
  const { table, gm, player1, foe, thugs } = await openFight("cards");
  await setSetting(gm, "rulings", { cards: { order: "informal" } });
  await gm.evaluate(async () => {
    await game.combat.startCombat();
    await game.combat.nextTurn();
    await game.combat.nextTurn();
  });
  await update(gm, foe, { "system.tactic": "plain" });
  const [id] = await playFoes(gm);
  await gm.keyboard.press("Shift+P");
  const plan = gm.locator(".pnp-plan");
  expect(await plan.innerText()).toContain("The foes are waiting for Zed to answer.");
  expect([await plan.locator(".pnp-plan-line").count(), await button(plan, "Go").isDisabled()]).toEqual([0, true]);

  await gm.evaluate(async (uuid) => void (await (await fromUuid(uuid)).delete()), foe);
  await expect.poll(() => player1.evaluate(() => game.combat.round)).toBe(2);
  await table.settle();
  expect(await player1.locator(".pnp-question").count()).toBe(0);
  expect(await cardOf(player1, id).textContent()).toContain("This can no longer be answered.");

  for (const thug of thugs) await update(gm, thug, { "system.conditions.out": true });
  await gm.evaluate(() => game.system.api.endScene().then(() => {}));
  await table.settle();
  expect(await cardOf(player1, (await messages(gm)).at(-1)).innerText()).toContain("Thug 1–3 are still out");
});

test("older cards fold to one line, unless they still offer the viewer something", async () => {
  const { table, gm, player1, zed, yara, foe } = await openFight("pool", { begin: true });
  await loadDice(gm, [...BARE_STUN, ...Array(9).fill(1)]);
  await gm.evaluate(
    async ({ zed, yara, foe }) => {
      await game.system.api.attack(foe, { weapon: "Sword", targets: [yara] });
      for (const attribute of ["might", "will"]) await game.system.api.roll(zed, { attribute, action: false });
    },
    { zed, yara, foe },
  );
  await table.settle();
  const [attack, ...rolls] = (await messages(gm)).slice(-3);
  const isFolded = (page, id) => cardOf(page, id).locator(".pnp-folded-line").isVisible();
  // The GM can still call Yara's late clash, and Zed's player cannot.
  expect(await Promise.all([isFolded(gm, attack), isFolded(player1, attack), isFolded(player1, rolls[0])])).toEqual([
    false,
    true,
    false,
  ]);
  expect(await cardOf(player1, attack).innerText()).toBe("Masked man → Yara: Stunned");

  await gm.evaluate(() => game.combat.nextRound().then(() => {}));
  await expect.poll(() => isFolded(gm, attack)).toBe(true);
  await cardOf(player1, attack).locator(".pnp-folded-line").press("Enter");
  expect(await cardOf(player1, attack).locator(".pnp-outcome").isVisible()).toBe(true);
  await player1.keyboard.press("Enter");
  expect(await isFolded(player1, attack)).toBe(true);
});
