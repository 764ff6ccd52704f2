import { expect, test } from "vitest";
import { openMap } from "../areas/map-window.js";
import { call, notices, openFight, openSheet, setSetting } from "../support/fight.js";
import { loadDice } from "../support/table.js";

// The deck editor and its print are in decks.test.js, and hotbar macros in macros.test.js.

/** It breaks out of text, of either kind of attribute and of a textarea, and holds blanks for both kinds of template. */
const TAIL = ` "' data-evil='1' data-evil="1"></textarea><i data-evil>&amp;{{name}}{who}$&`;
const PICTURE = `systems/pool-and-pull/icons/fist.svg#"'><i data-evil>.svg`;

/** Runs in any window. Markup is caught as it is added, even if a redraw takes it away again. */
function watch() {
  globalThis.markup = [];
  const look = () =>
    globalThis.markup.push(...[...document.querySelectorAll("[data-evil]")].map((each) => each.outerHTML));
  new MutationObserver(look).observe(document.body, { childList: true, subtree: true, attributes: true });
}

/** Runs on an element: the labels that it shows with their tail whole, as text, value or tooltip, and any that it mangles. */
function labelsIn(root, tail) {
  const said = [root, ...root.querySelectorAll("*")].flatMap((element) => [
    ...[...element.childNodes].filter(({ nodeType }) => nodeType === Node.TEXT_NODE).map(({ data }) => data),
    // The value of an editor of rich text is HTML.
    ...[!element.matches("prose-mirror") && element.value, element.title, element.ariaLabel].filter(
      (each) => typeof each === "string",
    ),
  ]);
  const labels = said.flatMap((words) =>
    [...words.matchAll(/U_(\w+)/g)].map(({ 0: all, 1: label, index }) =>
      words.startsWith(tail, index + all.length) ? label : `mangled: ${words}`,
    ),
  );
  return [...new Set(labels)];
}

async function shows(locator, ...labels) {
  const shown = () => locator.evaluate(labelsIn, TAIL);
  await expect.poll(shown).toEqual(expect.arrayContaining(labels));
  expect((await shown()).filter((label) => label.startsWith("mangled"))).toEqual([]);
}

/** Runs in the GM's window: names the hero, the foe and the player, and gives the hero these items. */
async function christen({ zed, foe, tail, picture, items }) {
  const named = (label) => `U_${label}${tail}`;
  const hero = fromUuidSync(zed);
  await hero.update({ name: named("actor"), img: picture, system: { notes: named("notes"), look: named("look") } });
  for (const [uuid, label] of [
    [zed, "token"],
    [foe, "foe"],
  ]) {
    await game.scenes.active.tokens
      .find(({ actor }) => actor.uuid === uuid)
      .update({ name: named(label), "texture.src": picture });
  }
  await game.users.find((user) => !user.isGM).update({ name: named("user") });
  await hero.items.getName("Sword").update({ name: named("weapon"), img: picture });
  const full = items.map(({ type, system }) => ({
    type,
    name: named(type),
    img: picture,
    system: { ...system, description: named("about") },
  }));
  return (await hero.createEmbeddedDocuments("Item", full)).map(({ uuid }) => uuid);
}

const named = (label) => `U_${label}${TAIL}`;
const click = (locator) => locator.first().dispatchEvent("click");

async function christened(played, items) {
  const fight = await openFight(played, { seats: [], begin: true });
  const { gm, zed, foe } = fight;
  await gm.evaluate(watch);
  const owned = await gm.evaluate(christen, { zed, foe, tail: TAIL, picture: PICTURE, items });
  for (const [at, uuid] of owned.entries()) await shows(await openSheet(gm, uuid), items[at].type, "about");
  return fight;
}

/** Goes through a sheet's tabs, and gives every label that they show. */
async function labelsOnSheet({ table, gm, zed }) {
  const sheet = await openSheet(gm, zed);
  const labels = [];
  for (const tab of await sheet.locator("[data-show]").all()) {
    await click(tab);
    await table.settle();
    labels.push(...(await sheet.evaluate(labelsIn, TAIL)));
  }
  return [...new Set(labels)].sort();
}

async function promptAttack({ gm, zed, foe }) {
  const options = { weapon: named("weapon"), targets: [foe], prompt: true };
  await gm.evaluate(([zed, options]) => void game.system.api.attack(zed, options), [zed, options]);
  return gm.locator(".pnp-form-window");
}

