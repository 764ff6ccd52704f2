import { expect, onTestFinished, test } from "vitest";
import { unpackRecord } from "../../module/referee/unpack";
import { openMap, tieRegions } from "../areas/map-window.js";
import { call, cardOf, drop, openFight, stored, update } from "../support/fight.js";
import { axe, loadDice, openTable } from "../support/table.js";

/** Runs in the GM's window: begins the dice-pool sample, with Pip in the first player's hands as well as Isaude. */
async function beginSample() {
  const { game } = globalThis;
  const combat = game.combats.find(({ system }) => system.map.areas.length);
  const actor = (name) => combat.combatants.find((each) => each.name.includes(name)).actor;
  await actor("Pip").update({ ownership: { [game.users.find((user) => !user.isGM).id]: 3 } });
  await combat.activate();
  await combat.startCombat();
  const pistol = actor("Captain").items.find(({ system }) => system.kind === "powered").id;
  return { combat: combat.uuid, captain: actor("Captain").uuid, pip: actor("Pip").uuid, pistol };
}

const times = (count, face) => Array.from({ length: count }, () => face);

const nextRound = (gm, combat) =>
  gm.evaluate(async (uuid) => void (await globalThis.fromUuidSync(uuid).nextRound()), combat);

async function difficultyOn(page, id) {
  const { lines } = unpackRecord(await page.evaluate((id) => globalThis.game.messages.get(id).system.record, id));
  return lines.find(({ type }) => type === "dice").against.value;
}

test("the inn fight: the doorway comes and goes, a goon is held back, and Pip leaves by the window", async () => {
  const table = await openTable({ sample: true });
  onTestFinished(() => table.close());
  const gm = await table.seat("gm");
  const { combat, captain, pip, pistol } = await gm.evaluate(beginSample);
  const player = await table.seat("player1");
  const map = await openMap(table, gm);
  const mine = await openMap(table, player);
  const [isaude, bram] = ["Isaude Verrin", "Bram Oakhallow"];

  async function shot() {
    await nextRound(gm, combat);
    await loadDice(gm, times(20, 1));
    const id = await call(gm, "attack", captain, { weapon: pistol, targets: [pip] });
    await table.settle();
    return { id, difficulty: await difficultyOn(gm, id) };
  }
  expect((await shot()).difficulty).toBe(2);

  await mine.press("Block: the way to Hallway");
  await map.pick("Character", bram);
  await map.press("Block: the way to Hallway");
  await map.press(/Room – Hallway|Hallway – Room/);
  await map.press("Split");
  await map.form.getByLabel("Goon 1").check();
  await map.submit();
  expect(await mine.occupants("Doorway")).toEqual([isaude, bram, "Goon 1"]);
  const across = await shot();
  expect(across.difficulty).toBe(3);
  expect(await cardOf(player, across.id).textContent()).toContain("Hallway, Doorway, Room");

  await map.pick("Character", "Goon 1");
  await map.press("Force past");
  // One success for the goon, and one for the first blocker: a tie.
  const dice = parseInt(await map.form.getByRole("status").innerText());
  await loadDice(gm, [4, ...times(dice - 1, 1), 4, ...times(30, 1)]);
  await map.submit();
  const forced = player.locator("#chat .chat-message").last();
  expect(await forced.textContent()).toContain("Held back");
  expect(await mine.occupants("Doorway")).toContain("Goon 1");

  await mine.pick("Character", "Pip Larkspur");
  expect(await axe(player, ".pnp-map-window")).toEqual([]);
  await mine.press("Open it");
  await loadDice(gm, times(20, 4));
  await mine.submit();
  await nextRound(gm, combat);
  await mine.drag(mine.piece("Pip Larkspur"), mine.area("Alley"));
  expect(await mine.form.innerText()).toMatch(/takes Finesse at difficulty/);
  await mine.submit();
  expect(await map.occupants("Alley")).toEqual(["Pip Larkspur"]);

  await map.pick("Area", "Doorway");
  await map.press("Dissolve");
  for (const name of [isaude, bram]) await map.form.getByLabel(name).selectOption({ label: "Room" });
  await map.form.getByLabel("Goon 1").selectOption({ label: "Hallway" });
  await map.submit();
  expect(await mine.names()).toEqual(["Hallway", "Room", "Alley"]);
  await map.drag(map.piece("Pip Larkspur"), map.area("Room"));
  expect((await shot()).difficulty).toBe(2);
});

