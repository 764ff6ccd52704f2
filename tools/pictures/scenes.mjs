import { beginVillainFight } from "../bench/foes.mjs";

/** @import { Locator, Page } from "playwright-core" */
/** @import { Scene, Stage } from "./studio.mjs" */

const SHIFT = { shift: true };

const NOTES = `Captain Grey (major)
- Might 4, Finesse 3, Will 3
- Skills: Fighting 4, Sailing 3
- Cutlass, Buff coat, Fancy footwork

Dock rat x4 (minor): Might 2, Finesse 3, Fighting 2, Stealth 3; Club; Pistol 4D

Sister Vane (named): Rapier (light), Breastplate (heavy armor), Quick; deck Standard`;

/** @type {(page: Page, name: string) => Locator} */
const row = (page, name) => page.locator("#combat-popout .pnp-fighter", { has: page.locator(`b:text-is("${name}")`) });
/** @type {(page: Page, content: string) => Locator} */
const windowOf = (page, content) => page.locator(`.application:has(${content})`);
/** @param {number[]} faces */
const dice = (...faces) => faces.map((face) => 1 - (face - 0.5) / 6);
/** @param {number[]} places Of cards in a full deck of 24, from 1. */
const pulls = (...places) => places.map((place) => (place - 0.5) / 24);

/** @type {(stage: Stage, played: "pool" | "cards") => Promise<void>} */
async function begin({ gm, settle, press }, played) {
  await gm.evaluate(`game.system.api.setUpSample("${played}").then(() => {})`);
  await settle();
  await press(gm, "Combat tracker");
  await press(gm.locator("#combat"), "Begin the fight");
}

/**
 * The inn, with the Captain through the door and Isaude's eye on him.
 * @param {Stage} stage
 */
async function beginInn(stage) {
  const { gm, player, press, settle } = stage;
  await begin(stage, "pool");
  await gm.evaluate(
    `game.combat.combatants.getName("Captain Roake").update({ "system.place.area": "room" }).then(() => {})`,
  );
  await settle();
  await press(row(player, "Captain Roake"), "Target Captain Roake");
}

/** @param {Stage} stage */
async function lunge({ player, load, press }) {
  await load(dice(6, 5, 4, 2, 4, 1, 3, 5, 4, 6, 2, 1, 5, 1, 2));
  await press(row(player, "Isaude Verrin"), "Attack", SHIFT);
}

/** @type {(stage: Stage, name: string) => Promise<Locator>} */
async function openSheet({ player, press }, name) {
  await press(row(player, name), name);
  return windowOf(player, ".pnp-sheet");
}

/**
 * Leaves only the windows to be seen.
 * @param {Page} page
 */
const clearTable = (page) =>
  page.addStyleTag({ content: "#table, #combat-popout { visibility: hidden } .application { visibility: visible }" });

/** @type {(stage: Stage, sheet: Locator, sheetHeight: number) => Promise<Locator[]>} */
async function besideDialog({ player, place }, sheet, sheetHeight) {
  const dialog = windowOf(player, ".pnp-form");
  await clearTable(player);
  await place(sheet, { left: 20, top: 20, height: sheetHeight });
  await place(dialog, { left: 656, top: 20 });
  return [sheet, dialog];
}

/** @type {(stage: Stage, area: string, box: Parameters<Stage["place"]>[1]) => Promise<Locator>} */
async function showMap({ player, place, press, settle }, area, box) {
  await press(player.locator("#combat-popout"), "Areas");
  const map = windowOf(player, ".pnp-map");
  await place(map, box);
  await map.getByRole("combobox", { name: "Area", exact: true }).selectOption({ label: area });
  await settle();
  await press(map, "Fit");
  return map;
}

