import { expect, onTestFinished, test } from "vitest";
import { cardsOf } from "../cards/support";
import { openFight, openSheet, statuses, stored, target, update } from "../support/fight.js";
import { button, row } from "../support/page.js";
import { axe, openTable } from "../support/table.js";

const deck = (...results) => ({ cards: cardsOf([...results, ...Array(8).fill(-1)]) });

/** Runs in the GM's window. Every deck then gives its cards in order. */
async function build(decks) {
  const { game, Actor, Combat, CONFIG } = globalThis;
  CONFIG.Dice.randomUniform = () => 0;
  const [first, second] = game.users.filter((user) => !user.isGM);
  const sword = { type: "weapon", name: "Sword" };
  const style = { type: "style", name: "Fencing", system: { elements: [{ name: "Bind", fits: ["disarm"] }] } };
  const make = (name, system, items, owner) => {
    const ownership = owner ? { [owner.id]: 3 } : {};
    return Actor.create({ name, type: "cards", system: { deck: decks[name], ...system }, items, ownership });
  };
  const leads = [
    await make("Zed", {}, [sword], first),
    await make("Yara", {}, [sword, style], second),
    await make("Duke", { standingDefense: "parry" }, [sword]),
  ];
  const thug = await make("Thug", { rank: "mook", standingDefense: "dodge" }, []);
  const placed = [...leads.map((actor) => [actor]), ...[1, 2, 3, 4, 5].map((n) => [thug, { name: `Thug ${n}` }])];
  const data = await Promise.all(placed.map(async ([actor, more]) => (await actor.getTokenDocument(more)).toObject()));
  const scene = game.scenes.active;
  const tokens = await scene.createEmbeddedDocuments("Token", data);
  const combat = await Combat.create({ scene: scene.id, active: true });
  const combatants = tokens.map(({ id, actorId }) => ({ tokenId: id, sceneId: scene.id, actorId }));
  await combat.createEmbeddedDocuments("Combatant", combatants);
  return tokens.map(({ actor }) => actor.uuid);
}

const form = (page) => page.locator(".pnp-form");
const card = (page, words) => page.locator("#chat .chat-message", { hasText: words }).last();
const active = (page) => page.locator("#combat-popout .combatant.active .pnp-row-name").innerText();

test("two players fight a villain and five mooks: delay, interrupt, disarm, sweep, repull and grapple", async () => {
  const table = await openTable();
  onTestFinished(() => table.close());
  const gm = await table.seat("gm", { tracker: true });
  const [zed, yara, duke, ...thugs] = await gm.evaluate(build, {
    Zed: deck(-2, 3),
    Yara: deck(2, -1, 1, 3),
    Duke: deck(1, -2),
    Thug: deck({ combat: 2, physical: -2 }, 2),
  });
  const [one, two] = [await table.seat("player1", { theme: "light" }), await table.seat("player2")];
  const click = async (locator, options) => {
    await locator.click(options);
    await table.settle();
  };
  await click(button(gm, "Begin the fight"));

  expect(await row(two, "Zed").locator(".pnp-turn button").count()).toBe(0);
  await click(button(row(one, "Zed"), "Delay"));
  await click(button(row(two, "Yara"), "Cover"));
  await form(two).getByLabel("Whom").selectOption({ label: "Duke" });
  await click(button(form(two), "Cover"));
  expect(await active(one)).toBe("Duke");

  await click(button(row(gm, "Zed"), "Target Zed"));
  await click(button(row(gm, "Duke"), "Attack"), { modifiers: ["Shift"] });
  await click(button(card(two, "Interrupt Duke?"), "Do something else"));
  await click(button(row(two, "Yara"), "Attack"));
  await click(button(form(two), "Disarm"));
  const odds = () => form(two).locator(".pnp-odds b").allInnerTexts();
  const [bumped, lands, plain] = await odds();
  expect(parseInt(bumped)).toBeLessThan(parseInt(plain));
  expect(parseInt(lands)).toBeLessThan(parseInt(bumped));
  await form(two).getByLabel("Offset: Defender’s bump").selectOption({ label: "Bind" });
  await expect.poll(odds).toEqual([plain, expect.any(String), plain]);
  expect(await axe(two, ".pnp-form")).toEqual([]);
  await click(button(form(two), "Attack"));
  expect(await card(one, "eased by Bind").innerText()).toContain("Duke drops Sword.");
  expect(await card(one, "Yara interrupts").innerText()).toContain("Duke cannot go on.");
  expect([await statuses(gm, duke), (await stored(gm, duke)).harm.physical.value]).toEqual([["disarmed"], 3]);

  await click(button(row(one, "Zed"), "Step in"));
  expect(await active(one)).toBe("Thug 1");
  await click(button(gm, "End turn"));
  const sheet = await openSheet(one, zed);
  expect(await axe(one, ".pnp-sheet")).toEqual([]);
  await click(sheet.locator(".pnp-strike", { hasText: "Sword" }));
  for (const name of ["Thug 1", "Thug 2", "Thug 3"]) await button(form(one), name).click();
  await click(button(form(one), "Attack"));
  await click(button(card(one, "Sweep"), /Repull/));
  expect(await card(two, "Sweep").locator(".pnp-replaced").innerText()).toContain("−2");
  const fallen = await Promise.all(thugs.map(async (thug) => (await statuses(gm, thug)).includes("out")));
  expect([fallen, (await stored(gm, zed)).drama]).toEqual([[true, true, true, false, false], 2]);

  await click(button(row(gm, "Thug 4"), "Attack"));
  await form(gm).getByLabel("Weapon").selectOption({ label: "Grab" });
  for (const name of ["Zed", "Yara"]) await button(form(gm), name).click();
  await click(button(form(gm), "Attack"));
  await click(button(card(two, "How does Yara defend?"), /Parry/));
  expect((await stored(two, yara)).heldBy).toBe(thugs[3]);

  await click(button(gm, "End turn"));
  await click(button(one, "End turn"));
  await click(button(row(two, "Yara"), "Break free"));
  await table.reload(two);
  expect(await card(two, "Break free").innerText()).toContain("Yara still has their action.");
  expect([await statuses(two, yara), await active(gm)]).toEqual([[], "Yara"]);
});

