import { call, cardOf, openSheet, setSetting, update } from "./fight.js";
import { disguised, generated, label, readable } from "./generated-language.js";
import { popout, top } from "./page.js";
import { loadDice } from "./table.js";

export const LONG_NAME = disguised("Doña Esperanza Villalobos de la Santísima Trinidad-Featherstonehaugh");

const times = (count, face) => Array(count).fill(face);
/** Every later die is fixed too, so that each walk meets the same words. */
const fixDice = (gm, first, sides = 6) =>
  loadDice(gm, [...first, ...Array.from({ length: 500 }, (_, index) => ((index * 5) % sides) + 1)], sides);
const button = (within, name) => within.getByRole("button", { name: label(name) }).first();
const row = (page, name) =>
  page.locator("#combat-popout .pnp-fighter", { has: page.locator("b", { hasText: disguised(name) }) });
const newest = (page) => page.locator("#chat .chat-message").last();

/** Sets up a sample fight, and gives each fighter's uuid by the first word of their English name, or by the whole of it. */
async function setUp(gm, played) {
  await fixDice(gm, [], played === "pool" ? 6 : 24);
  const fighters = await gm.evaluate(async (played) => {
    const combat = await globalThis.game.system.api.setUpSample(played);
    return combat.combatants.map(({ name, actor }) => [name, actor.uuid]);
  }, played);
  const keysOf = (name) => [readable(name).split(" ")[0], readable(name)];
  return Object.fromEntries(fighters.flatMap(([name, uuid]) => keysOf(name).map((key) => [key, uuid])));
}

/** Runs in the GM's window: gives a character a long name and a dozen more items. */
async function overload([uuid, name, packs]) {
  const { game, fromUuidSync } = globalThis;
  const actor = fromUuidSync(uuid);
  const all = (await Promise.all(packs.map((pack) => game.packs.get(`pool-and-pull.${pack}`).getDocuments()))).flat();
  const items = Object.entries(Object.groupBy(all, ({ type }) => type))
    .filter(([type]) => type !== "deck")
    .flatMap(([, ofType]) => ofType.slice(-3))
    .map((item, index) => ({ ...item.toObject(), ...(index % 3 === 0 && { name: `${item.name} ${name}` }) }));
  await actor.createEmbeddedDocuments("Item", items);
  await actor.update({ name, "prototypeToken.name": name });
  await game.scenes.active.tokens.find((token) => token.actor === actor).update({ name });
}

/** Ways to reach a screen. Each that opens something resolves to the locator of what it opened. */
function tools({ table, gm }) {
  // Other tests use the pointer. Here it would only cost the frames that it waits for.
  const press = async (within, name) => {
    const control = name ? button(within, name) : within;
    await control.evaluate((each) => each.click());
    await table.settle();
    return top(control.page());
  };
  const closeAll = async (page) => {
    await page
      .locator(".application:not(.sidebar-popout) [data-action=close]")
      .evaluateAll((all) => all.forEach((each) => each.click()));
    await table.settle();
  };
  const sheet = async (page, uuid) => {
    await closeAll(page);
    return openSheet(page, uuid);
  };
  const packed = (pack, type) =>
    gm.evaluate(
      ([pack, type]) =>
        globalThis.game.packs.get(`pool-and-pull.${pack}`).index.find((each) => !type || each.type === type).uuid,
      [pack, type],
    );
  const card = async (page, name, ...args) => {
    const id = await call(page, name, ...args);
    if (id.refused) throw new Error(id.refused);
    await table.settle();
    return id;
  };
  /** Opens a dialog, and dismisses it once it has been seen. */
  async function* dialog(name, within, opener) {
    const opened = await press(within, opener);
    yield [name, opened];
    await press(opened, "Cancel");
  }
  async function* tabs(name, window) {
    await window.waitFor();
    for (const tab of await window.locator(".pnp-tabs button").all()) {
      await press(tab);
      await window.locator(".pnp-unfold[aria-expanded=false]").evaluateAll(([first]) => first?.click());
      await table.settle();
      yield [`${name}, ${readable(await tab.textContent())}`, window];
    }
    await press(window.locator(".pnp-tabs button").first());
  }
  /** Shows the page that a window prints, which is in a frame that is kept out of sight. */
  async function* printed(name, window) {
    await window.page().addInitScript(() => void (globalThis.print = () => {}));
    await press(window.locator("[data-action=print], [data-click=print]"));
    const frame = window.locator(".pnp-printer");
    const paper = frame.contentFrame().locator(".pnp-paper");
    await frame.evaluate(
      ({ style }) => void (style.cssText = "position: fixed; inset: 0; width: 800px; height: 760px"),
    );
    await paper.waitFor();
    await paper.evaluate((body) => body.ownerDocument.fonts.ready.then(() => {}));
    yield [name, paper, { isPaper: true }];
    await frame.evaluate((each) => each.remove());
  }
  const openMap = async (page) => {
    await press(popout(page), "Areas");
    await page.locator(".pnp-map").waitFor();
    await table.settle();
    return top(page);
  };
  const pickArea = async (map, name) => {
    await map.getByRole("combobox", { name: label("Area") }).selectOption({ label: disguised(name) });
    await table.settle();
    return map;
  };
  return { press, closeAll, sheet, packed, card, dialog, tabs, printed, openMap, pickArea };
}

