import { afterAll, beforeAll, expect, test } from "vitest";
import { RAT, VANE } from "../character-text/support.js";
import { notices, openSheet } from "../support/fight.js";
import { button, LAPTOP, top } from "../support/page.js";
import { axe, openTable } from "../support/table.js";

const VILLAIN = "Captain Grey (major): Might 4, Fighting 4; Cutlass, Buff coat, Fancy footwork";

let table, gm, player;
beforeAll(async () => {
  table = await openTable({ generation: 13 });
  gm = await table.seat("gm", { viewport: LAPTOP });
  player = await table.seat("player1", { viewport: LAPTOP });
});
afterAll(() => table.close());

const box = (page) => top(page).getByRole("textbox", { name: "The characters, as text" });
const marked = (page, as) => top(page).locator(`.pnp-text-marks [data-as="${as}"]`).allTextContents();
const actorNames = () => gm.evaluate(() => game.actors.map(({ name }) => name));
const type = (page, text) => box(page).fill(text).then(table.settle);
const press = (page, name) => button(top(page), name).click().then(table.settle);

/** Calls the API, and gives the actors' uuids, or the message of its refusal. */
const create = (page, text, options) =>
  page.evaluate(
    ([text, options]) =>
      game.system.api.createCharacters(text, options).then(
        (actors) => actors.map(({ uuid }) => uuid),
        ({ message }) => message,
      ),
    [text, options],
  );

test("a villain and a goon go from notes into a fight in four clicks", async () => {
  await button(gm, "Actors").click();
  await button(gm, "From text").click().then(table.settle);
  await gm.keyboard.insertText(`${VILLAIN}\n${RAT}`);
  await top(gm).getByLabel("Add to a new fight").click();
  await table.settle();
  // Fighting 4 and the Talent, Might 4 and the coat, and then the rat's Fighting and Might.
  expect(await top(gm).locator(".pnp-text-total b").allTextContents()).toEqual(["5", "5", "2", "2"]);
  expect(await marked(gm, "new")).toEqual(["Club"]);
  expect(await axe(gm, ".pnp-form")).toEqual([]);
  await press(gm, "Create");
  const fighters = await gm.evaluate(() => game.combat.combatants.map(({ actor }) => [actor.name, actor.items.size]));
  expect(fighters).toEqual([
    ["Captain Grey", 4],
    ["Dock rat", 4],
  ]);
  expect(await gm.locator("#combat").isVisible()).toBe(true);
});

test("K30: what is not understood shows before anything is made, outlasts the window, and is kept as text", async () => {
  const before = await actorNames();
  const open = () => button(gm, "From text").click().then(table.settle);
  await button(gm, "Actors").click();
  await open();
  await button(gm, "From text").dispatchEvent("click").then(table.settle);
  expect(await gm.locator(".pnp-text-form").count()).toBe(1);
  expect(await box(gm).inputValue()).toBe("");
  await type(gm, `${VANE}\n<img src=x> 7?`);
  expect(await marked(gm, "unread")).toEqual(["<img src=x> 7?"]);
  await top(gm).getByLabel("Add to the fight").check();
  await press(gm, "Create");
  expect(await top(gm).getByRole("alert").innerText()).toContain("Sister Vane");
  expect(await actorNames()).toEqual(before);
  await press(gm, "Cancel");

  await open();
  expect(await top(gm).locator(".pnp-text-problems").innerText()).toContain("Line 2");
  await press(gm, "Create");
  const notes = await gm.evaluate(() => game.actors.getName("Sister Vane").system.notes);
  expect(notes).toBe("<p>Not understood:<br>&lt;img src=x&gt; 7?</p>");
});

test("a macro gets the world's own items, and makes nothing of a text that is not understood", async () => {
  await gm.evaluate(async () => {
    const effects = [{ name: "Keen", transfer: true }];
    await Item.create({
      name: "Rapier",
      type: "weapon",
      system: { weight: "heavy" },
      effects,
      flags: { world: { mine: true } },
    });
  });
  const before = await actorNames();
  expect(await create(gm, `${RAT}\nGoon (minor): Might 99`, { game: "pool" })).toContain("Line 2, “Might 99”");
  expect(await create(player, RAT, { game: "pool" })).toContain("permission");
  expect(await actorNames()).toEqual(before);
  const [uuid] = await create(gm, "Bravo (mook): rapier", { game: "cards" });
  expect(await gm.evaluate((uuid) => fromUuidSync(uuid).toObject(), uuid)).toMatchObject({
    system: { rank: "mook", drama: 0 },
    items: [
      { name: "Rapier", system: { weight: "heavy" }, effects: [{ name: "Keen" }], flags: { world: { mine: true } } },
    ],
  });
  const cast = [
    { actor: "Ace (named): Rapier", side: "heroes" },
    { actor: "Bravo x2 (mook): Club", side: "foes" },
  ];
  const forecast = await gm.evaluate(
    (cast) => game.system.api.forecast({ game: "cards", cast }, { fights: 2, workers: 0 }),
    cast,
  );
  expect(forecast.cast.map(({ name }) => name)).toEqual(["Ace", "Bravo 1", "Bravo 2"]);
});

test("a player edits their own sheet as text, and copies another's without its secrets", async () => {
  const [own, other] = await create(gm, `${RAT.replace("Dock rat", "Zed")}\nSpy (major): Club`, { game: "pool" });
  await gm.evaluate(
    async ([own, other, id]) => {
      await fromUuidSync(own).update({ [`ownership.${id}`]: 3, "system.notes": "<p>Owes <strong>Grey</strong></p>" });
      await fromUuidSync(other).update({
        [`ownership.${id}`]: 2,
        "system.notes": '<p>Polite.</p><section class="secret"><p>Traitor</p></section>',
      });
    },
    [own, other, await player.evaluate(() => game.user.id)],
  );
  await table.settle();
  const stored = () => gm.evaluate((uuid) => fromUuidSync(uuid).toObject(), own);
  const before = await stored();
  await openSheet(player, own);
  await press(player, "Edit as text");
  const opened = await box(player).inputValue();
  await type(player, opened.replace("Finesse 3", "Finesse 33"));
  await press(player, "Save");
  expect(await stored()).toEqual(before);
  await type(player, opened.replace("Might 2", "Might 3").replace("Club", "Halberd"));
  expect(await top(player).innerText()).toContain("Saving will delete: Club.");
  await gm.evaluate(
    async (uuid) => void (await fromUuidSync(uuid).update({ name: "Zed the Late", "system.drama": 2 })),
    own,
  );
  await table.settle();
  await press(player, "Save");
  const after = await stored();
  expect(after).toMatchObject({
    name: "Zed the Late",
    system: { drama: 2, attributes: { might: 3 }, notes: before.system.notes },
  });
  expect(after.items.slice(0, 3)).toEqual(before.items.filter(({ name }) => name !== "Club"));
  expect(after.items[3].name).toBe("Halberd");

  await openSheet(player, other);
  expect(await button(top(player), "Edit as text").count()).toBe(0);
  await press(player, "Copy as text");
  expect(await player.evaluate(() => practice.clipboard)).toEqual([
    "Spy (major)\nMight 2, Finesse 2, Will 2, Cunning 2\nWeapons: Club\nNotes: Polite.",
  ]);
  expect(await notices(player)).toContain("Spy has been copied as text.");
  await button(player, "Actors").click();
  expect(await button(player, "From text").count()).toBe(0);
});