test("K22: a user's words stay text throughout the dice pool and its map", async () => {
  const modifiers = [{ target: "skill", skill: "Fighting", value: 1, always: true }];
  const items = [{ type: "skill" }, { type: "talent", system: { modifiers } }, { type: "armor" }, { type: "gear" }];
  const fight = await christened("pool", items);
  const { table, gm, zed, foe, combat } = fight;
  const hindrance = (label) => [{ name: named(label), melee: true, ranged: false, movement: false }];
  const map = {
    areas: [
      { id: "a", name: named("area"), complications: hindrance("terrain") },
      { id: "b", name: named("beyond") },
    ],
    links: [{ id: "l", from: "a", to: "b", name: named("link"), test: { trait: named("trait"), difficulty: 1 } }],
  };
  await gm.evaluate(
    async ({ combat, zed, map, weather, injury }) => {
      const fight = fromUuidSync(combat);
      await fight.update({ "system.map": map, "system.pool.complications": weather });
      await fight.updateEmbeddedDocuments(
        "Combatant",
        fight.combatants.map(({ id }) => ({ _id: id, "system.place.area": "a" })),
      );
      await fromUuidSync(zed).update({ "system.complications": injury });
    },
    { combat, zed, map, weather: hindrance("weather"), injury: hindrance("injury") },
  );
  expect(await labelsOnSheet(fight)).toEqual(
    expect.arrayContaining(["actor", "armor", "gear", "injury", "look", "notes", "skill", "talent", "weapon"]),
  );
  await shows(gm.locator("#combat-popout"), "token", "foe", "area", "weather");

  const everyPart = ["token", "foe", "weapon", "talent", "terrain", "weather", "injury", "area"];
  const form = await promptAttack(fight);
  await shows(form, ...everyPart);
  await loadDice(gm, Array(9).fill(1));
  await form.locator("form").dispatchEvent("submit");
  await shows(gm.locator("#chat"), ...everyPart);
  await shows(gm.locator(".pnp-announcer"), "token", "foe");
  await form.waitFor({ state: "detached" });

  expect((await call(gm, "attack", zed, { targets: [foe] })).refused).toContain(named("token"));
  expect((await notices(gm)).at(-1)).toContain(named("token"));

  const { window } = await openMap(table, gm);
  await click(window.locator(".pnp-piece"));
  await shows(window, "area", "beyond", "link", "trait", "terrain", "token", "foe");
  await click(window.getByRole("button", { name: /^Block/ }));
  await shows(gm.locator("#chat"), "link", "beyond");

  await gm.evaluate(() => void game.system.api.askForRoll());
  await shows(gm.locator(".pnp-form-window"), "user");
  await table.settle();
  expect(await gm.evaluate(() => globalThis.markup)).toEqual([]);
});

test("K22: a user's words stay text throughout Action Cards", async () => {
  const items = [
    { type: "ability", system: { modifiers: [{ target: "attack", value: 1, always: true }] } },
    { type: "style", system: { elements: [{ name: named("element"), fits: [named("complication")] }] } },
    { type: "complication" },
  ];
  const fight = await christened("cards", items);
  const { table, gm, zed } = fight;
  const face = {
    name: named("card"),
    text: named("flavour"),
    image: PICTURE,
    combat: 2,
    physical: 2,
    social: 2,
    mental: 2,
  };
  const cards = ["a", "b", "c"].map((id) => ({ id, ...face }));
  await gm.evaluate(
    async ([zed, cards]) => void (await fromUuidSync(zed).update({ "system.deck.cards": cards })),
    [zed, cards],
  );
  const rungs = ["fiasco", "disaster", "bad", "nearMiss", "fair", "good", "superb", "triumph"];
  await setSetting(gm, "rulings", { ladder: Object.fromEntries(rungs.map((id) => [id, named("rung")])) });
  expect(await labelsOnSheet(fight)).toEqual(
    expect.arrayContaining(["ability", "actor", "complication", "notes", "style", "weapon"]),
  );
  await shows(gm.locator("#combat-popout"), "token", "foe");

  const form = await promptAttack(fight);
  await click(form.locator("[data-complication^=U_]"));
  await form.locator("[name=description]").fill(named("description"));
  await shows(form, "token", "foe", "weapon", "ability", "complication", "about", "element", "description");
  await form.locator("form").dispatchEvent("submit");
  await shows(
    gm.locator("#chat"),
    "token",
    "foe",
    "weapon",
    "ability",
    "complication",
    "description",
    "card",
    "flavour",
    "rung",
  );
  expect(await gm.locator("#chat .pnp-face img").first().getAttribute("src")).toBe(PICTURE);

  // It is no longer the hero's turn, so the GM is asked whether to go ahead.
  await form.waitFor({ state: "detached" });
  await (await promptAttack(fight)).locator("form").dispatchEvent("submit");
  await shows(gm.locator("dialog"), "token");
  await table.settle();
  expect(await gm.evaluate(() => globalThis.markup)).toEqual([]);
});