async function* dicePool({ table, gm, player }) {
  const { press, closeAll, sheet, card, dialog, tabs, printed } = tools({ table, gm });
  const cast = await setUp(gm, "pool");
  await gm.evaluate(overload, [cast.Pip, LONG_NAME, ["equipment", "pool-traits"]]);
  await gm.evaluate(
    async (uuids) => {
      const entering = globalThis.game.combat.combatants.filter(({ actor }) => uuids.includes(actor.uuid));
      await Promise.all(entering.map((each) => each.update({ "system.place.area": "room" })));
    },
    [cast.Captain, cast["Goon 1"], cast["Goon 2"]],
  );
  await press(gm, "Begin the fight");
  yield ["round note", newest(gm)];

  await press(player, "Target Captain Roake");
  const hero = await sheet(player, cast.Isaude);
  await card(gm, "addEffect", cast.Isaude, { name: LONG_NAME, rounds: 2 });
  yield* tabs("player's sheet", hero);
  yield* printed("printed character", hero);
  yield* dialog("player's effect dialog", hero, "Add effect");
  yield* dialog("hazard dialog", gm, "Hazard");
  yield* dialog("player's attack dialog", hero, /Attack with Rapier/);
  yield* dialog("player's skill dialog", hero, /Roll Athletics/);
  yield* dialog("player's maneuver dialog", hero, "Maneuver");
  await closeAll(player);

  await fixDice(gm, [6, 5, 4, 2, 4, 1, 3, 5, 4, 6, 2, 1, 5, 1, 2, 4]);
  const hit = await card(player, "attack", cast.Isaude, { weapon: disguised("Rapier"), targets: [cast.Captain] });
  yield ["player's hit", cardOf(player, hit)];
  await press(cardOf(gm, hit).locator("summary").first());
  yield ["GM's hit, with a sum open", cardOf(gm, hit)];
  yield* dialog("change of target", cardOf(gm, hit), "Change target");
  await fixDice(gm, times(20, 2));
  const miss = await card(gm, "attack", cast["Goon 1"], { targets: [cast.Pip], difficulty: 2 });
  yield ["miss", cardOf(gm, miss)];
  await press(cardOf(gm, miss), "Undo");
  yield ["undone card", cardOf(gm, miss)];
  await fixDice(gm, [6, 4, 1, 2, 5, 3, 3]);
  const secret = await card(gm, "roll", cast.Bram, { skill: "Athletics", difficulty: 2, mode: "gm" });
  yield ["skill roll", cardOf(gm, secret)];
  yield ["player's view of a private roll", cardOf(player, secret)];

  await update(gm, cast.Pip, { "system.wounds.value": 4, "system.stun.cause": "physical" });
  await update(gm, cast["Goon 3"], { "system.wounds.value": 4 });
  await press(gm, "Next round");
  yield ["survival roll due", gm.locator("#chat .chat-message:has([data-click=offer])").last()];
  const full = await sheet(gm, cast.Pip);
  yield* tabs("full sheet", full);
  await press(gm, "Target Isaude Verrin");
  await update(gm, cast.Captain, { "system.wounds.value": 1, "system.stun.cause": "social" });
  const foe = await sheet(gm, cast.Captain);
  yield* dialog("GM's attack dialog", foe, /Attack with/);
  await closeAll(gm);
  await press(popout(gm), "Complications");
  await top(gm).getByLabel(label("Complication")).fill(disguised("Thick smoke"));
  yield ["complications dialog", top(gm)];
  await press(top(gm), "Save");
  await press(row(gm, "Bram").locator("summary"));
  yield ["GM's board", popout(gm)];
  yield ["player's board", popout(player)];

  await press(player, "Call a clash");
  await fixDice(gm, [6, 6, 5, 1, 1, 4, 1, 1, ...times(40, 4)]);
  const held = await card(player, "attack", cast.Isaude, {
    weapon: disguised("Rapier"),
    targets: [cast["Goon 1"]],
    difficulty: 1,
  });
  yield ["held roll", cardOf(player, held)];
  yield ["player's clash board, waiting", popout(player)];
  await card(gm, "attack", cast["Goon 1"], { targets: [cast.Bram] });
  await card(gm, "attack", cast.Bram, { targets: [cast["Goon 2"]] });
  for (const name of ["Captain", "Goon 2"]) await press(row(gm, name), "Pass");
  await press(gm, "Land next");
  yield ["GM's clash board, landing", popout(gm)];
  await press(gm, "Land all");

  await update(gm, cast.Captain, { ownership: { default: 1 } });
  await table.settle();
  yield ["limited view", await sheet(player, cast.Captain)];
  yield* dialog("confirmation", gm, "End encounter");
  await gm.evaluate(async () => void (await globalThis.game.combat.delete()));
  await update(gm, cast.Isaude, { "system.wounds.value": 2 });
  await table.settle();
  yield* dialog("rest dialog", await sheet(player, cast.Isaude), "Rest");
  await table.leave(gm);
  await closeAll(player);
  const waiting = await call(player, "attack", cast.Isaude, { weapon: disguised("Rapier"), targets: [cast.Captain] });
  yield ["request", cardOf(player, waiting)];
}

