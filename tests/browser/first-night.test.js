import { expect, onTestFinished, test } from "vitest";
import { notices } from "../support/fight.js";
import { button, covering, isInSight, LAPTOP, popout, row, top } from "../support/page.js";
import { loadDice, openTable } from "../support/table.js";

const SHIFT = { modifiers: ["Shift"] };

/** Runs in the GM's window, so that every run pulls the same cards. */
function seedChance() {
  let state = 7;
  CONFIG.Dice.randomUniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** Nothing here reaches into a page, except to load the dice. Other tests play the samples on generation 14. */
test("on generation 13, a GM and a player play each sample fight from the welcome card to its end", async () => {
  const table = await openTable({ generation: 13 });
  onTestFinished(() => table.close());
  const gm = await table.seat("gm", { viewport: LAPTOP });
  const player = await table.seat("player1", { viewport: LAPTOP });
  async function press(within, name, options) {
    const control = button(within, name);
    await control.click(options);
    await table.settle();
    expect(await control.page().evaluate(covering)).toEqual([]);
  }
  async function aim(page, name) {
    if ((await button(row(page, name), `Target ${name}`).getAttribute("aria-pressed")) === "false")
      await press(row(page, name), `Target ${name}`);
  }
  async function begin(game) {
    await press(player, "Journals");
    await press(gm.locator("#chat").getByRole("group", { name: game }), "Set up a sample fight");
    await press(gm, "Begin the fight");
    expect(await player.locator(".darkness").count()).toBe(0);
  }
  async function end() {
    await press(popout(gm), "End encounter");
    await press(top(gm), "End encounter");
    expect([await popout(gm).count(), await player.locator("#roster .token.turn").count()]).toEqual([0, 0]);
  }
  const outcomeIsSeen = () => isInSight(player.locator("#chat .chat-message").last().locator(".pnp-outcome"));
  const standing = (names) =>
    popout(gm).locator(".pnp-fighter:not(.pnp-out) .pnp-fighter-head b", { hasText: names }).allInnerTexts();

  await begin("Dice pool");
  await loadDice(gm, Array(9).fill(5));
  await press(row(player, "Isaude Verrin"), "Move");
  await top(player).getByRole("combobox").first().selectOption({ label: "Hallway" });
  await press(top(player), "Roll");
  await aim(gm, "Isaude Verrin");
  await loadDice(gm, Array(9).fill(1));
  await press(row(gm, "Captain Roake"), "Attack", SHIFT);
  expect(await outcomeIsSeen()).toBe(true);
  await press(popout(gm), "Next round");
  await row(player, "Isaude Verrin").getByRole("combobox").selectOption("4");
  await loadDice(gm, Array(100).fill(6));
  for (const foe of await standing(/Captain|Goon/)) {
    await aim(player, foe);
    await press(row(player, "Isaude Verrin"), "Attack", SHIFT);
    expect(await outcomeIsSeen()).toBe(true);
  }
  expect(await standing(/Captain|Goon/)).toEqual([]);
  await end();

  await begin("Action Cards");
  await gm.evaluate(seedChance);
  const active = () => popout(gm).locator("[aria-current=true] .pnp-fighter-head b").innerText();
  const foes = () => standing(/Count|Bravo/);
  let defenses = 0;
  for (let turns = 0; (await foes()).length; turns++) {
    expect(turns).toBeLessThan(80);
    const name = await active();
    if (/Marisol|Tam/.test(name)) {
      const page = name.startsWith("Marisol") ? player : gm;
      await aim(page, (await foes()).at(-1));
      await press(row(page, name), "Attack", SHIFT);
      const question = button(popout(gm), /^Dodge/);
      if (await question.count()) expect(await isInSight(question)).toBe(true);
      if (await question.count()) await press(popout(gm), /^Dodge/);
    } else if (defenses < 2) {
      // The player is on another tab each time, and the second time has closed the tracker too.
      await press(player, "Journals");
      if (defenses) await press(popout(player), "Close window");
      await aim(gm, "Marisol Quill");
      await press(row(gm, name), "Attack", SHIFT);
      if (await gm.locator(".pnp-wait").count()) {
        const asked = defenses++ ? player.locator("#pnp-questions") : popout(player);
        await expect.poll(() => isInSight(button(asked, /^Dodge/))).toBe(true);
        await press(asked, /^Dodge/);
      }
      if (!(await popout(player).count())) await press(player, "Combat tracker", { button: "right" });
    } else {
      const heroesLeft = popout(gm).locator(".pnp-fighter:not(.pnp-done, .pnp-out)", { hasText: /Marisol|Tam/ });
      await press(popout(gm), (await heroesLeft.count()) ? "End turn" : "Next round");
    }
  }
  expect(defenses).toBe(2);
  await end();
  expect(await notices(player)).toEqual([]);
});
