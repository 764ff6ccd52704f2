import { expect, onTestFinished, test } from "vitest";
import { call, notices, openFight, setSetting, stored, update } from "../support/fight.js";
import { button, popout, token, top } from "../support/page.js";
import { openTable } from "../support/table.js";

const FRIENDLY = 1;

async function emptyTable(generation) {
  const table = await openTable({ generation });
  onTestFinished(() => table.close());
  return { table, gm: await table.seat("gm", { tracker: true }) };
}

const bar = (page, name) =>
  token(page, name)
    .locator(".gauge")
    .evaluate((gauge) => Number(gauge.style.getPropertyValue("--filled")));

test("whoever gains a player owner can see, is friendly, and shows a name and a bar, on tokens already placed too", async () => {
  const { table, gm } = await emptyTable(13);
  const [player1, player2] = [await table.seat("player1"), await table.seat("player2")];
  const sights = await gm.evaluate(async () => {
    const ranks = [
      ["pool", "major"],
      ["pool", "minor"],
      ["cards", "named"],
      ["cards", "mook"],
    ];
    const made = await Actor.createDocuments(ranks.map(([type, rank]) => ({ name: rank, type, system: { rank } })));
    await made[3].update({ "system.rank": "named" });
    await made[1].update({ "prototypeToken.width": 2 });
    await Actor.create({ name: "Watcher", type: "cards", ownership: { practicePlayer02: 3 } });
    return made.map(({ prototypeToken }) => prototypeToken.sight.enabled);
  });
  expect(sights).toEqual([true, false, true, true]);
  await button(gm, "Actors").click();
  for (const name of ["minor", "Watcher"]) await button(gm, `Place ${name} as a token`).click();
  await table.settle();
  expect(await player1.locator(".darkness").count()).toBe(1);
  expect(await token(player2, "minor").locator(".gauge").count()).toBe(0);

  await button(gm, "Ownership of minor").click();
  await top(gm).getByLabel("Player 1").selectOption("Owner");
  await button(top(gm), "Save").click();
  await table.settle();
  expect(await player1.locator(".darkness").count()).toBe(0);
  for (const [page, name] of [
    [player2, "minor"],
    [player1, "Watcher"],
  ]) {
    expect(await token(page, name).getAttribute("class")).toContain("friendly");
    expect([await token(page, name).locator(".token-name").innerText(), await bar(page, name)]).toEqual([name, 1]);
  }
  const prototype = () => gm.evaluate(() => game.actors.getName("minor").toObject().prototypeToken);
  expect(await prototype()).toMatchObject({ disposition: FRIENDLY, width: 2, sight: { enabled: true } });

  // A second owner is no reason to undo what the GM has chosen since.
  await gm.evaluate(async () => {
    const actor = game.actors.getName("minor");
    await actor.update({ "prototypeToken.disposition": 0 });
    await actor.update({ "ownership.practicePlayer02": 3 });
  });
  await table.settle();
  expect((await prototype()).disposition).toBe(0);

  await gm.evaluate(
    async () => void (await game.actors.getName("Watcher").update({ "ownership.practicePlayer02": 0 })),
  );
  expect((await notices(gm)).at(-1)).toMatch(/^Watcher no longer belongs to a player/);

  await button(gm, "Status of minor").click();
  for (const status of ["Blind", "Invisible"]) await button(gm.locator(".status-menu"), status).click();
  await table.settle();
  expect(await player1.evaluate(() => [...game.scenes.active.tokens.getName("minor").actor.statuses])).toEqual([
    "blind",
    "invisible",
  ]);
});

test("in the dice pool a bar shows the health that is left, and typing in it sets wounds", async () => {
  const { table, gm, zed } = await openFight("pool", { seats: [], tracker: false });
  await update(gm, zed, { "system.wounds.value": 1 });
  expect(await bar(gm, "Zed")).toBe(3 / 4);
  for (const [typed, wounds] of [
    ["-2", 3],
    ["+1", 2],
    ["4", 0],
    ["-9", 4],
    ["9", 0],
  ]) {
    await gm.getByLabel("health of Zed").fill(typed);
    await gm.keyboard.press("Enter");
    await table.settle();
    expect((await stored(gm, zed)).wounds.value, typed).toBe(wounds);
  }
  await update(gm, zed, { "system.wounds.value": 1 });
  await setSetting(gm, "rulings", { pool: { mortalWound: 2 } });
  await table.settle();
  expect(await bar(gm, "Zed")).toBe(1 / 2);
});