/** Takes a running fight, in which no foe has acted yet, to its end. */
async function* foesAndForecast({ table, gm, player }) {
  const { press, closeAll } = tools({ table, gm });
  const forecast = await press(popout(gm), "Forecast");
  await press(forecast, /^One more/);
  await forecast.locator(".pnp-forecast:not(.pnp-forecast-old) .pnp-forecast-risks").waitFor();
  await press(forecast, "Stop");
  await press(forecast, "Worst");
  await forecast.locator(".pnp-forecast-story li").first().waitFor();
  yield ["forecast", forecast];
  await closeAll(gm);
  await fixDice(gm, times(60, 2));
  const plan = await press(popout(gm).locator("[data-click=playFoes]"));
  yield ["plan", plan];
  await press(plan.locator("[data-click=go]"));
  yield ["group's card", player.locator("#chat .chat-message:has(.pnp-group-line)").last()];
  await press(await press(popout(gm), "End encounter"), "End encounter");
  yield ["end of the fight", player.locator("#chat .chat-message:has(.pnp-recap)").last()];
}

async function* party({ table, gm, player }) {
  const { press, closeAll, dialog } = tools({ table, gm });
  await press(gm.locator("[data-open=party]"));
  const window = gm.locator("#pnp-party");
  yield ["party", window];
  yield* dialog("party's rest dialog", window.locator("[data-click=rest]"));
  const form = await press(window.locator("[data-click=check]"));
  yield ["group check dialog", form];
  await press(form.locator("[type=submit]"));
  const check = (page) => page.locator("#chat .chat-message:has(.pnp-check-rows)").last();
  yield ["player's group check", check(player)];
  await press(check(gm).locator("[data-roll]").last());
  yield ["GM's group check, rolled", check(gm)];
  await closeAll(gm);
}

