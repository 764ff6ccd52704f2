import { rmSync } from "node:fs";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { BARE_STUN, call, cardOf, openFight, openSheet, setSetting, statuses, stored } from "../support/fight.js";
import { generateSystem, IN_ENGLISH } from "../support/generated-language.js";
import { pressByKeyboard } from "../support/keyboard.js";
import { covering, LAPTOP, row } from "../support/page.js";
import { SCREENS } from "../support/screens.js";
import { axe, loadDice, openTable } from "../support/table.js";
import { misfitsOn, untranslated, untranslatedOn } from "../support/text-checks.js";

/** A folder to keep a picture of every screen in, for looking through. */
const { SCREENSHOTS } = process.env;

const generated = generateSystem();
afterAll(() => rmSync(generated.folder, { recursive: true, force: true }));

function useTheme(theme) {
  document.body.classList.remove("theme-light", "theme-dark");
  document.body.classList.add(`theme-${theme}`);
}

/** What a window has said in passing, what it has given Foundry to show, and the names and text in its world. */
function wordsOffScreen() {
  const { notices, canvasCalls, saved } = globalThis.practice;
  const stored = [];
  JSON.stringify({ ...saved(), User: [], Setting: [], Scene: game.scenes.active.toObject().tokens }, (key, value) => {
    if (["name", "alias", "content", "flavor", "text", "description"].includes(key)) stored.push(value);
    return value;
  });
  const registered = [
    ...game.settings.settings.values(),
    ...game.settings.menus.values(),
    ...game.keybindings.actions.values(),
    ...Object.values(CONFIG.statusEffects).filter(({ img }) => img.startsWith("systems/")),
    ...game.tours.contents.flatMap(({ config }) => [config, ...config.steps]),
  ].flatMap(({ name, label, hint, title, description, content, choices = {} }) =>
    [name, label, hint, title, description, content, ...Object.values(choices)].filter(Boolean),
  );
  return [
    ...[...notices, ...canvasCalls].map(({ text }) => text),
    document.querySelector(".pnp-announcer")?.textContent,
    ...registered.map((key) => game.i18n.localize(key)),
    ...stored,
  ].flatMap((words) => (typeof words === "string" ? words.replace(/<[^>]*>|&#?\w+;/g, "") : []));
}

/** Marks the one screen to check. */
function single(root) {
  document.querySelector("[data-screen]")?.removeAttribute("data-screen");
  root.toggleAttribute("data-screen");
  root.scrollIntoView({ block: "nearest" });
}

/** What sticks out sideways, or makes a part scroll that way. */
function overflowing() {
  const root = document.querySelector("[data-screen]");
  const { left, right } = root.getBoundingClientRect();
  return [...root.querySelectorAll(".pnp *")]
    .filter((each) => each.checkVisibility() && !each.closest(".pnp-map-view, .pnp-unseen, svg"))
    .filter((each) => {
      const box = each.getBoundingClientRect();
      return box.width > 0 && (box.right > right + 1 || box.left < left - 1);
    })
    .map((each) => `${each.localName}.${each.className}`);
}

/** Runs in the page, where axe has run before. A theme changes only colours, so the other rules need not run again. */
async function poorContrast() {
  const options = { runOnly: ["color-contrast", "link-in-text-block"], resultTypes: ["violations"] };
  const { violations } = await globalThis.axe.run("[data-screen]", options);
  return violations.flatMap(({ nodes }) => nodes.map((node) => `${node.target}: ${node.failureSummary}`));
}

test.each(Object.keys(SCREENS))(
  "K20: in a language with longer words, every screen of %s has no English, fits a laptop, and passes axe in both themes",
  async (group) => {
    const table = await openTable(generated.options);
    onTestFinished(() => table.close());
    const laptop = { tracker: true, viewport: LAPTOP };
    const [gm, player] = [await table.seat("gm", laptop), await table.seat("player1", laptop)];
    for (const page of [gm, player]) {
      // A colour that is still fading from the other theme has no contrast worth measuring.
      await page.emulateMedia({ reducedMotion: "reduce" });
      // These are the table's own, and would be laid out and painted again for every screen.
      await page.addStyleTag({
        content: "#roster > *, #sidebar .directory:not(#settings *) { display: none !important }",
      });
    }
    const themes = new Map([gm, player].map((page) => [page, ["dark", "light"]]));

    for await (const [name, screen, { isPaper } = {}] of SCREENS[group]({ table, gm, player })) {
      const page = screen.page();
      const [first, second] = themes.get(page);
      const keep = async (theme) => {
        const path = `${SCREENSHOTS}/${theme}-${group}-${name.replace(/\W+/g, "-")}.png`;
        if (SCREENSHOTS) await page.screenshot({ path, clip: await screen.boundingBox() });
      };
      await page.bringToFront();
      await screen.evaluate(single);
      if (!IN_ENGLISH) expect.soft([...(await untranslatedOn(screen)), ...(await misfitsOn(screen))], name).toEqual([]);
      if (isPaper) continue;
      expect(await screen.isVisible(), name).toBe(true);
      expect.soft([...(await page.evaluate(overflowing)), ...(await page.evaluate(covering))], name).toEqual([]);
      expect.soft(await screen.locator(".pnp [title]").count(), `${name} has only Foundry's tooltips`).toBe(0);
      expect.soft(await axe(page, "[data-screen]"), `${name}, ${first}`).toEqual([]);
      await keep(first);
      await page.evaluate(useTheme, second);
      expect.soft(await page.evaluate(poorContrast), `${name}, ${second}`).toEqual([]);
      await keep(second);
      themes.set(page, [second, first]);
    }
    for (const page of [gm, player].filter((each) => !IN_ENGLISH && !each.isClosed())) {
      expect.soft(untranslated(await page.evaluate(wordsOffScreen))).toEqual([]);
    }
  },
);

/** Zed against the masked man, with ways to play that use only the keyboard. */
async function openDuel(played) {
  const fight = await openFight(played);
  const { table, gm } = fight;
  await gm.evaluate(async () => {
    const others = game.combat.combatants.filter(({ name }) => !["Zed", "Masked man"].includes(name));
    await game.combat.deleteEmbeddedDocuments(
      "Combatant",
      others.map(({ id }) => id),
    );
  });
  await table.settle();
  const key = async (page, name) => {
    await page.keyboard.press(name);
    await table.settle();
  };
  const press = async (within, name, key) => {
    await pressByKeyboard(within.getByRole("button", { name, exact: typeof name === "string" }), key);
    await table.settle();
  };
  const end = async () => {
    await press(gm.locator("#combat-popout"), "End encounter");
    await press(gm.locator(".application:not(.sidebar-popout)").last(), "End encounter");
    return gm.evaluate(() => game.combats.size);
  };
  return { ...fight, key, press, end };
}

test("K20: a whole dice-pool fight by keyboard", async () => {
  const { table, gm, player1, foe, key, press, end } = await openDuel("pool");
  await press(gm, "Begin the fight");
  await press(row(player1, "Masked man"), "Target Masked man", "Space");
  await pressByKeyboard(row(player1, "Zed").getByRole("combobox"), "2");
  await table.settle();
  await press(row(player1, "Zed"), "Attack");
  // The second action costs a die, and the bonus gives it back.
  await pressByKeyboard(player1.getByLabel("Bonus dice"), "1");
  await table.settle();
  await loadDice(gm, BARE_STUN);
  await key(player1, "Enter");
  expect(await statuses(gm, foe)).toEqual(["stunned"]);
  expect(await player1.evaluate(() => document.activeElement.textContent.trim())).toBe("Attack");
  await press(row(player1, "Zed"), "Pass");

  await press(row(gm, "Masked man").getByRole("group", { name: "Recover" }), "Spend Drama");
  expect(await statuses(gm, foe)).toEqual([]);
  await key(gm, "Shift+N");
  await press(row(player1, "Zed"), "Zed");
  await press(player1, /Attack with Sword/);
  await loadDice(gm, Array(20).fill(6));
  await key(player1, "Enter");
  expect(await statuses(gm, foe)).toContain("out");
  expect(await end()).toBe(0);
});

test("K20: a whole Action Cards fight by keyboard", async () => {
  const { gm, player1, zed, foe, key, press, end } = await openDuel("cards");
  await press(gm, "Begin the fight");
  await press(row(player1, "Zed"), "Attack");
  await press(player1.locator(".pnp-form"), "Masked man", "Space");
  await press(player1.locator(".pnp-form"), "Attack");
  // +2 against +1, with a medium weapon.
  expect((await stored(gm, foe)).harm.physical.value).toBe(3);

  await press(row(gm, "Zed"), "Target Zed");
  await press(row(gm, "Masked man"), "Attack");
  await key(gm, "Enter");
  await player1.bringToFront();
  await key(player1, "Shift+J");
  await key(player1, "Enter");
  const defended = player1.locator("#chat .chat-message:has(.pnp-pulls)").last();
  expect(await defended.locator(".pnp-outcome strong").textContent()).toBe("Miss");
  await press(defended, /Repull/);
  expect((await stored(gm, zed)).drama).toBe(2);

  await press(row(player1, "Masked man"), "Target Masked man");
  await press(row(player1, "Zed"), "Attack");
  await key(player1, "Enter");
  expect(await statuses(gm, foe)).toEqual(["out"]);
  expect(await end()).toBe(0);
});

test("K20: motion, a light chat log on a dark page, and odds all follow the user's choices", async () => {
  const { table, gm, zed, foe } = await openFight("cards", { seats: [] });
  const card = cardOf(gm, await call(gm, "attack", zed, { targets: [foe] }));
  const sheet = await openSheet(gm, zed);
  await table.settle();

  const moving = () =>
    gm.locator(".pnp *").evaluateAll((all) => {
      const styles = all.flatMap((each) => [null, "::before", "::after"].map((part) => getComputedStyle(each, part)));
      return styles.filter((style) => parseFloat(style.transitionDuration) || style.animationName !== "none").length;
    });
  expect(await moving()).toBeGreaterThan(0);
  await gm.emulateMedia({ reducedMotion: "reduce" });
  expect(await moving()).toBe(0);

  const colours = () =>
    card.locator(".pnp, .pnp *").evaluateAll((all) => {
      return all.map((each) => ["color", "background-color"].map((name) => getComputedStyle(each)[name]));
    });
  const onDarkPage = await colours();
  await gm.evaluate(useTheme, "light");
  expect(await colours()).toEqual(onDarkPage);

  await sheet.getByRole("button", { name: "Deck", exact: true }).click();
  await table.settle();
  expect(await sheet.innerText()).toContain("100% pass");
  await setSetting(gm, "showOdds", false);
  await table.settle();
  expect(await sheet.innerText()).not.toContain("%");
});
