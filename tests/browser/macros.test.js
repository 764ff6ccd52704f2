import { expect, test } from "vitest";
import {
  BARE_STUN,
  call,
  cardOf,
  messages,
  notices,
  openFight,
  openSheet,
  select,
  setSetting,
  statuses,
  stored,
  update,
} from "../support/fight.js";
import { loadDice } from "../support/table.js";

const slot = (page, number) => page.locator(`#hotbar [data-slot="${number}"]`);
async function submit(page) {
  await page.locator(".pnp-form [type=submit]").click();
  await page.locator(".pnp-form").waitFor({ state: "detached" });
}
const titles = (page) => page.locator("#chat .pnp-card-title b").allInnerTexts();

test("K22: a weapon, skill or attribute on the hotbar rolls for its character, whatever its name holds", async () => {
  const { gm, player1, zed, foe } = await openFight("pool");
  const name = `"); throw 1; // <b>{{x}}\`\${x}`;
  await gm.evaluate(
    ([uuid, name]) =>
      fromUuidSync(uuid)
        .items.getName("Sword")
        .update({ name })
        .then(() => {}),
    [zed, name],
  );
  const sheet = await openSheet(player1, zed);
  const dragged = ["[id*=-attack-][data-item-id]", "[data-hotbar-key=athletics]", "[data-hotbar-key=will]"];
  for (const [index, selector] of dragged.entries()) {
    await sheet.locator(selector).dragTo(slot(player1, index + 1), { sourcePosition: { x: 3, y: 3 } });
    await expect.poll(() => player1.evaluate(() => game.macros.size)).toBe(index + 1);
  }
  await player1.locator("#combat-popout").getByRole("button", { name: "Target Masked man" }).click();
  await loadDice(gm, BARE_STUN);
  for (const number of [1, 2, 3]) {
    await slot(player1, number).click();
    await submit(player1);
    await expect.poll(() => messages(player1)).toHaveLength(number);
  }
  await expect.poll(() => titles(player1)).toEqual(["Zed attacks Masked man", "Zed rolls Athletics", "Zed rolls Will"]);
  expect(await player1.locator("#chat .pnp-card-title small").first().innerText()).toBe(name);
  expect(await statuses(gm, foe)).toEqual(["stunned"]);
});

test("K5: a mook's column on the hotbar pulls for whichever of its tokens is selected", async () => {
  const { gm, thugs } = await openFight("cards", { seats: [] });
  await (await openSheet(gm, thugs[0])).locator("[data-hotbar-key=social]").dragTo(slot(gm, 1));
  await expect.poll(() => gm.evaluate(() => game.macros.size)).toBe(1);
  for (const [index, selected] of [[thugs[2]], []].entries()) {
    await select(gm, ...selected);
    await slot(gm, 1).click();
    await submit(gm);
    await expect.poll(() => messages(gm)).toHaveLength(index + 1);
  }
  await expect
    .poll(() => Promise.all(thugs.map(async (thug) => (await stored(gm, thug)).deck.out.length)))
    .toEqual([1, 0, 1]);
});

test("the GM asks one player for a roll, and rolls and pulls written in chat or a journal are buttons", async () => {
  const { table, gm, player1, player2 } = await openFight("pool", { seats: ["player1", "player2"] });
  await gm.evaluate(() => void game.system.api.askForRoll());
  await gm.locator(".pnp-form").getByLabel("Player 2").uncheck();
  await gm.locator(".pnp-form").getByLabel("What to roll").selectOption("cunning");
  await gm.locator(".pnp-form").getByLabel("Difficulty").fill("3");
  await submit(gm);
  await loadDice(gm, [4, 4]);
  await player1.getByRole("button", { name: "Roll Cunning against 3" }).click({ modifiers: ["Shift"] });
  expect(await player2.locator("#chat .pnp-outcome strong").textContent()).toBe("Failure");
  expect(await player2.locator(".pnp-roll-link").count()).toBe(0);

  const journal = await gm.evaluate(async () => {
    const content = "<p>@Roll[Fighting, attribute=might, bonus=2]{Heave} @Pull[physical] @Roll[Will, luck=1]</p>";
    return (
      await JournalEntry.create({
        name: "Door",
        ownership: { default: 2 },
        pages: [{ name: "Door", type: "text", text: { content } }],
      })
    ).uuid;
  });
  await table.settle();
  const page = await openSheet(player2, journal);
  await page.getByRole("button", { name: "Heave" }).click({ modifiers: ["Shift"] });
  await expect.poll(() => titles(player1)).toEqual(["Zed rolls Cunning", "Yara rolls Fighting"]);
  expect(await player1.evaluate(() => game.messages.contents.at(-1).rolls[0].faces.length)).toBe(5);
  await page.getByRole("button", { name: "Pull Physical" }).click();
  await page.getByRole("button", { name: "Roll Will" }).click();
  await expect
    .poll(() => notices(player2))
    .toEqual([expect.stringMatching(/plays Action Cards/), expect.stringMatching(/no option “luck”/)]);
});