async function* areas({ table, gm, player }) {
  const { press, closeAll, sheet, packed, dialog, openMap, pickArea } = tools({ table, gm });
  await setUp(gm, "pool");
  await press(gm, "Begin the fight");
  const [map, mine] = [await openMap(gm), await openMap(player)];
  yield ["player's map", await pickArea(mine, "Hallway")];
  yield* dialog("opening dialog", await pickArea(mine, "Room"), /Open it/);
  const moving = await press(await pickArea(mine, "Hallway"), "Move here");
  yield ["move dialog", moving];
  await fixDice(gm, [4, 5, 1, 2, 6, 3, 3]);
  await press(moving.locator("[type=submit]"));
  yield ["move", newest(player)];

  await map.locator(".pnp-map-typed").fill(`${disguised("Hallway - Stairs")} - ${LONG_NAME}`);
  await map.locator(".pnp-map-typed").press("Enter");
  await table.settle();
  yield ["GM's map, with an Area chosen", await pickArea(map, "Room")];
  yield* dialog("delete dialog", map, "Delete");
  await press(map, /Room – Alley/);
  yield ["GM's map, with a link chosen", map];
  yield* dialog("split dialog", map, "Split");
  yield* dialog("save dialog", map, /^Save/);
  yield* dialog("load dialog", map, /^Load/);
  const journal = await sheet(gm, await packed("maps"));
  await table.settle();
  yield ["saved map", journal.locator(".pnp-map-page")];
  await closeAll(gm);
  await closeAll(player);
  yield* foesAndForecast({ table, gm, player });
  yield* party({ table, gm, player });
}

