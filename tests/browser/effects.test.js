import { expect, test } from "vitest";
import { call, drop, notices, openFight, openSheet, select, stored } from "../support/fight.js";
import { button, popout, row, unfold } from "../support/page.js";
import { loadDice } from "../support/table.js";

const chips = (within) =>
  within
    .locator(".pnp-effect")
    .evaluateAll((all) => all.map((chip) => chip.innerText.replace(/\s+/g, " ").replace(" ×", "")));
const form = (page) => page.locator(".pnp-form-window");
const ready = (page, name) =>
  page.evaluate((name) => game.packs.get("pool-and-pull.effects").index.find((each) => each.name === name).uuid, name);
const wounds = (page, uuids) => Promise.all(uuids.map(async (uuid) => (await stored(page, uuid)).wounds.value));

test("G2, G4: effects are added in three clicks, dropped, counted down and removed, and the selected surrender", async () => {
  const { table, gm, player1, zed, foe, thugs } = await openFight("pool", {
    begin: true,
  });
  await select(gm, thugs[0], thugs[2]);
  await button(row(gm, "Thug 1"), "Add effect to Thug 1").click();
  await button(form(gm), "Blinded").click();
  await button(form(gm), "Add effect").click();
  await table.settle();
  await button(popout(gm), "Next round").click();
  await table.settle();
  const rows = ["Thug 1", "Thug 2", "Thug 3"].map((name) => row(player1, name));
  expect(await Promise.all(rows.map(chips))).toEqual([["Blinded 1 more round"], [], ["Blinded 1 more round"]]);
  expect(await button(rows[0], "Remove Blinded").count()).toBe(0);

  // A player types one of their own, and drops another from the compendium.
  const sheet = await openSheet(player1, zed);
  await button(sheet, "Add effect").click();
  await form(player1).getByLabel("Name").fill("<b>Bold</b>");
  await form(player1).getByLabel("Amount").fill("2");
  await player1.keyboard.press("Enter");
  await table.settle();
  await drop(sheet.locator(".pnp-page"), await ready(player1, "Slowed"));
  await drop(row(gm, "Masked man"), await ready(gm, "Inspired"));
  await expect.poll(() => chips(sheet)).toEqual(["<b>Bold</b>", "Slowed"]);
  await expect.poll(() => chips(row(player1, "Masked man"))).toEqual(["Inspired 3 more rounds"]);
  await button(sheet, "Remove Slowed").click();
  await expect.poll(() => chips(row(gm, "Zed"))).toEqual(["<b>Bold</b>"]);

  await row(gm, "Thug 1").locator("summary").click();
  await button(row(gm, "Thug 1"), "Surrendered ×2").click();
  await table.settle();
  await call(gm, "withdraw", [foe, thugs[1]], "fled");
  await popout(gm).locator(".pnp-fight-result").waitFor();
  await unfold(gm, "Masked man");
  await button(row(gm, "Masked man"), "Come back").click();
  await table.settle();
  const left = await Promise.all([foe, ...thugs].map(async (uuid) => (await stored(gm, uuid)).withdrawn));
  expect([left, await wounds(gm, thugs)]).toEqual([
    ["none", "surrendered", "fled", "surrendered"],
    [0, 0, 0],
  ]);

  // One who is removed after surrendering is done with the scene.
  await call(gm, "addEffect", thugs[0], "exhausted");
  await gm.evaluate(() =>
    game.combat.combatants
      .find(({ name }) => name === "Thug 1")
      .delete()
      .then(() => {}),
  );
  await expect.poll(() => stored(gm, thugs[0])).toMatchObject({ withdrawn: "none", effects: [{ name: "Exhausted" }] });
  await call(gm, "addEffect", await gm.evaluate(() => game.actors.getName("Thug").uuid), { name: "Marked" });
  expect((await notices(gm)).at(-1)).toMatch(/unlinked tokens may inherit/);

  const weapon = await openSheet(gm, await gm.evaluate((uuid) => fromUuidSync(uuid).items.getName("Sword").uuid, foe));
  await drop(weapon.locator(".pnp-page"), await ready(gm, "Poisoned"));
  await button(weapon, /^Poisoned/).click();
  await form(gm).getByLabel("Rounds after this one").fill("1");
  await button(form(gm), "Done").click();
  await expect
    .poll(() => weapon.locator(".pnp-effects-left small").innerText())
    .toBe("−1 All actions, 2D damage as each round ends · for 1 more round");
});

test("G3: hazards come from a journal, the tracker and a macro, and bad input is refused by name", async () => {
  const { table, gm, player1, zed, yara, foe } = await openFight("pool", {
    begin: true,
    generation: 13,
  });
  const journal = await gm.evaluate(async () => {
    const content =
      "<p>@Damage[3, save=Athletics, difficulty=2]{Pit Trap} @Damage[5D] @Harm[2] @Damage[2, difficulty=2]{Odd}</p>";
    const pages = [{ name: "Cellar", type: "text", text: { content } }];
    return (await JournalEntry.create({ name: "Cellar", ownership: { default: 2 }, pages })).uuid;
  });
  await select(gm, zed, yara);
  const page = await openSheet(gm, journal);
  await button(page, "Pit Trap").click();
  await form(gm).locator(".pnp-odds").first().waitFor();
  // Zed saves and Yara does not. Three successes then pass her Toughness of 2 by one.
  await loadDice(gm, [4, 4, 4, 1, 4, 4, 4]);
  await button(form(gm), "Deal damage").click();
  await expect.poll(() => wounds(gm, [zed, yara])).toEqual([0, 1]);
  expect(await player1.locator("#chat .pnp-card-title b").last().innerText()).toBe("Pit Trap");
  for (const name of ["2 harm", "Odd"]) await button(page, name).click();
  await button(await openSheet(player1, journal), "5D damage").click();
  await expect
    .poll(() => notices(gm))
    .toEqual([expect.stringMatching(/Action Cards/), expect.stringMatching(/names no save/)]);
  await expect.poll(() => notices(player1)).toEqual(["Only a GM can do that."]);

  await select(gm);
  await gm.evaluate((uuid) => void fromUuidSync(uuid).sheet.close(), journal);
  await button(popout(gm), "Hazard").click();
  await form(gm).getByLabel("Masked man").check();
  await loadDice(gm, [4, 4, 4, 4]);
  await button(form(gm), "Deal damage").click();
  await table.settle();
  await loadDice(gm, [4, 4]);
  await call(gm, "hazard", foe, { damage: 2 });
  expect(await wounds(gm, [foe])).toEqual([3]);

  const refusals = [
    ["addEffect", zed, { name: "A", modifiers: [{ target: "luck", value: 1 }] }, /target .*luck/],
    ["addEffect", zed, { name: "A", rounds: -1 }, /rounds .*-1/],
    ["addEffect", zed, { name: "A", rounds: 1, until: "removed" }, /cannot last both/],
    ["addEffect", zed, { name: "A", round: 1 }, /no option “round”/],
    ["addEffect", zed, {}, /name/],
    ["addEffect", zed, "Blind", /No ready effect .*Blinded/],
    ["addEffect", [], { name: "A" }, /character/],
    ["hazard", zed, { damage: -2 }, /Damage dice .*-2/],
    ["hazard", zed, { damage: 2, save: { skill: "Atheltics" } }, /Atheltics/],
    ["hazard", zed, { damage: 2, save: { column: "physical" } }, /no option “column”/],
    ["withdraw", zed, "left", /fled, surrendered/],
  ];
  for (const [name, who, options, message] of refusals)
    expect((await call(gm, name, who, options)).refused).toMatch(message);
});
