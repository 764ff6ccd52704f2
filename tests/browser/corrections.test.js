import { expect, onTestFinished, test } from "vitest";
import { cardSizes } from "../../tools/bench/size.mjs";
import { BARE_STUN, call, cardOf, notices, openFight, statuses, stored, update, unfold } from "../support/fight.js";
import { loadDice, openTable } from "../support/table.js";

const sword = (target) => ({ weapon: "Sword", targets: [target] });
const wounds = async (page, uuid) => (await stored(page, uuid)).wounds.value;
const stateOf = (page, id) => cardOf(page, id).locator(".pnp-card").getAttribute("data-state");

async function overrule(card, key, value) {
  const figure = card.locator(`.pnp-figure[data-key="${key}"]`);
  await figure.locator("summary").click();
  await figure.getByLabel("Overrule").fill(String(value));
  await card.page().keyboard.press("Enter");
}

/** Collects what the `exchange` hook is given. Call the result for all of it so far. */
async function listen(page) {
  await page.evaluate(() => {
    globalThis.heard = [];
    Hooks.on("pool-and-pull.exchange", ({ id }, { state, changes }) => globalThis.heard.push({ id, state, changes }));
  });
  return () => page.evaluate(() => globalThis.heard);
}

test("G1: an undo from a macro works the next card out again for everyone, and the hook hears of both", async () => {
  const { table, gm, player1, zed, yara, foe } = await openFight("pool");
  await loadDice(gm, [...BARE_STUN, ...BARE_STUN]);
  const [first, second] = [await call(gm, "attack", zed, sword(foe)), await call(gm, "attack", yara, sword(foe))];
  await table.settle();
  expect(await cardOf(player1, second).locator(".pnp-outcome").innerText()).toMatch(/^1 wound/i);
  const heard = await listen(player1);
  await call(gm, "undo", first);
  await table.settle();
  expect([await wounds(player1, foe), await statuses(player1, foe)]).toEqual([0, ["stunned"]]);
  expect(await cardOf(player1, second).locator(".pnp-outcome").innerText()).toMatch(/^Stunned/i);
  expect(await heard()).toEqual([
    { id: second, state: "settled", changes: [] },
    { id: first, state: "undone", changes: [{ uuid: foe, path: "system.wounds.value", before: 1, after: 0 }] },
  ]);
});

test("G1: the GM is shown what could no longer stand before an overrule, and a macro needs `all`", async () => {
  const { table, gm, zed, thugs } = await openFight("pool", { seats: [], begin: true });
  await loadDice(gm, [...BARE_STUN, 1, 1]);
  const hit = await call(gm, "attack", zed, sword(thugs[0]));
  const reply = await call(gm, "attack", thugs[0], { targets: [zed] });
  await table.settle();
  const dialog = gm.locator(".pnp-confirm");
  await overrule(cardOf(gm, hit), "toughness", 1);
  await expect.poll(() => dialog.locator("li").allInnerTexts()).toEqual(["Thug 1 attacks Zed"]);
  await dialog.getByRole("button", { name: "Cancel" }).click();
  await table.settle();
  expect([await wounds(gm, thugs[0]), await stateOf(gm, reply)]).toEqual([0, "settled"]);

  await overrule(cardOf(gm, hit), "toughness", 1);
  await dialog.getByRole("button", { name: "Undo them all" }).click();
  await expect.poll(() => statuses(gm, thugs[0])).toContain("out");
  await expect.poll(() => cardOf(gm, reply).innerText()).toMatch(/A correction of an earlier card undid this\. Thug 1/);

  const begin = await gm.evaluate(() => game.messages.find(({ type }) => type === "exchange").id);
  expect((await call(gm, "undo", begin)).refused).toMatch(/could no longer stand: Zed attacks Thug 1/);
  await call(gm, "undo", begin, { all: true });
  expect([await gm.evaluate(() => game.combat.round), await wounds(gm, thugs[0])]).toEqual([0, 0]);
});