/** @type {Record<string, Scene>} */
export const PICTURES = {
  async table(stage) {
    const { gm, player, load, place, press, settle } = stage;
    await beginInn(stage);
    await press(row(gm, "Bram Oakhallow"), "Target Bram Oakhallow");
    await load(dice(5, 2, 1, 3, 2, 4, 1, 1));
    await press(row(gm, "Captain Roake"), "Attack", SHIFT);
    await row(player, "Isaude Verrin").getByRole("combobox").selectOption("2");
    await settle();
    await lunge(stage);
    await player.addStyleTag({ content: "#roster, #hotbar { visibility: hidden }" });
    await showMap(stage, "Hallway", { left: 8, top: 54, width: 828, height: 440 });
    await place(await openSheet(stage, "Isaude Verrin"), { left: 8, top: 502, width: 828, height: 530 });
    await place(player.locator("#combat-popout"), { top: 54, height: 978 });
    return [player.locator("#table")];
  },

  async cards(stage) {
    const { gm, player, load, press } = stage;
    await beginInn(stage);
    await lunge(stage);
    await begin(stage, "cards");
    await press(row(player, "Count Orsolo"), "Target Count Orsolo");
    await load(pulls(3, 14));
    await press(row(player, "Marisol Quill"), "Attack", SHIFT);
    await press(gm.locator("#chat"), /^Parry/);
    const attacks = player.locator("#chat .chat-message:has(.pnp-outcome)");
    await attacks.evaluateAll((messages) => {
      for (const [index, { style }] of messages.entries()) {
        style.cssText = `position: fixed; top: 20px; left: ${20 + index * 300}px; width: 284px; visibility: visible`;
      }
    });
    await clearTable(player);
    return attacks.all();
  },

  async foes({ gm, load, press, settle }) {
    // Any numbers will do, if they are the same each time.
    await load(Array.from({ length: 600 }, (_, at) => (at * 0.618) % 1));
    await gm.evaluate(beginVillainFight, { played: /** @type {const} */ ("pool"), goons: 8 });
    await settle();
    const tracker = gm.locator("#combat-popout");
    await press(tracker, "Play the foes");
    await press(gm, "Go");
    await press(tracker, "Next round");
    await press(tracker, "Play the foes");
    await gm.addStyleTag({ content: "#roster, #hotbar, #table > :not(#windows, #sidebar) { opacity: 0 }" });
    return [windowOf(gm, ".pnp-plan"), tracker, gm.locator("#sidebar")];
  },

  async forecast({ gm, press, settle }) {
    await gm.evaluate(beginVillainFight, { played: /** @type {const} */ ("pool"), goons: 8 });
    await settle();
    const tracker = gm.locator("#combat-popout");
    await press(tracker, "Forecast");
    const forecast = windowOf(gm, ".pnp-forecast");
    await forecast.getByText("From 2,000 fights each.").waitFor({ timeout: 300_000 });
    await gm.addStyleTag({ content: "#roster, #hotbar, #table > :not(#windows, #sidebar) { opacity: 0 }" });
    return [forecast, tracker];
  },

  async text({ gm, press, settle }) {
    await press(gm, "Actors");
    await press(gm, "From text");
    await gm.getByRole("textbox", { name: "The characters, as text" }).fill(NOTES);
    await settle();
    await clearTable(gm);
    return [windowOf(gm, ".pnp-text-form")];
  },

  async party({ gm, player, load, press, settle }) {
    await gm.evaluate(`(async () => {
      await game.system.api.setUpSample("pool");
      await game.actors.getName("Pip Larkspur").update({ ["ownership." + game.users.getName("Player 2").id]: 3 });
      await game.actors.getName("Bram Oakhallow").update({ "system.wounds.value": 2, "system.drama": 1 });
      await game.system.api.addEffect(game.actors.getName("Pip Larkspur"), "Inspired");
      await game.combat.delete();
      await game.system.api.groupCheck(game.actors.filter((actor) => actor.hasPlayerOwner), { name: "Over the rooftops", skill: "Athletics", difficulty: 3 });
      await game.system.api.openParty();
    })()`);
    await settle();
    await load(dice(6, 5, 4, 2, 4, 1, 3, 2, 4, 1, 1, 5, 6, 2, 4, 4, 1, 5, 3, 2));
    await press(player.locator("#chat .pnp-check"), /^Roll/, SHIFT);
    await press(gm, "Chat");
    await press(gm.locator("#chat .pnp-check-row", { hasText: "Bram" }), /^Roll/, SHIFT);
    const card = gm.locator("#chat .chat-message:has(.pnp-check)");
    const party = gm.locator("#pnp-party");
    for (const tick of await party.getByRole("checkbox").all()) await tick.check();
    await settle();
    await party.evaluate(({ style }) => Object.assign(style, { left: "20px", top: "20px" }));
    const left = ((await party.boundingBox())?.width ?? 0) + 36;
    await card.evaluate(({ style }, left) => {
      style.cssText = `position: fixed; top: 20px; left: ${left}px; width: 284px; visibility: visible`;
    }, left);
    await clearTable(gm);
    return [party, card];
  },

  async areas(stage) {
    const { gm, player, press, settle } = stage;
    await begin(stage, "pool");
    await press(gm.locator("#combat-popout"), "Areas");
    const map = windowOf(gm, ".pnp-map");
    await map.getByRole("textbox", { name: "Type Areas and links" }).fill("Hallway - Stairs - Taproom");
    await press(map, "Add");
    await map.getByRole("combobox", { name: "Character", exact: true }).selectOption({ label: "Bram Oakhallow" });
    await map.getByRole("combobox", { name: "Area", exact: true }).selectOption({ label: "Room" });
    await settle();
    await press(map, "Block: the way to Hallway");
    const shown = await showMap(stage, "Taproom", { left: 20, top: 20, width: 1000, height: 600 });
    await clearTable(player);
    return [shown];
  },

  async "dice-pool"(stage) {
    await beginInn(stage);
    // With his ratings shared, the dialog can give the odds of a wound.
    await stage.gm.evaluate(`game.actors.getName("Captain Roake").update({ "system.shared": true }).then(() => {})`);
    const sheet = await openSheet(stage, "Isaude Verrin");
    await stage.press(sheet, /Attack with Rapier/);
    return besideDialog(stage, sheet, 672);
  },

  async "action-cards"(stage) {
    const { player, press } = stage;
    await begin(stage, "cards");
    await press(row(player, "Count Orsolo"), "Target Count Orsolo");
    const sheet = await openSheet(stage, "Marisol Quill");
    await press(sheet, /^Rapier/);
    const form = player.locator(".pnp-form");
    await press(form, "Disarm");
    await form.getByLabel("Offset: Defender’s bump").selectOption({ label: "Bind the blade" });
    return besideDialog(stage, sheet, 724);
  },

  async deck(stage) {
    const { player, place, press } = stage;
    await begin(stage, "cards");
    const sheet = await openSheet(stage, "Marisol Quill");
    await press(sheet, "Deck");
    await press(sheet, "Edit deck");
    const editor = windowOf(player, ".pnp-deck-editor");
    await place(editor, { left: 20, top: 20 });
    await place(sheet, { left: 1100 });
    await clearTable(player);
    return [editor];
  },
};