async function* actionCards({ table, gm, player }) {
  const { press, closeAll, sheet, card, dialog, tabs, printed } = tools({ table, gm });
  const cast = await setUp(gm, "cards");
  await gm.evaluate(overload, [cast.Tam, LONG_NAME, ["equipment", "cards-traits"]]);
  yield ["tracker, before the fight", popout(gm)];
  await press(gm, "Begin the fight");
  yield* dialog("player's cover dialog", row(player, "Marisol"), "Cover");
  yield ["player's tracker", popout(player)];

  await press(player, "Target Count Orsolo");
  const hero = await sheet(player, cast.Marisol);
  yield* dialog("player's test dialog", hero, /^Social/);
  yield* dialog("player's contest dialog", hero, "Contest");
  yield* dialog("player's aid dialog", hero, "Aid");
  yield* dialog("player's tricky move dialog", hero, /Tricky move/);
  const form = await press(hero, /^Rapier/);
  await press(form, "Disarm");
  yield ["player's attack dialog", form];
  await fixDice(gm, [20, 4, 20, 9, 15, 2], 24);
  await press(form, "Attack");
  yield ["player's attack", player.locator("#chat .chat-message:has(.pnp-pulls)").last()];
  await press(gm.locator("#chat"), /^Parry/);
  yield ["player's attack, answered", player.locator("#chat .chat-message:has(.pnp-pulls)").last()];
  await press(player.locator("#chat"), /Repull/);
  yield ["GM's attack, repulled", gm.locator("#chat .chat-message:has(.pnp-pulls)").last()];
  yield* tabs("player's sheet", hero);
  await press(hero, "Deck");
  await press(hero, "Edit deck");
  const editor = player.locator(".application:has(.pnp-deck-editor)");
  await press(editor.locator("[data-click=shiftColumn]").first());
  yield ["deck editor, with a column shifted", editor];
  await press(editor.locator("[data-click=putColumnBack]"));
  yield* printed("printed deck", editor);
  const csv = `${["name", "combat", "physical", "social", "mental", "text", "odd"].map(disguised)}\n${LONG_NAME},${generated("Good")},-1,1,3,${disguised("All at once")},\n${disguised("Slip")},-2,-1,1,1,,`;
  await editor
    .locator("[type=file]")
    .setInputFiles({ name: `${disguised("deck")}.csv`, mimeType: "text/csv", buffer: Buffer.from(csv) });
  await player.locator(".pnp-deck-import").waitFor();
  yield ["deck import dialog, with unknown headings", top(player)];
  for (const [index, list] of (await top(player).locator(".pnp-grid-4 select").all()).slice(0, 6).entries()) {
    await list.selectOption(String(index));
    await table.settle();
  }
  await top(player).locator(".pnp-deck-rows").waitFor();
  yield ["deck import dialog", top(player)];
  await closeAll(player);

  await fixDice(gm, [20, 6, 12, 18, 3], 24);
  const asked = await card(gm, "attack", cast["Bravo 1"], { targets: [cast.Marisol], force: true });
  yield ["player's question", cardOf(player, asked)];
  yield ["player's tracker, with a question", popout(player)];
  await press(popout(player), "Close window");
  await press(player, "Journals");
  await player.locator("#pnp-questions").waitFor();
  yield ["player's question, on another tab", player.locator("#pnp-questions")];
  await press(player, "Chat");
  await press(cardOf(player, asked), /Dodge/);
  await setSetting(gm, "autoApply", false);
  const sweep = await card(gm, "attack", cast.Tam, {
    weapon: disguised("Cutlass"),
    targets: [2, 3, 4].map((n) => cast[`Bravo ${n}`]),
    force: true,
  });
  yield ["sweep that waits to be applied", cardOf(gm, sweep)];
  yield ["test", cardOf(player, await card(player, "pull", cast.Marisol, { column: "mental" }))];
  await update(gm, cast.Marisol, { "system.harm.physical.value": 1 });
  await fixDice(gm, [20], 24);
  await card(gm, "attack", cast["Bravo 5"], { targets: [cast.Marisol], force: true, mode: "gm" });
  yield ["private question", newest(player)];

  await update(gm, cast.Tam, { "system.harm.physical.value": 3, "system.harm.social.value": 1 });
  const full = await sheet(gm, cast.Tam);
  for (const condition of ["Knocked down", "Disabled", "Distracted"]) await press(full, condition);
  yield* tabs("full sheet", full);
  yield* printed("printed character", full);
  await press(gm, "Target Marisol Quill");
  const picker = await press(await sheet(gm, cast.Count), /^Flintlock/);
  for (const name of ["Disarm", "Trick shot"]) await press(picker, name);
  yield ["GM's attack dialog", picker];
  await closeAll(gm);
  await press(row(gm, "Marisol"), /^Details/);
  await press(row(gm, "Marisol").locator("summary"));
  yield ["GM's tracker", popout(gm)];
}

async function* encounters({ table, gm, player }) {
  const { press, closeAll, sheet, packed, dialog } = tools({ table, gm });
  const page = (await sheet(gm, await packed("encounters"))).locator(".pnp-encounter");
  await table.settle();
  yield ["saved encounter", page];
  await closeAll(gm);
  const cast = await setUp(gm, "cards");
  await table.settle();
  yield* dialog("dialog to add to a fight", popout(gm).locator("[data-click=addToFight]"));
  yield* dialog("dialog to load an encounter", popout(gm).locator("[data-click=deploySaved]"));
  yield* dialog("dialog to save an encounter", popout(gm).locator("[data-click=saveEncounter]"));
  await press(gm, "Begin the fight");
  await gm
    .locator("#roster .token", { hasText: disguised("Count") })
    .locator("button")
    .first()
    .dispatchEvent("contextmenu");
  await table.settle();
  yield ["token's buttons", gm.locator("#token-hud")];
  for (const hero of [cast.Marisol, cast.Tam]) await update(gm, hero, { "system.standingDefense": "likelier" });
  while (!(await popout(gm).locator("[data-click=playFoes].pnp-primary").count()))
    await press(popout(gm), /^End turn|^Next turn/);
  yield* foesAndForecast({ table, gm, player });
  yield* party({ table, gm, player });
}