test("keys start a round, apply a result and undo it; a screen reader hears the outcome; Drama is refilled", async () => {
  const { gm, zed, foe } = await openFight("pool", { seats: [] });
  await setSetting(gm, "autoApply", false);
  await gm.keyboard.press("Shift+N");
  await expect.poll(() => gm.evaluate(() => game.combat.round)).toBe(1);
  await loadDice(gm, BARE_STUN);
  await call(gm, "attack", zed, { weapon: "Sword", targets: [foe] });
  expect(await gm.locator(".pnp-announcer[role=status]").textContent()).toMatch(/^Zed attacks Masked man\. Stunned/);
  await gm.keyboard.press("Shift+Y");
  await expect.poll(() => statuses(gm, foe)).toEqual(["stunned"]);
  await gm.keyboard.press("Shift+U");
  await expect.poll(() => statuses(gm, foe)).toEqual([]);

  await Promise.all([update(gm, zed, { "system.drama": 0 }), update(gm, foe, { "system.drama": 5 })]);
  await gm.locator("#combat-popout").getByRole("button", { name: "Refill Drama" }).click();
  await expect.poll(() => Promise.all([zed, foe].map(async (uuid) => (await stored(gm, uuid)).drama))).toEqual([3, 5]);

  await update(gm, zed, { "system.stun.cause": "social" });
  await gm.locator("#combat-popout").getByRole("button", { name: "End encounter" }).click();
  await gm
    .locator(".application", { hasText: "End this encounter?" })
    .getByRole("button", { name: "End encounter" })
    .click();
  await expect.poll(() => gm.evaluate(() => game.combats.size)).toBe(0);
  expect((await stored(gm, zed)).stun.cause).toBe("none");
});

/** Takes a tour from the welcome card to its end, and gives how many things each step points at. */
async function takeTour(table, gm, start) {
  await gm.evaluate(() => ui.sidebar.changeTab("chat", "primary"));
  await gm.locator(`#chat [data-click=tour]${start}`).click();
  const pointedAt = [];
  for (let label; label !== "Finish";) {
    const next = gm.locator(".tour").getByRole("button", { name: /^(Next|Finish)$/ });
    label = await next.innerText();
    pointedAt.push(await gm.locator(".tour-target:visible").count());
    await next.click();
    await table.settle();
  }
  return pointedAt;
}

test.each(["pool", "cards"])(
  "in %s, the welcome card is posted once, and its tours find all that they point at",
  async (played) => {
    const { table, gm } = await openFight(played, { seats: [] });
    await table.reload(gm);
    expect(await takeTour(table, gm, `[data-game=${played}]`)).toEqual([1, 1, 0, 1, 1]);
    expect(await takeTour(table, gm, ":not([data-game])")).toEqual([1, 1, 1, 1, 0, 1]);
  },
);

test("Dice So Nice is given each die once, for those who may see it, and never a card", async () => {
  const { table, gm, player1, player2, zed, foe } = await openFight("pool", {
    seats: ["player1", "player2"],
    dice3d: true,
  });
  const thrown = (page) => page.evaluate(() => game.dice3d.shown.flatMap(({ faces }) => faces));
  await loadDice(gm, [4, 1, 1, 4, 4, 1, 6, 2, 3]);
  const card = cardOf(gm, await call(player1, "attack", zed, { weapon: "Sword", targets: [foe] }));
  await table.settle();
  const pool = card.locator(".pnp-figure").first();
  await pool.locator("summary").click();
  await pool.getByLabel("Overrule").fill("4");
  await gm.keyboard.press("Enter");
  await expect.poll(() => thrown(player2)).toEqual([4, 1, 1, 4, 4, 1, 6, 2, 3]);

  await loadDice(gm, [5, 5]);
  await call(player1, "roll", zed, { attribute: "will", mode: "gm" });
  await gm.evaluate(
    async () =>
      void (await game.system.api.pull(await Actor.create({ name: "Pirate", type: "cards" }), { column: "combat" })),
  );
  await table.settle();
  expect(await Promise.all([gm, player1, player2].map(async (page) => (await thrown(page)).slice(9)))).toEqual([
    [5, 5],
    [5, 5],
    [],
  ]);
});

test("a card shows its result only when Dice So Nice's dice have landed", async () => {
  const { table, gm, zed, foe } = await openFight("pool", { seats: [], dice3d: true });
  await gm.evaluate(() => (practice.mischief.diceRollFor = 3000));
  await loadDice(gm, BARE_STUN);
  const outcome = cardOf(gm, await call(gm, "attack", zed, { weapon: "Sword", targets: [foe] })).locator(
    ".pnp-outcome",
  );
  await outcome.waitFor({ state: "attached" });
  expect(await outcome.isVisible()).toBe(false);

  await table.settle();
  expect(await outcome.isVisible()).toBe(true);
});