test("a map is drawn, hidden, walked by keyboard, saved and loaded", async () => {
  const { table, gm, player1, combat, thugs } = await openFight("pool", {
    begin: true,
    theme: "light",
    generation: 13,
  });
  const map = await openMap(table, gm);
  const mine = await openMap(table, player1);
  const pins = async () => (await stored(gm, combat)).map.pins;
  const odd = '"<b>Crypt</b> & {{x}}"';

  await map.type("Gate - Yard\nYard - ");
  expect(await map.window.getByRole("alert").innerText()).toContain("Line 2");
  await map.type("Gate - Yard - Keep");
  const box = await map.area("Gate").boundingBox();
  await map.drag(map.area("Gate"), { x: box.x + 60, y: box.y + 100 });
  const dragged = await pins();
  await map.type(`Yard - ${odd}`);
  expect((await pins()).slice(0, 3)).toEqual(dragged);
  expect(await mine.names()).toEqual(["Gate", "Yard", "Keep", odd.slice(1, -1)]);

  await map.drag(map.piece("Zed"), map.area("Gate"));
  await map.drag(map.piece("Thug 2"), map.area("Keep"));
  await update(gm, thugs[1].replace(/\.Actor\..*/, ""), { hidden: true });
  await map.pick("Area", odd.slice(1, -1));
  await map.panel.getByLabel("Hidden from players").check();
  await table.settle();
  expect(await mine.window.innerHTML()).not.toMatch(/Crypt|Thug 2/);
  expect(await axe(gm, ".pnp-map-window")).toEqual([]);

  await mine.panel.getByRole("combobox", { name: "Area", exact: true }).focus();
  await player1.keyboard.press("k");
  await table.settle();
  await player1.keyboard.press("Tab");
  await player1.keyboard.press("Enter");
  // Two dice cover two Areas with any 6, or with two of 4 and 5: 11 + 4 rolls of 36.
  expect(await mine.form.locator(".pnp-stops li").last().innerText()).toMatch(/Keep\s+42%/);
  expect(await axe(player1, ".pnp-form")).toEqual([]);
  await loadDice(gm, [4, 1]);
  await player1.keyboard.press("Enter");
  await table.settle();
  expect(await map.occupants("Yard")).toEqual(["Zed"]);

  await map.press("Yard – Keep");
  await map.fill("Name", "Portcullis");
  await map.pick("Crossing takes", "A test");
  await map.panel.getByLabel("Shut").check();
  await map.fill("Opened with", "Might");
  const before = (await stored(gm, combat)).map;
  expect(before.links[1]).toMatchObject({
    name: "Portcullis",
    shut: true,
    opens: { trait: "Might", difficulty: 1 },
    test: { trait: "Finesse", difficulty: 1 },
  });
  await map.press("Save");
  await map.form.getByLabel("Name").fill("Castle");
  await map.submit();
  await map.pick("Area", "Keep");
  await map.press("Delete");
  await map.submit();
  expect(await map.occupants("Yard")).toEqual(["Zed", "Thug 2"]);
  await map.press("Undo");
  expect(await map.occupants("Keep")).toEqual(["Thug 2"]);
  await map.type("Keep - Tower");
  await map.press("Load");
  await map.form.getByLabel("Saved map").selectOption({ label: "Castle" });
  await map.submit();
  expect((await stored(gm, combat)).map).toEqual(before);

  await gm.evaluate(async () => void (await globalThis.game.journal.getName("Castle").sheet.render({ force: true })));
  await gm.locator(".pnp-map-page").waitFor();
  expect(await gm.locator(".pnp-map-page .pnp-area").count()).toBe(4);
  expect(await axe(gm, ".pnp-map-page")).toEqual([]);
});

test("a map is drawn by mouse, crossed and nudged by arrow keys, tidied, and loaded by a drop", async () => {
  const { table, gm, combat } = await openFight("pool");
  const map = await openMap(table, gm);
  const now = async () => (await stored(gm, combat)).map;
  const view = await map.window.locator(".pnp-map-view").boundingBox();
  const at = (across, down) => ({ x: view.x + across * view.width, y: view.y + down * view.height });
  const joiner = (name) => map.area(name).locator(".pnp-area-joiner");
  const named = async (name) => {
    await map.form.getByLabel("Name").fill(name);
    await map.submit();
  };
  const key = async (name) => {
    await gm.keyboard.press(name);
    await table.settle();
  };

  await gm.mouse.dblclick(at(0.5, 0.2).x, at(0.5, 0.2).y);
  await named("Deck");
  await map.area("Deck").hover();
  await map.drag(joiner("Deck"), at(0.2, 0.8));
  await named("Hold");
  await gm.mouse.dblclick(at(0.8, 0.8).x, at(0.8, 0.8).y);
  await named("Cabin");
  await map.area("Hold").hover();
  await map.drag(joiner("Hold"), map.area("Cabin"));
  const drawn = await now();
  const nameOf = (id) => drawn.areas.find((area) => area.id === id).name;
  expect(drawn.links.map(({ from, to }) => [from, to].map(nameOf).sort())).toEqual([
    ["Deck", "Hold"],
    ["Cabin", "Hold"],
  ]);

  await map.area("Hold").locator(".pnp-area-name").focus();
  await key("ArrowRight");
  expect(await gm.locator(":focus").innerText()).toBe("Cabin");
  await key("Shift+ArrowUp");
  const [deck, hold, cabin] = drawn.pins;
  const nudged = [deck, hold, { ...cabin, y: cabin.y - 20 }];
  expect((await now()).pins).toEqual(nudged);
  await map.press("Tidy");
  expect((await now()).pins).not.toEqual(nudged);
  await map.press("Undo");
  expect((await now()).pins).toEqual(nudged);

  const page = await gm.evaluate(async () => {
    const packs = globalThis.game.packs.filter(({ documentName }) => documentName === "JournalEntry");
    const entries = (await Promise.all(packs.map((pack) => pack.getDocuments()))).flat();
    const { uuid, system } = entries.flatMap(({ pages }) => pages.contents).find(({ type }) => type === "map");
    return { uuid, names: system.map.areas.map(({ name }) => name) };
  });
  await drop(map.window, page.uuid);
  await gm.locator(".application [data-action=yes]").click();
  await expect.poll(map.names).toEqual(page.names);
});

