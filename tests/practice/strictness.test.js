import { expect, test } from "vitest";
import { openTable } from "../support/table.js";
import { FIXTURE, refusal, tinyTable } from "./tiny.js";

async function expectRefusals(table, page, cases) {
  for (const [call, cause] of cases) {
    expect(await refusal(page, call)).toContain(cause);
    expect(await table.takeFaults()).toEqual([expect.stringContaining(cause)]);
  }
}

test("what the table does not offer, or Foundry would refuse, throws and is recorded", async () => {
  const table = await tinyTable();
  const gm = await table.seat("gm");
  await gm.evaluate(() => {
    const { api, handlebars } = foundry.applications;
    globalThis.template = (name) => handlebars.renderTemplate(`systems/tiny/${name}.hbs`);
    globalThis.TwoRoots = class extends api.HandlebarsApplicationMixin(api.ApplicationV2) {
      static PARTS = { body: { template: "systems/tiny/two-roots.hbs" } };
    };
  });
  await expectRefusals(table, gm, [
    [() => game.playlists, "does not offer game.playlists"],
    [() => foundry.utils.duplicate, "does not offer foundry.utils.duplicate"],
    [() => game.settings.get("tiny", "unknown"), "not a registered game setting"],
    [() => game.keybindings.register("tiny", "late", { name: "Late" }), "only during init"],
    [() => globalThis.template("odd-helper"), 'Missing helper: "lte"'],
    [() => foundry.applications.handlebars.loadTemplates(["systems/tiny/absent.hbs"]), "no such file"],
    [() => foundry.applications.handlebars.loadTemplates(["/systems/tiny/odd-helper.hbs"]), "Cannot load /systems/"],
    [() => new globalThis.TwoRoots().render(true), "must render a single HTML element"],
    [() => Roll.fromData(new (class Stray extends Roll {})("1").toJSON()), '"Stray" is not in CONFIG.Dice.rolls'],
    [async () => (await new Roll("1d6").evaluate()).evaluate(), "already been evaluated"],
    [async () => (await fromUuid("Compendium.tiny.things.Item.rope000000000001")).update({ name: "X" }), "is locked"],
    [
      () =>
        new foundry.nue.Tour({ title: "T", steps: [{ id: "a", selector: "#no", title: "A", content: "A" }] }).start(),
      "nothing matches #no",
    ],
  ]);
});

test("what Foundry would let pass quietly is a fault here", async () => {
  const table = await tinyTable();
  const gm = await table.seat("gm");
  expect(await gm.evaluate(() => globalThis.duringInit)).toEqual({ text: "TINY.Health", hasUser: false });
  const secure = await gm.evaluate(() => [navigator.locks, navigator.clipboard, crypto.randomUUID, crypto.subtle]);
  expect(secure).toEqual(Array(4).fill(undefined));
  await gm.evaluate(async () => {
    game.i18n.localize("TINY.Absent");
    game.i18n.format("TINY.Greeting", {});
    ui.notifications.info("TINY.Greeting", { format: { name: "<b>escaped</b>" } });
    ui.notifications.info("Hello, <b>unescaped</b>");
    await fetch("/systems/tiny/en.json");
  });
  expect(await table.takeFaults()).toEqual([
    expect.stringContaining("Missing translation: TINY.Absent"),
    expect.stringContaining("no value for {name}"),
    expect.stringContaining("<b>unescaped</b>"),
    expect.stringContaining("404"),
  ]);
});

test("a player writes only what a new world lets a player write", async () => {
  const table = await tinyTable({ sample: true });
  const [gm, owner, other] = [await table.seat("gm"), await table.seat("player1"), await table.seat("player2")];
  await gm.evaluate(async () => {
    await ChatMessage.create({ content: "For a player", author: "practicePlayer02" });
    await (
      await Combat.create({ active: true, combatants: [{ actorId: game.actors.getName("pool").id }] })
    ).startCombat();
  });
  await table.settle();
  await expectRefusals(table, owner, [
    [() => Actor.create({ name: "Mine", type: "hero" }), "permission to create Actor"],
    [() => game.actors.getName("pool").update({ "ownership.default": 3 }), "permission to update Actor"],
    [() => ChatMessage.create({ content: "Forged", author: "practiceGM000001" }), "permission to create ChatMessage"],
    [() => game.messages.contents[0].update({ content: "Edited" }), "permission to update ChatMessage"],
    [() => game.combat.update({ round: 2, "flags.tiny.note": 1 }), "permission to update Combat"],
    [() => game.combat.combatant.update({ hidden: true }), "permission to update Combatant"],
    [() => game.settings.set("tiny", "gritty", true), "permission to create Setting"],
  ]);
  await expectRefusals(table, other, [
    [() => canvas.scene.tokens.getName("pool").actor.update({ name: "Taken" }), "permission to update Actor"],
    [() => game.actors.getName("pool").toggleStatusEffect("dead"), "permission to create ActiveEffect"],
  ]);
  await owner.evaluate(async () => void (await game.combat.combatant.update({ initiative: 4 })));
  await other.evaluate(async () => void (await game.messages.contents[0].update({ content: "Mine" })));
  await table.settle();
  const state = () => [game.combat.round, game.combat.combatant.initiative, game.messages.map((m) => m.content)];
  expect(await gm.evaluate(state)).toEqual([1, 4, ["Mine"]]);
});

test("each generation has only its own names", async () => {
  const [old, current] = [await tinyTable({ generation: 13 }), await tinyTable({ generation: 14 })];
  await expectRefusals(old, await old.seat("gm"), [
    [() => game.settings.get("core", "messageMode"), "not a registered game setting"],
    [() => CONFIG.ChatMessage.modes, "does not offer"],
    [() => ChatMessage.applyRollMode({}, "blind"), "not a rollMode"],
  ]);
  await expectRefusals(current, await current.seat("gm"), [
    [() => game.settings.get("core", "rollMode"), "not a registered game setting"],
    [() => CONFIG.Dice.rollModes, "does not offer"],
    [() => ChatMessage.create({}, { rollMode: "gmroll" }), "no option rollMode"],
  ]);
});

test("stored data that fails the schema makes its document vanish", async () => {
  const table = await tinyTable();
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  const id = await gm.evaluate(async () => {
    CONFIG.Actor.dataModels.hero.schema.fields.mood.choices.push("sly");
    return (await Actor.create({ name: "Fox", type: "hero", system: { mood: "sly" } })).id;
  });
  expect(await table.takeFaults()).toEqual([expect.stringMatching(/^player1: .*is invalid/)]);
  expect(await player.evaluate(() => [game.actors.size, ...game.actors.invalidDocumentIds])).toEqual([0, id]);
});

test("closing a table fails the test if there was a fault, even one that was caught", async () => {
  const table = await openTable(FIXTURE);
  await refusal(await table.seat("gm"), () => game.playlists);
  await expect(table.close()).rejects.toThrow("game.playlists");
});

test("outside a form, Space does not press a system's button unless the system stops the key", async () => {
  const gm = await (await tinyTable()).seat("gm");
  await gm.evaluate(() => ChatMessage.create({ content: "Hello" }).then(practice.idle));
  await gm.locator(".message-content").evaluate((content) => {
    const button = Object.assign(document.createElement("button"), { onclick: () => globalThis.log.push("pressed") });
    content.append(button);
    button.focus();
  });
  await gm.keyboard.press("Space");
  await gm.evaluate(() => document.activeElement.addEventListener("keydown", (event) => event.stopPropagation()));
  await gm.keyboard.press("Space");
  expect(await gm.evaluate(() => globalThis.log)).toEqual(["pressed"]);
});
