import { describe, expect, test } from "vitest";
import {
  BARE_STUN,
  call,
  cardOf,
  messages,
  notices,
  openFight,
  openSheet,
  setSetting,
  statuses,
  stored,
  target,
  update,
} from "../support/fight.js";
import { loadDice } from "../support/table.js";

const swordButton = (sheet) => sheet.locator("[data-item-id]", { hasText: "Sword" }).locator("[data-click=attack]");
const lastCard = async (page) => cardOf(page, (await messages(page)).at(-1));
const row = (page, name) => page.locator("#combat-popout .pnp-fighter", { hasText: name });
const press = (page, name) => page.locator("#combat-popout").getByRole("button", { name }).click();

/** Everything that a window holds and shows of the fight. */
function snapshot(page) {
  return page.evaluate(() => ({
    actors: game.scenes.active.tokens.map(({ actor }) => [actor.toObject().system, [...actor.statuses].sort()]),
    combat: [game.combat.round, game.combat.turn, game.combat.turns.map((each) => each.toObject().system)],
    rolls: game.messages.map(({ rolls }) => rolls.map((roll) => [roll.constructor.name, roll.total])),
    shown: [...document.querySelectorAll("#chat .pnp-card, #combat-popout .pnp-board")].map(
      (element) => element.innerText,
    ),
  }));
}

async function survivesReload(table, ...pages) {
  for (const page of pages) {
    await page.evaluate(() => practice.target());
    await table.settle();
    const before = await snapshot(page);
    await table.reload(page);
    expect(await snapshot(page)).toEqual(before);
  }
}

describe.each([13, 14])("on generation %i", (generation) => {
  test("K3, K13: a player fights a dice-pool foe until they are out; the GM undoes the last hit; a reload changes nothing", async () => {
    const { table, gm, player1, zed, foe } = await openFight("pool", { generation });
    await press(gm, "Begin the fight");
    await target(player1, foe);
    const sheet = await openSheet(player1, zed);

    // Two clicks. 2 successes against Defense 1 add a damage die; 4 against Toughness 2 Stun and wound twice.
    await loadDice(gm, [4, 5, 1, 4, 4, 4, 4]);
    await swordButton(sheet).click();
    await player1.locator(".pnp-form [type=submit]").click();
    await expect.poll(() => statuses(player1, foe)).toEqual(["stunned"]);
    expect((await stored(player1, foe)).wounds.value).toBe(2);
    await expect.poll(() => row(player1, "Zed").getAttribute("class")).toContain("pnp-done");

    await swordButton(sheet).click({ modifiers: ["Shift"] });
    await expect.poll(async () => (await notices(player1)).at(-1)).toMatch(/P5/);
    await press(gm, "Next round");
    await expect.poll(() => row(player1, "Zed").getAttribute("class")).not.toContain("pnp-done");

    // One click. 3 successes against Toughness 2, on a Stunned target, are 2 more wounds: the 4th is mortal.
    await loadDice(gm, [4, 1, 1, 4, 4, 4]);
    await swordButton(sheet).click({ modifiers: ["Shift"] });
    await expect.poll(() => statuses(player1, foe)).toContain("out");
    await table.settle();
    expect(
      await gm.evaluate(() => game.combat.combatants.filter((each) => each.isDefeated).map(({ name }) => name)),
    ).toEqual(["Masked man"]);

    await gm
      .locator("#chat .pnp-card", { hasText: "Zed attacks" })
      .last()
      .getByRole("button", { name: "Undo" })
      .click();
    await expect.poll(() => statuses(player1, foe)).toEqual(["stunned"]);
    expect((await stored(player1, foe)).wounds.value).toBe(2);

    await survivesReload(table, player1, gm);
    const { rolls } = await snapshot(player1);
    expect(rolls.filter((each) => each.length)).toEqual([
      [
        ["PoolRoll", 2],
        ["PoolRoll", 4],
      ],
      [
        ["PoolRoll", 1],
        ["PoolRoll", 3],
      ],
    ]);

    await loadDice(player1, [6, 5]);
    await player1.getByLabel("Chat message").fill("/r 2d6");
    await player1.keyboard.press("Enter");
    expect(await gm.locator(".dice-total").innerText()).toBe("11");
  });

  test("K3, K6, K13: a player fights an Action Cards foe until they are out; the GM undoes the last hit; a reload changes nothing", async () => {
    const { table, gm, player1, zed, yara, foe, thugs } = await openFight("cards", { generation });
    await gm.evaluate(
      (uuids) =>
        game.combat
          .deleteEmbeddedDocuments(
            "Combatant",
            game.combat.combatants.filter(({ actor }) => uuids.includes(actor.uuid)).map(({ id }) => id),
          )
          .then(() => {}),
      [yara, ...thugs],
    );
    await press(gm, "Begin the fight");
    const active = () => player1.locator("#combat-popout [aria-current] .pnp-row-name").innerText();
    const harm = async (uuid) => (await stored(player1, uuid)).harm.physical.value;
    await expect.poll(active).toBe("Zed");
    await Promise.all([target(player1, foe), target(gm, zed)]);
    const [sheet, foeSheet] = [await openSheet(player1, zed), await openSheet(gm, foe)];

    // +2 against +1 is margin 1; with a medium weapon, 3 harm.
    await swordButton(sheet).click();
    await player1.locator(".pnp-form [type=submit]").click();
    await expect.poll(() => harm(foe)).toBe(3);
    await expect.poll(active).toBe("Masked man");

    // The player answers on the GM's card: +2 stops +1.
    await swordButton(foeSheet).click({ modifiers: ["Shift"] });
    await player1.locator("#chat .pnp-question").getByRole("button", { name: /Parry/ }).click();
    await expect.poll(active).toBe("Zed");
    expect(await harm(zed)).toBe(0);

    await swordButton(sheet).click({ modifiers: ["Shift"] });
    await expect.poll(() => statuses(player1, foe)).toEqual(["out"]);
    await table.settle();
    await (await lastCard(gm)).getByRole("button", { name: "Undo" }).click();
    await expect.poll(() => statuses(player1, foe)).toEqual([]);
    expect([await harm(foe), (await stored(player1, zed)).deck.out.length]).toEqual([3, 2]);

    await survivesReload(table, player1, gm);
    const exchange = (attack, defense) => [
      ["PullRoll", attack],
      ["PullRoll", defense],
    ];
    expect((await snapshot(gm)).rolls.filter((each) => each.length)).toEqual([
      exchange(2, 1),
      exchange(1, 2),
      exchange(2, 1),
    ]);

    await press(player1, "End turn");
    await expect.poll(active).toBe("Masked man");
    expect(await player1.locator("#combat-popout").getByRole("button", { name: "End turn" }).count()).toBe(0);
  });
});

