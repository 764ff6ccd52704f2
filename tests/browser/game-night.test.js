import { expect, onTestFinished, test } from "vitest";
import { button, row, top } from "../support/page.js";
import { loadDice, openTable } from "../support/table.js";

const SHIFT = { modifiers: ["Shift"] };
const attack = (page, name) => page.locator("#chat .chat-message:has(.pnp-outcome)", { hasText: name }).last();

/** Nothing here reaches into a page, except to load the dice. */
test("game night: from an empty world to a round of each game, with characters built from the compendiums", async () => {
  const table = await openTable();
  onTestFinished(() => table.close());
  const gm = await table.seat("gm", { tracker: true });
  const click = async (control, options) => {
    await control.click(options);
    await table.settle();
  };
  const press = (within, name, options) => click(button(within, name), options);
  async function setUpSample(game) {
    await press(gm, "Chat");
    await press(gm.locator("#chat").getByRole("group", { name: game }), "Set up a sample fight");
  }
  const fighters = () => gm.locator("#combat-popout .pnp-fighter-head b").allInnerTexts();

  async function create(name, type) {
    await press(gm, "Actors");
    await press(gm, "Create actor");
    await top(gm).getByLabel("Name").fill(name);
    await top(gm).getByLabel("Type").selectOption({ label: type });
    await press(top(gm), "Create");
    await press(gm, "Compendiums");
    return gm.locator(".application:has(.pnp-sheet)");
  }
  async function drop(sheet, ...path) {
    const name = path.pop();
    let fold = gm.locator("#compendium");
    for (const title of path) {
      fold = fold.locator(`details:has(> summary:text-is("${title}"))`);
      if ((await fold.getAttribute("open")) === null) await fold.locator("> summary").click();
    }
    await fold.locator(`.entry:has(.entry-name:text-is("${name}"))`).dragTo(sheet.locator(".pnp-page"));
    await table.settle();
  }
  async function type(box, value) {
    await box.fill(value);
    await box.press("Tab");
    await table.settle();
  }

  expect(await fighters()).toEqual([]);
  await press(gm, "Read the manual");
  expect(await top(gm).innerText()).toContain("Your first fight");
  await press(top(gm), "Close window");

  await setUpSample("Dice pool");
  expect(await fighters()).toEqual(expect.arrayContaining(["Isaude Verrin", "Captain Roake", "Goon 3"]));
  const wren = await create("Wren", "Dice-pool character");
  await drop(wren, "Equipment", "Weapons", "Swashbuckling", "Rapier");
  await drop(wren, "Skills and Talents", "Skills", "Fighting");
  await type(wren.getByRole("spinbutton", { name: "Finesse" }), "4");
  await type(wren.getByRole("spinbutton", { name: "Fighting" }), "3");
  // P2: Finesse and Fighting together.
  const rapier = wren.getByRole("listitem").filter({ has: button(gm, "Attack with Rapier, 7D") });
  await rapier.locator("img").dragTo(gm.locator("#hotbar [data-slot='1']"));
  await press(wren, "Join the fight");
  await press(wren, "Close window");

  await press(gm, "Areas");
  await top(gm).getByRole("combobox", { name: "Area", exact: true }).selectOption({ label: "Hallway" });
  await press(top(gm), "Place the rest here");
  await press(top(gm), "Close window");
  await press(gm, "Begin the fight");
  await press(row(gm, "Goon 1"), "Target Goon 1");
  await loadDice(gm, Array(40).fill(5));
  await click(gm.locator("#hotbar [data-slot='1']"));
  await press(top(gm), "Roll");
  expect(await attack(gm, "Wren attacks Goon 1").locator(".pnp-dice").first().locator(".pnp-die").count()).toBe(7);
  expect(await row(gm, "Goon 1").locator(".pnp-chip").allInnerTexts()).toContain("Out");

  await press(row(gm, "Wren"), "Target Wren");
  await loadDice(gm, Array(40).fill(1));
  await press(row(gm, "Captain Roake"), "Attack", SHIFT);
  expect(await attack(gm, "Captain Roake attacks Wren").locator(".pnp-outcome strong").textContent()).toBe("Miss");
  for (const name of ["Isaude Verrin", "Bram Oakhallow", "Pip Larkspur", "Goon 2", "Goon 3"]) {
    await press(row(gm, name), "Pass");
  }
  expect(await button(gm.locator("#combat-popout"), "Attack").count()).toBe(0);
  await press(gm, "Next round");
  expect(await gm.locator("#combat-popout").innerText()).toContain("Round 2");
  expect(await button(gm.locator("#combat-popout"), "Attack").count()).toBe(8);
  await press(gm.locator("#combat-popout"), "End encounter");
  await press(top(gm), "End encounter");

  await setUpSample("Action Cards");
  await press(gm.locator("#combat-popout"), "Members of Bravo ×5");
  expect(await fighters()).toEqual(expect.arrayContaining(["Marisol Quill", "Count Orsolo", "Bravo 5"]));
  const fox = await create("Fox", "Action Cards character");
  await drop(fox, "Equipment", "Weapons", "Swashbuckling", "Rapier");
  await drop(fox, "Abilities, Styles and Decks", "Abilities", "Speed", "Quick");
  await drop(fox, "Abilities, Styles and Decks", "Decks", "Duelist’s deck");
  await press(top(gm), "Replace deck");
  await press(fox, "Join the fight");
  await press(gm, "Begin the fight");

  const acted = [];
  const cast = await gm.evaluate(() => globalThis.game.combat.turns.map(({ name }) => name));
  while (acted.length < cast.length - 1) {
    const name = await gm.locator("#combat-popout [aria-current=true] .pnp-fighter-head b").innerText();
    acted.push(name);
    if (name !== "Fox") {
      await press(gm, "End turn");
      continue;
    }
    await press(row(gm, "Bravo 5"), "Target Bravo 5");
    await press(fox, /^Rapier/);
    // The first card of Fox's new deck, against the last of the Bravo's.
    await loadDice(gm, [24, 1], 24);
    await press(top(gm), "Attack");
    expect(await attack(gm, "Touché").innerText()).toMatch(/Bravo 5 takes \d+ harm and is out/);
  }
  expect(acted).toEqual(cast.filter((name) => name !== "Bravo 5"));
  expect(await gm.locator("#combat-popout").innerText()).toContain("Round 2");
});