test("a token's Region is its Area, and a token in none or several has no range", async () => {
  const { table, gm, zed, foe } = await openFight("pool", { begin: true, seats: [] });
  const pistol = await gm.evaluate(async (uuid) => {
    const gun = { type: "weapon", name: "Pistol", system: { kind: "powered" } };
    return (await globalThis.fromUuidSync(uuid).createEmbeddedDocuments("Item", [gun]))[0].id;
  }, foe);
  await gm.evaluate(async () => {
    const region = (name, x) => ({ name, shapes: [{ type: "rectangle", x, y: 0, width: 600, height: 500 }] });
    await globalThis.game.scenes.active.createEmbeddedDocuments("Region", [region("West", 500), region("East", 1000)]);
  });
  async function walk(name, x) {
    await gm.evaluate(
      async ([name, x]) => void (await globalThis.game.scenes.active.tokens.getName(name).update({ x })),
      [name, x],
    );
    await table.settle();
  }
  const map = await openMap(table, gm);
  await map.type("Room - Hallway - Roof");
  for (const [area, label] of Object.entries({ Room: "West", Hallway: "East" })) {
    await map.pick("Area", area);
    await map.pick("Region", label);
  }
  const shoot = () => call(gm, "attack", foe, { weapon: pistol, targets: [zed] });

  await walk("Masked man", 1300);
  expect(await map.piece("Zed").innerText()).toContain("In no Region");
  expect((await shoot()).refused).toContain("in no Region");
  await walk("Zed", 1000);
  expect(await map.piece("Zed").innerText()).toContain("In several Regions");
  expect((await shoot()).refused).toContain("several Areas");
  await walk("Zed", 600);
  await loadDice(gm, [1, 1]);
  expect(await difficultyOn(gm, await shoot())).toBe(2);

  // Being put on the roof lasts until the token changes Region, and does not come back with it.
  await map.drag(map.piece("Zed"), map.area("Roof"));
  expect(await map.occupants("Roof")).toEqual(["Zed"]);
  await walk("Zed", 1300);
  await walk("Zed", 600);
  expect(await map.occupants("Room")).toEqual(["Zed"]);
});

test("a secret hazard is kept from a player until a dragged token springs it, once, and an undo takes that back", async () => {
  const { table, gm, player1, zed } = await openFight("pool", { begin: true });
  await gm.evaluate(tieRegions);
  const [gmMap, map] = [await openMap(table, gm), await openMap(table, player1)];
  await gmMap.pick("Area", "Hall");
  await gmMap.press("+ Secret hazard");
  await gmMap.form.getByLabel("Name").fill("Pit trap");
  await gmMap.submit();
  await map.pick("Area", "Hall");
  const isKnown = async () => (await map.window.innerHTML()).includes("Pit trap");
  const token = (x) =>
    gm.evaluate(async (x) => {
      const found = globalThis.game.scenes.active.tokens.getName("Zed");
      if (x) await found.update({ x });
      return [...found.regions].map(({ name }) => name);
    }, x);
  const state = async () => [await token(), (await stored(gm, zed)).stun.cause, await isKnown()];
  expect(await state()).toEqual([["West"], "none", false]);

  await loadDice(gm, [4, 4, 1, 1]);
  await token(1100);
  await table.settle();
  expect(await state()).toEqual([["East"], "physical", true]);
  expect(await axe(gm, ".pnp-map-window")).toEqual([]);
  await gmMap.press("Undo");
  expect(await state()).toEqual([["West"], "none", false]);
  expect(await player1.locator("#chat .chat-message", { hasText: "Pit trap" }).count()).toBe(1);
});
