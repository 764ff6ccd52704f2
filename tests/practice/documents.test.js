import { expect, test } from "vitest";
import { loadDice } from "../support/table.js";
import { refusal, tinyTable } from "./tiny.js";

test("a player who comes first finds the sample, made once, and no GM left behind", async () => {
  const table = await tinyTable({ sample: true });
  const player = await table.seat("player1");
  expect(await player.evaluate(() => game.users.activeGM)).toBeNull();
  const gm = await table.seat("gm");
  for (const page of [player, gm]) {
    expect(await page.evaluate(() => game.actors.map(({ name }) => name))).toEqual(["cards", "pool"]);
    expect(await page.evaluate(() => game.users.activeGM.name)).toBe("Gamemaster");
  }
  await table.leave(gm);
  expect(await player.evaluate(() => game.users.activeGM)).toBeNull();
});

test("an update is cleaned, takes a round trip, and reports only what changed", async () => {
  const table = await tinyTable({ sample: true });
  const gm = await table.seat("gm");
  const seen = await gm.evaluate(async () => {
    const actor = game.actors.getName("pool");
    const { system } = actor;
    let changed;
    Hooks.once("updateActor", (_actor, changes) => (changed = changes.system));
    const writing = actor.update({ "system.hp.value": -4, "system.mood": "calm", "system.unknown": 1 });
    const meanwhile = actor.system.hp.value;
    await writing;
    const again = await actor.update({ "system.hp.value": -7 });
    return { meanwhile, changed, again, lost: actor.system.lost, renewed: actor.system !== system };
  });
  expect(seen).toEqual({ meanwhile: 5, changed: { hp: { value: 0 } }, again: undefined, lost: 5, renewed: true });

  expect(await gm.evaluate(() => game.actors.getName("pool").update({ "system.mood": "sly" }))).toBeUndefined();
  expect(await gm.evaluate(() => Actor.create({ name: "Odd", type: "villain" }))).toBeUndefined();
  expect(await table.takeFaults()).toEqual([
    expect.stringContaining("sly is not a valid choice"),
    expect.stringContaining('"villain" is not a declared type'),
  ]);
});

test("an unlinked token keeps its own changes and inherits the rest, for everyone and after a reload", async () => {
  const table = await tinyTable({ sample: true });
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  await gm.evaluate(async () => {
    const things = ["Rope", "Lamp", "Map"].map((name) => ({ name, type: "thing" }));
    await game.actors.getName("pool").createEmbeddedDocuments("Item", things);
  });
  await table.settle();
  const uuid = await player.evaluate(async () => {
    const { actor } = canvas.scene.tokens.getName("pool");
    await actor.update({ "system.hp.value": 2 });
    await actor.items.getName("Rope").update({ name: "Cut rope" });
    await actor.items.getName("Lamp").delete();
    await actor.toggleStatusEffect("dead");
    await game.actors.getName("pool").update({ "system.hp": { value: 8, max: 9 } });
    await game.actors.getName("pool").items.getName("Map").update({ name: "Chart" });
    return actor.uuid;
  });
  expect(uuid).toMatch(/^Scene\.\w{16}\.Token\.\w{16}\.Actor\.\w{16}$/);
  await table.reload(gm);
  const summary = (id) => {
    const { system, items, statuses } = fromUuidSync(id);
    return [system.hp, items.map(({ name }) => name), [...statuses]];
  };
  for (const page of [gm, player]) {
    expect(await page.evaluate(summary, uuid)).toEqual([{ value: 2, max: 9 }, ["Cut rope", "Chart"], ["dead"]]);
  }
  const base = uuid.split(".").slice(-2).join(".");
  expect(await gm.evaluate(summary, base)).toEqual([{ value: 8, max: 9 }, ["Rope", "Lamp", "Chart"], []]);
});

test("turn events run in order on the active GM, and a reordering keeps the same combatant up", async () => {
  const table = await tinyTable({ sample: true });
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  await gm.evaluate(async () => {
    const actorId = game.actors.getName("pool").id;
    const combatants = [
      { name: "A", initiative: 3, actorId },
      { name: "B", initiative: 2 },
      { name: "C", initiative: 1 },
    ];
    await (await Combat.create({ active: true, combatants })).startCombat();
  });
  const events = async () => (await table.settle(), gm.evaluate(() => globalThis.log.splice(0)));
  expect(await events()).toEqual(["start round 1", "start A"]);

  await player.evaluate(async () => void (await game.combat.nextTurn()));
  expect(await events()).toEqual(["end A", "start B"]);
  expect(await refusal(player, () => game.combat.nextTurn())).toContain("only on their turn");
  expect(await table.takeFaults()).toHaveLength(1);

  await gm.evaluate(async () => void (await game.combat.nextRound()));
  const skipped = ["start C (skipped)", "end C (skipped)"];
  expect(await events()).toEqual(["end B", ...skipped, "end round 1", "start round 2", "start A"]);

  await gm.evaluate(() => void game.combat.combatants.getName("C").update({ initiative: 9 }, { turnEvents: false }));
  expect(await events()).toEqual([]);
  expect(await player.evaluate(() => [game.combat.turn, game.combat.combatant.name])).toEqual([1, "A"]);
  await gm.evaluate(() => void game.combat.previousTurn());
  expect(await events()).toEqual([]);
  expect(await player.evaluate(() => globalThis.log)).toEqual([]);
});