test("a player's dialog follows the GM's complications, the sides and the frame, and long words stay inside it", async () => {
  const { table, gm, player1, zed, foe, thugs, combat } = await openFight("cards", { generation: 13 });
  const create = async () => (await globalThis.Item.create({ type: "complication", name: "Sand <b>" })).uuid;
  const item = await openSheet(gm, await gm.evaluate(create));
  await item.getByLabel("Effect", { exact: true }).selectOption({ label: "Disables" });
  await table.settle();
  await item.getByLabel("Defender’s bump").fill("0");
  await item.getByLabel("Effect", { exact: true }).focus();
  expect(await axe(gm, ".pnp-sheet")).toEqual([]);

  await (await openSheet(gm, foe)).locator(".pnp-strike", { hasText: "Sword" }).click();
  await button(form(gm), /Bar complications/).click();
  await gm.locator("#pnp-barred").getByLabel("Trick shot").check();
  await table.settle();

  await target(player1, foe);
  await (await openSheet(player1, zed)).locator(".pnp-strike", { hasText: "Sword" }).click();
  await button(form(player1), "Sand <b>").click();
  expect(await button(form(player1), "Trick shot").count()).toBe(0);
  await button(form(player1), "Attack").click();
  await expect.poll(() => statuses(gm, foe)).toEqual(["disabled"]);

  const long = "W".repeat(90);
  await gm.evaluate(
    async ([zed, thug, long]) => {
      const { fromUuidSync, Item, CONST } = globalThis;
      await Item.create({ type: "complication", name: long });
      await fromUuidSync(zed).createEmbeddedDocuments("Item", [
        { type: "weapon", name: long, system: { frame: "social" } },
      ]);
      await fromUuidSync(thug).token.update({ disposition: CONST.TOKEN_DISPOSITIONS.FRIENDLY });
    },
    [zed, thugs[2], long],
  );
  await update(gm, combat, { "system.cards.frame": "social" });
  const listed = () => player1.locator("#combat-popout .pnp-fighter-head .pnp-row-name").allInnerTexts();
  await expect.poll(listed).toEqual(["Zed", "Yara", "Thug 3", "Masked man", "Thug 1", "Thug 2"]);

  await (await openSheet(player1, zed)).locator(".pnp-strike", { hasText: long }).click();
  await button(form(player1), long).click();
  await form(player1).getByLabel("Offset: Defender’s bump").selectOption({ label: "Description" });
  await form(player1).getByText("Type a description").waitFor();
  await form(player1).getByLabel("Describe it").fill(long);
  await form(player1).getByText(`…and ${long} lands`).waitFor();
  const targets = await form(player1).locator(".pnp-crowd button").allInnerTexts();
  expect(targets).toEqual(["Masked man", "Thug 1", "Thug 2", "Yara", "Thug 3"]);
  expect(await form(player1).innerText()).toContain("Social frame: Press (Social) against Retort (Social)");
  expect([await button(form(player1), "Press").count(), await button(form(player1), "Trip").count()]).toEqual([1, 0]);
  const outside = await form(player1).evaluate((root) => {
    const { right } = root.getBoundingClientRect();
    const sticksOut = (each) => each.getBoundingClientRect().right > right;
    const spills = (each) => each.matches("button, p, b, div") && each.scrollWidth > each.clientWidth + 4;
    return [...root.querySelectorAll("*")]
      .filter((each) => sticksOut(each) || spills(each))
      .map((each) => each.className);
  });
  expect(outside).toEqual([]);
});