test("results wait for the GM's click if the GM so chooses, which makes three clicks in all", async () => {
  const { gm, player1, zed, foe } = await openFight("pool");
  await setSetting(gm, "autoApply", false);
  await loadDice(gm, BARE_STUN);
  await target(player1, foe);
  await swordButton(await openSheet(player1, zed)).click();
  await player1.locator(".pnp-form [type=submit]").click();
  await player1.getByText("Waiting for the GM to apply this").waitFor();
  expect((await stored(gm, foe)).stun.cause).toBe("none");
  await gm.locator("#chat").getByRole("button", { name: "Apply" }).click();
  await expect.poll(() => statuses(player1, foe)).toEqual(["stunned"]);
});

test("the GM overrules a number, changes the target, and undoes a card along with what came later", async () => {
  const { table, gm, zed, foe, thugs } = await openFight("pool", { seats: [] });
  await loadDice(gm, BARE_STUN);
  const first = cardOf(gm, await call(gm, "attack", zed, { weapon: "Sword", targets: [thugs[0]] }));
  await first.getByRole("button", { name: "Change target" }).click();
  await gm.locator(".pnp-form").getByLabel("Masked man").check();
  await gm.locator(".pnp-form [type=submit]").click();
  await expect.poll(() => Promise.all([thugs[0], foe].map((uuid) => statuses(gm, uuid)))).toEqual([[], ["stunned"]]);

  await table.settle();
  const toughness = first.locator(".pnp-figure[data-key=toughness]");
  await toughness.locator("summary").click();
  await toughness.getByLabel("Overrule").fill("1");
  await gm.keyboard.press("Enter");
  await expect.poll(async () => (await stored(gm, foe)).wounds.value).toBe(1);

  const sheet = await openSheet(gm, foe);
  await sheet.locator("[data-click=shakeOff]").click();
  await expect.poll(() => statuses(gm, foe)).toEqual([]);
  await table.settle();
  await first.getByRole("button", { name: "Undo" }).click();
  const dialog = gm.locator(".application", { hasText: "These cards came later" });
  await expect.poll(() => dialog.locator("li").allInnerTexts()).toEqual([expect.stringMatching(/^Masked man shakes/)]);
  await dialog.getByRole("button", { name: "Undo them all" }).click();
  await expect.poll(() => gm.locator("#chat [data-state=undone]").count()).toBe(2);
  expect([(await stored(gm, foe)).wounds.value, await statuses(gm, foe)]).toEqual([0, []]);
});