test.for([
  [13, "rollMode", "roll"],
  [14, "messageMode", ""],
])("generation %i shows a private roll only to those entitled", async ([generation, option, suffix]) => {
  const table = await tinyTable({ generation });
  const pages = [await table.seat("gm"), await table.seat("player1"), await table.seat("player2", { dice3d: true })];
  await loadDice(pages[1], [6, 1, 6, 2, 6, 3, 6, 4]);
  for (const mode of ["public", "gm", "blind", "self"]) {
    await pages[1].evaluate((options) => void new Roll("2d6 - 1").toMessage({}, options), { [option]: mode + suffix });
    await table.settle();
  }
  expect(await Promise.all(pages.map((page) => page.locator(".dice-total").allTextContents()))).toEqual([
    ["6", "7", "8", "?"],
    ["6", "7", "?", "9"],
    ["6", "?", "?", "?"],
  ]);
  expect(await pages[2].evaluate(() => game.dice3d.shown.map(({ faces }) => faces))).toEqual([[6, 1]]);
});

test("a token's regions follow its centre", async () => {
  const gm = await (await tinyTable({ sample: true })).seat("gm");
  const names = await gm.evaluate(async () => {
    const shapes = [{ type: "rectangle", x: 200, y: 0, width: 200, height: 200 }];
    await canvas.scene.createEmbeddedDocuments("Region", [{ name: "Yard", shapes }]);
    const [token] = canvas.scene.tokens;
    const found = [];
    for (const x of [149, 150]) found.push([...(await token.update({ x })).regions].map(({ name }) => name));
    return found;
  });
  expect(names).toEqual([[], ["Yard"]]);
});

test("a window can repeat its messages, and drop out between two writes", async () => {
  const table = await tinyTable();
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  for (const page of [gm, player]) {
    await page.evaluate(() => game.socket.on("system.tiny", (...heard) => globalThis.log.push(heard)));
  }
  await player.evaluate(() => {
    Object.assign(practice.mischief, { duplicateMessages: true, delayMessages: 30 });
    game.socket.emit("system.tiny", "hi");
  });
  await table.settle();
  expect(await gm.evaluate(() => globalThis.log)).toEqual(Array(2).fill(["hi", "practicePlayer01"]));
  expect(await player.evaluate(() => globalThis.log)).toEqual([]);

  await gm.evaluate(() => {
    practice.mischief.dropAfterWrites = 1;
    void Actor.create({ name: "First", type: "hero" }).then(() => Actor.create({ name: "Second", type: "hero" }));
  });
  await table.settle();
  expect(await player.evaluate(() => [game.actors.map(({ name }) => name), game.users.activeGM])).toEqual([
    ["First"],
    null,
  ]);
});

test("settling waits for code that is loaded on demand", async () => {
  const table = await tinyTable();
  const gm = await table.seat("gm");
  await gm.route("**/late.mjs", (route) => setTimeout(() => route.continue(), 400));
  await gm.evaluate('void import("/table/systems/tiny/late.mjs").then(({ word }) => log.push(word))');
  await table.settle();
  expect(await gm.evaluate(() => globalThis.log)).toEqual(["late"]);
});

test("an update changes a model's source in place", async () => {
  const gm = await (await tinyTable({ sample: true })).seat("gm");
  const held = await gm.evaluate(async () => {
    const actor = game.actors.getName("pool");
    const { hp } = actor.system._source;
    await actor.update({ "system.hp.value": 1 });
    return hp;
  });
  expect(held).toEqual({ value: 1, max: 5 });
});

test("a turn past the last combatant adds to the derived round only", async () => {
  const gm = await (await tinyTable()).seat("gm");
  const seen = await gm.evaluate(async () => {
    const { round, turn, _source } = await Combat.create({ round: 2, turn: 1, combatants: [{ name: "A" }] });
    return [round, turn, _source.round];
  });
  expect(seen).toEqual([3, 0, 2]);
});

test("a batch is one write, and is made whole or not at all", async () => {
  const table = await tinyTable({ sample: true });
  const gm = await table.seat("gm");
  const seen = await gm.evaluate(async () => {
    const actors = [game.actors.getName("pool"), game.actors.getName("cards")];
    const names = () => actors.map(({ name }) => name).join();
    const rename = (to) =>
      actors.map(({ id }, at) => ({ action: "update", documentName: "Actor", updates: [{ _id: id, name: to[at] }] }));
    const { writes } = practice.counters;
    await foundry.documents.modifyBatch(rename("ab"));
    const made = [names(), practice.counters.writes - writes];

    Hooks.on("preUpdateActor", (_actor, { name }) => name !== "x");
    await foundry.documents.modifyBatch(rename("cx"));
    const cancelled = names();

    const remove = { action: "delete", documentName: "Actor", ids: [actors[1].id] };
    const error = await foundry.documents.modifyBatch([remove, ...rename("de")]).catch(({ message }) => message);
    return { made, cancelled, error, left: [names(), game.actors.size] };
  });
  const error = expect.stringContaining("does not exist");
  expect(seen).toEqual({ made: ["a,b", 1], cancelled: "a,b", error, left: ["a,b", 2] });
});