async function* shared({ table, gm }) {
  const { press, closeAll, sheet, packed } = tools({ table, gm });
  yield ["welcome card", newest(gm)];
  yield ["empty tracker", popout(gm)];
  const types = {
    equipment: ["weapon", "armor", "gear"],
    effects: ["effect"],
    "pool-traits": ["skill", "talent"],
    "cards-traits": ["ability", "style", "complication", "deck"],
  };
  const imported = (uuid) =>
    gm.evaluate(async (uuid) => {
      const packed = await globalThis.fromUuid(uuid);
      return (await globalThis[packed.documentName].create(packed.toObject())).uuid;
    }, uuid);
  for (const [pack, ofPack] of Object.entries(types)) {
    for (const type of ofPack) yield [`${type} sheet`, await sheet(gm, await imported(await packed(pack, type)))];
  }
  for (const type of ["pool", "cards"]) {
    yield [`${type} foe in a compendium`, await sheet(gm, await packed(`${type}-foes`))];
    const created = await gm.evaluate(
      async ([name, type]) => (await globalThis.Actor.create({ name, type })).uuid,
      [disguised("New"), type],
    );
    yield [`new ${type} character`, await sheet(gm, created)];
  }
  await closeAll(gm);
  const pasting = await press(gm.locator("[data-open=text]"));
  yield ["characters from text, empty", pasting];
  for (const type of ["pool", "cards"]) {
    const hero = await imported(await packed(`${type}-heroes`));
    const editing = await press((await sheet(gm, hero)).locator("[data-action=editText]"));
    const box = editing.locator("textarea");
    await box.fill(`${await box.inputValue()}\n${disguised("Odd")}: 7 7`);
    await table.settle();
    yield [`${type} character as text`, editing];
  }
  await press(gm.locator("#tab-settings"));
  for (const menu of ["rulingsWindow", "barredWindow", "selfCheck"]) {
    await closeAll(gm);
    yield [menu, await press(gm.locator(`#settings [data-key="pool-and-pull.${menu}"]`))];
  }
  await press(top(gm).locator(".pnp-primary"));
  await gm.locator(".pnp-self-check-summary").waitFor();
  yield ["self-check's results", top(gm)];
  await closeAll(gm);
  await press(gm, "Chat");
  await gm.evaluate(() => void globalThis.game.system.api.askForRoll());
  await gm.locator(".pnp-form").waitFor();
  yield ["request for a roll, as a dialog", top(gm)];
  await press(top(gm).locator("[type=submit]"));
  yield ["request for a roll, in chat", newest(gm)];
  for (const name of ["PoolRoll", "PullRoll"]) {
    await gm.evaluate(async (name) => {
      const { game } = globalThis;
      const [card] = game.actors.find(({ type }) => type === "cards").system.deck.cards;
      await game.system.api[name].of(name === "PoolRoll" ? 12 : { card, column: "social", bumps: 0 }).toMessage();
    }, name);
    await table.settle();
    yield [`a macro's ${name}`, newest(gm)];
  }
}

/**
 * Every screen of the system, made from compendium content. Each group takes an empty world's `{ table, gm, player }`,
 * and yields `[name, locator]` while that screen is on show. A printed page has `{ isPaper: true }` after those.
 */
export const SCREENS = { pool: dicePool, areas, cards: actionCards, encounters, shared };