test("K2, K5: players go first on a tie, for everyone and after a reload, and a thug pulls from its own deck", async () => {
  const { table, gm, player1, thugs } = await openFight("cards", { foeName: "Abe", begin: true });
  const order = (page) => page.locator("#combat-popout .pnp-fighter .pnp-row-name").allInnerTexts();
  for (const initiative of [2, 0, -3]) {
    await gm.evaluate(
      (initiative) =>
        game.combat
          .updateEmbeddedDocuments(
            "Combatant",
            game.combat.combatants.map(({ id }) => ({ _id: id, initiative })),
          )
          .then(() => {}),
      initiative,
    );
    await (initiative < 0 ? table.reload(player1) : table.settle());
    for (const page of [gm, player1])
      expect(await order(page)).toEqual(["Zed", "Yara", "Abe", "Thug 1", "Thug 2", "Thug 3"]);
  }
  await call(gm, "pull", thugs[2], { column: "mental" });
  expect(await Promise.all(thugs.map(async (thug) => (await stored(gm, thug)).deck.out.length))).toEqual([0, 0, 1]);
});

test("bad input gets a message that names the cause, and changes nothing", async () => {
  const { table, gm, player1, zed, yara, foe } = await openFight("pool");
  const [pirate, ghost] = await gm.evaluate(async (owner) => {
    const ownership = fromUuidSync(owner).ownership;
    const made = await Actor.createDocuments([
      { name: "Pirate", type: "cards", ownership },
      { name: "Ghost", type: "cards", ownership, system: { deck: { cards: [] } } },
    ]);
    return made.map(({ uuid }) => uuid);
  }, zed);
  await update(gm, yara, { "ownership.default": 2 });
  await table.settle();
  const writes = () => gm.evaluate(() => practice.counters.writes);
  const before = await writes();
  for (const [name, actor, options, cause] of [
    ["roll", zed, { skill: "Juggling" }, /Juggling/],
    ["roll", zed, { attribute: "luck" }, /luck/],
    ["roll", zed, { attribute: "might", difficulty: 1.5 }, /Difficulty must be a whole number/],
    ["roll", zed, { attribute: "might", bonus: NaN }, /Bonus must be a whole number from -100 to 100, .* not a number/],
    ["roll", zed, { attribute: "might", bonus: 99 }, /100/],
    ["roll", zed, { attribute: "might", dificulty: 2 }, /no option “dificulty”/],
    ["roll", yara, { attribute: "might" }, /You do not own Yara/],
    ["roll", "Actor.nobody", {}, /not a Pool & Pull character/],
    ["pull", ghost, { column: "combat" }, /deck is empty/],
    ["pull", pirate, { column: "combat", bumps: 0.5 }, /whole number/],
    ["pull", zed, { column: "combat" }, /does not play Action Cards/],
    ["attack", zed, { targets: [pirate] }, /Pirate does not play the dice pool/],
    ["attack", pirate, { targets: [foe] }, /Masked man does not play Action Cards/],
    ["attack", zed, { weapon: "Laser", targets: [foe] }, /no weapon called “Laser”/],
  ]) {
    const { refused } = await call(player1, name, actor, options);
    expect(refused, JSON.stringify(options)).toMatch(cause);
    expect((await notices(player1)).at(-1)).toBe(refused);
  }
  expect([await writes(), await messages(gm)]).toEqual([before, []]);
});