test("a villain with two turns and a limit of his own is slowed by a spell's leg shot, and flees", async () => {
  const { table, gm, player1, zed, foe, thugs, combat } = await openFight("cards");
  const click = async (locator) => {
    await locator.click();
    await table.settle();
  };
  const sheet = await openSheet(gm, foe);
  await click(button(sheet, "Abilities"));
  for (const [label, value] of Object.entries({ "Harm limit": "14", "Turns a round": "2" })) {
    await sheet.getByLabel(label).fill(value);
    await sheet.getByLabel(label).press("Tab");
  }
  await gm.evaluate(
    async ([zed, foe, thug, combat]) => {
      const { fromUuid, fromUuidSync, Item } = globalThis;
      const packed = async (address) => (await fromUuid(`Compendium.pool-and-pull.${address}`)).toObject();
      await Item.create(await packed("cards-traits.Item.TIHNSLqF6Ge5bIEb"));
      const zeal = { type: "ability", name: "Zeal", system: { modifiers: [{ target: "actions", value: 1 }] } };
      await fromUuidSync(zed).createEmbeddedDocuments("Item", [await packed("equipment.Item.50AWDmHkEbpI9rxV"), zeal]);
      await fromUuidSync(thug).update({ "system.conditions.engaging": [foe] });
      const { combatants } = fromUuidSync(combat);
      await combatants.find(({ actor }) => actor.uuid === thug).update({ hidden: true });
    },
    [zed, foe, thugs[0], combat],
  );
  await click(button(gm, "Begin the fight"));

  await click(button(row(player1, "Masked man"), "Target Masked man"));
  await click(button(row(player1, "Zed"), "Attack"));
  await form(player1).getByLabel("Weapon").selectOption({ label: "Withering touch" });
  await click(button(form(player1), "Leg shot"));
  expect(await form(player1).innerText()).toMatch(/Attack \(Mental\)[^]*Leaves Slowed[^]*Leg shot leaves Slowed/);
  await click(button(form(player1), "Attack"));
  // +3 against a bumped parry of +2 is a margin of 1, with a light weapon.
  expect((await stored(gm, foe)).effects.map(({ name }) => name)).toEqual(["Slowed"]);
  expect(await gm.evaluate((uuid) => globalThis.fromUuidSync(uuid).system.health, foe)).toEqual({ value: 12, max: 14 });
  expect(await row(gm, "Masked man").innerText()).toMatch(/2\/14[^]*2 turns left[^]*Zed, Thug 1/);
  expect(await row(player1, "Masked man").innerHTML()).not.toMatch(/Thug|\/14/);
  await click(button(gm, "End turn"));
  expect(await row(player1, "Masked man").innerText()).toMatch(/Turn 1 of 2[^]*Zed/);
  expect(await axe(gm, "#combat-popout")).toEqual([]);

  await click(button(await openSheet(player1, zed), /^Social \+1/));
  expect(await form(player1).innerText()).toContain("Zeal");
  await click(form(player1).getByLabel("Not an action"));
  expect(await form(player1).innerText()).not.toContain("Zeal");
  await click(button(form(player1), "Pull"));
  expect(await card(player1, "Social test").innerText()).not.toContain("+3");

  await click(button(sheet, "Action"));
  await click(button(sheet, "Fled"));
  expect([await active(gm), await sheet.locator(".pnp-strike").count()]).toEqual(["Thug 1", 0]);
});