test("in Action Cards the manifest's attribute follows the frame in play, as Health Estimate reads it", async () => {
  const { table, gm, zed } = await openFight("cards", { seats: [] });
  const health = () =>
    gm.evaluate(
      (uuid) => foundry.utils.getProperty(fromUuidSync(uuid), `system.${game.system.primaryTokenAttribute}`),
      zed,
    );
  await update(gm, zed, { "system.harm.physical.value": 3, "system.harm.social.value": 1 });
  expect(await health()).toEqual({ value: 3, max: 6 });
  await popout(gm).getByLabel("Frame").selectOption("social");
  await table.settle();
  expect([await health(), await bar(gm, "Zed")]).toEqual([{ value: 5, max: 6 }, 5 / 6]);
  await gm.getByLabel("health of Zed").fill("-1");
  await gm.keyboard.press("Enter");
  await table.settle();
  expect((await stored(gm, zed)).harm).toMatchObject({ physical: { value: 3 }, social: { value: 2 } });
  await gm.evaluate(async () => void (await game.combat.delete()));
  await table.settle();
  expect(await bar(gm, "Zed")).toBe(3 / 6);
});

test("copies are numbered on the canvas and on joining a fight, and linked tokens of one actor join once", async () => {
  const { table, gm } = await emptyTable(14);
  async function rows() {
    const closed = popout(gm).locator("[data-click=foldGroup][aria-expanded=false]");
    if (await closed.count()) await closed.click();
    await table.settle();
    return popout(gm).locator(".pnp-fighter-head b").allInnerTexts();
  }
  await gm.evaluate(async () => {
    const scene = game.scenes.active;
    globalThis.place = async (name, count) => {
      const source = (await game.actors.getName(name).getTokenDocument()).toObject();
      return scene.createEmbeddedDocuments("Token", Array(count).fill(source));
    };
    globalThis.join = (tokens) =>
      game.combat.createEmbeddedDocuments(
        "Combatant",
        tokens.map(({ id, actorId }) => ({ tokenId: id, actorId, sceneId: scene.id })),
      );
    await Actor.createDocuments([
      { name: "Thug", type: "pool", system: { rank: "minor" } },
      { name: "Duke", type: "pool" },
    ]);
    await Combat.create({ scene: scene.id, active: true });
    await globalThis.place("Thug", 1);
  });
  await table.settle();
  expect(await gm.locator("#roster .token-name").allInnerTexts()).toEqual(["Thug"]);
  await gm.evaluate(async () => void (await globalThis.place("Thug", 3)));
  await table.settle();
  const thugs = ["Thug 1", "Thug 2", "Thug 3", "Thug 4"];
  expect(await gm.locator("#roster .token-name").allInnerTexts()).toEqual(thugs);

  // Tokens that were given one name by hand are numbered as they join.
  const third = await gm.evaluate(async () => {
    const tokens = game.scenes.active.tokens.contents;
    for (const each of tokens.slice(2)) await each.update({ name: "Thug" });
    await globalThis.join([...tokens, ...(await globalThis.place("Duke", 3))]);
    return tokens[2].actor.uuid;
  });
  await table.settle();
  expect(await rows()).toEqual([...thugs, "Duke"]);
  expect(await notices(gm)).toEqual([expect.stringMatching(/linked to Duke, .*Link Actor Data/)]);
  await call(gm, "roll", third, { attribute: "might" });
  await button(popout(gm), "Thug 3").click();
  await table.settle();
  expect(await gm.locator("#chat .pnp-card-title b").last().textContent()).toBe("Thug 3 rolls Might");
  expect(await top(gm).locator(".window-title").innerText()).toBe("Thug 3");

  await gm.evaluate(async () => {
    const guards = await Actor.createDocuments([1, 2].map(() => ({ name: "Guard", type: "pool" })));
    await game.combat.createEmbeddedDocuments(
      "Combatant",
      guards.map(({ id }) => ({ actorId: id })),
    );
  });
  await table.settle();
  expect((await rows()).slice(-2)).toEqual(["Guard 1", "Guard 2"]);
});