test("P8: a player calls the late clash on the card, and the offer goes once its moment has passed", async () => {
  const { table, gm, player1, player2, zed, yara, foe, thugs } = await openFight("pool", {
    seats: ["player1", "player2"],
    begin: true,
  });
  const offer = (page, id) => cardOf(page, id).getByRole("button", { name: /late clash/ });
  await loadDice(gm, [...BARE_STUN, 4, 1, 1, 1]);
  const [onZed, onYara] = [
    await call(gm, "attack", foe, sword(zed)),
    await call(gm, "attack", thugs[0], { targets: [yara] }),
  ];
  await table.settle();
  expect(
    await Promise.all(
      [offer(player1, onZed), offer(player2, onZed), offer(player2, onYara)].map((each) => each.count()),
    ),
  ).toEqual([1, 0, 1]);

  await offer(player1, onZed).click();
  await expect.poll(() => stateOf(player1, onZed)).toBe("held");
  await expect.poll(() => statuses(player1, zed)).toEqual([]);
  await expect.poll(() => player1.locator("#combat-popout").innerText()).toMatch(/Late clash[^]*Zed/);
  // Zed's 3 successes are faster. His 5 for damage leave the villain Stunned with 3 wounds, and with no dice.
  await loadDice(gm, [4, 4, 4, 4, 4, 4, 4, 4]);
  await call(player1, "attack", zed, sword(foe));
  await table.settle();
  expect([await wounds(gm, foe), await statuses(gm, zed)]).toEqual([3, []]);
  expect(await (await unfold(cardOf(player1, onZed))).innerText()).toMatch(/called the clash late[^]*Miss/i);

  await call(player2, "roll", yara, { attribute: "will" });
  await expect.poll(() => offer(player2, onYara).count()).toBe(0);
});

test("C5: a defender's Repull outlasts the next attack, and the hook gives the whole deck", async () => {
  const { table, gm, player1, zed, foe } = await openFight("cards");
  await update(gm, zed, { "system.standingDefense": "parry", "system.deck.out": ["c0", "c1", "c2"] });
  await gm.evaluate(() => void (CONFIG.Dice.randomUniform = () => 0));
  const [first] = [await call(gm, "attack", foe, sword(zed)), await call(gm, "attack", foe, sword(zed))];
  await table.settle();
  const repull = (page) => cardOf(page, first).locator("[data-click=repull]");
  expect([await repull(player1).count(), await repull(gm).count()]).toEqual([1, 1]);
  const heard = await listen(player1);
  await repull(player1).click();
  await expect.poll(async () => (await stored(player1, zed)).drama).toBe(2);
  await table.settle();
  const before = ["c0", "c1", "c2", "c3", "c4"];
  const { changes } = (await heard()).at(-1);
  expect(changes).toContainEqual({ uuid: zed, path: "system.deck.out", before, after: [...before, "c5"] });
});

test("a card's text is stored once, on its roll, and is still on the card after a reload", async () => {
  const { table, gm, zed } = await openFight("cards", { seats: [] });
  const card = {
    id: "only",
    name: "Lunge",
    text: "A <b>long</b> step",
    image: "",
    combat: 1,
    physical: 1,
    social: 1,
    mental: 1,
  };
  await update(gm, zed, { "system.deck.cards": [card] });
  const id = await call(gm, "pull", zed, { column: "social" });
  const player = await table.seat("player1");
  expect(await cardOf(player, id).innerText()).toContain(card.text);
  expect(await player.evaluate((id) => game.messages.get(id).rolls[0].card, id)).toEqual(card);
});

test("the cards of a fight that has ended lose their controls, and say why they cannot be undone", async () => {
  const { table, gm, zed, foe } = await openFight("pool", { seats: [], begin: true });
  await loadDice(gm, BARE_STUN);
  const hit = await call(gm, "attack", zed, sword(foe));
  await call(gm, "endScene");
  await gm.evaluate(async () => void (await game.combat.delete()));
  await expect.poll(() => cardOf(gm, hit).locator("[data-click=retarget], [data-change=overrule]").count()).toBe(0);
  await cardOf(gm, hit).getByRole("button", { name: "Undo" }).click();
  await expect.poll(async () => (await notices(gm)).at(-1)).toMatch(/whose cards are final/);
  await table.settle();
});

test.each(["pool", "cards"])("cards of %s stay within their limits of size", async (played) => {
  const table = await openTable();
  onTestFinished(() => table.close());
  const limited = (await cardSizes(table, played, 13)).filter(({ target }) => target);
  expect([limited.length, limited.filter(({ met }) => !met)]).toEqual([2, []]);
});
