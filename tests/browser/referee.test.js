import { describe, expect, test } from "vitest";
import { unpackRecord } from "../../module/referee/unpack";
import { BARE_STUN, call, cardOf, messages, notices, openFight, statuses, stored } from "../support/fight.js";
import { loadDice } from "../support/table.js";

const hurt = async (page, uuid) => {
  const { stun, wounds } = await stored(page, uuid);
  return [stun.cause, wounds.value];
};
const strike = (page, actor, foe, options) =>
  call(page, "attack", actor, { weapon: "Sword", targets: [foe], ...options });
const mischief = (page, settings) =>
  page.evaluate((settings) => void Object.assign(practice.mischief, settings), settings);

describe.each([13, 14])("on generation %i", (generation) => {
  test("K7, K9: with two GMs, one of them in two windows, each attack counts once and none is lost", async () => {
    const { table, gm, gm2, player1, player2, zed, yara, foe } = await openFight("pool", {
      generation,
      seats: ["gm2", "player1", "player2"],
    });
    const gmAgain = await table.seat("gm");
    for (const page of [gm, gm2, gmAgain]) await loadDice(page, [...BARE_STUN, ...BARE_STUN]);
    await mischief(player1, { duplicateMessages: true });
    await Promise.all([strike(player1, zed, foe), strike(player2, yara, foe)]);
    await table.settle();
    for (const page of [gm, gm2, gmAgain, player1]) {
      expect(await hurt(page, foe)).toEqual(["physical", 1]);
      expect(await messages(page)).toHaveLength(2);
      expect(await statuses(page, foe)).toEqual(["stunned"]);
    }
  });

  test("K8: with no GM a roll works and an attack waits, to be played once", async () => {
    const { table, gm, player1, zed, foe } = await openFight("pool", { generation });
    await table.leave(gm);
    const rolled = await call(player1, "roll", zed, { attribute: "might" });
    expect(await player1.evaluate((id) => game.messages.get(id).isAuthor, rolled)).toBe(true);
    expect((await strike(player1, zed, foe, { difficulty: 1.5 })).refused).toMatch(/Difficulty must be a whole number/);
    const request = await strike(player1, zed, foe);
    expect((await notices(player1)).at(-1)).toMatch(/No GM was online/);
    expect(await cardOf(player1, request).innerText()).toMatch(/Zed wants to attack Masked man/);
    expect(await hurt(player1, foe)).toEqual(["none", 0]);

    const back = await table.seat("gm");
    await loadDice(back, [...BARE_STUN, ...BARE_STUN]);
    await cardOf(back, request).getByRole("button", { name: "Play it now" }).dblclick();
    await expect.poll(() => messages(player1, "request")).toEqual([]);
    await table.settle();
    expect(await hurt(player1, foe)).toEqual(["physical", 0]);
    expect(await messages(player1)).toHaveLength(2);
  });
});

test.each([1, 2, 3])(
  "a GM who drops out after write %i of an attack leaves it for another to finish",
  async (writes) => {
    const { table, gm, gm2, player1, zed, foe, combat } = await openFight("pool", {
      seats: ["gm2", "player1"],
      begin: true,
    });
    await loadDice(gm, BARE_STUN);
    await mischief(gm, { dropAfterWrites: writes });
    const id = await strike(player1, zed, foe);
    await gm.close();
    await table.settle();
    expect(await hurt(player1, foe)).toEqual(["physical", 0]);
    expect(await statuses(player1, foe)).toEqual(["stunned"]);
    const used = await player1.evaluate(
      (uuid) => fromUuidSync(uuid).combatants.map(({ system }) => system.pool.used),
      combat,
    );
    expect(used.filter(Boolean)).toEqual([1]);
    expect(await gm2.evaluate((id) => game.messages.get(id).system.progress, id)).toBe("done");
    expect(await messages(gm2)).toHaveLength(2);
  },
);

test("a GM's other window takes over when the referee's window is closed", async () => {
  const { table, gm, player1, zed, foe } = await openFight("pool");
  await table.leave(await table.seat("gm"));
  await loadDice(gm, BARE_STUN);
  await strike(player1, zed, foe);
  expect(await hurt(player1, foe)).toEqual(["physical", 0]);
});

test("K9: two pulls at once are two different cards, with a GM or without", async () => {
  const { table, gm, player1, zed } = await openFight("cards");
  const pullTwice = async () => {
    for (const page of [gm, player1].filter((each) => !each.isClosed()))
      await page.evaluate(() => void (CONFIG.Dice.randomUniform = () => 0));
    await Promise.all([1, 2].map(() => call(player1, "pull", zed, { column: "mental" })));
  };
  await pullTwice();
  await table.leave(gm);
  await pullTwice();
  expect(
    await player1.evaluate(() => game.messages.contents.flatMap(({ rolls }) => rolls.map(({ card }) => card.id))),
  ).toEqual(["c0", "c1", "c2", "c3"]);
  expect((await stored(player1, zed)).deck.out).toEqual(["c0", "c1", "c2", "c3"]);
});

test("K6: what a bystander makes up is refused, and changes nothing", async () => {
  const { table, gm, player1, player2, zed, yara, foe } = await openFight("pool", { seats: ["player1", "player2"] });
  await loadDice(gm, BARE_STUN);
  const card = await strike(player1, zed, foe);
  await table.settle();
  expect(await cardOf(player2, card).locator(".pnp-card button:not([data-click=fold])").count()).toBe(0);

  const record = unpackRecord(await player2.evaluate((id) => game.messages.get(id).system.record, card));
  const replies = await player2.evaluate(
    async ([zed, yara, foe, record]) => {
      const ask = (id, kind, args) => {
        return new Promise((resolve) => {
          game.socket.on(
            "system.pool-and-pull",
            (packet) => packet.type === "reply" && packet.id === id && resolve(packet.refusal?.text.key),
          );
          game.socket.emit("system.pool-and-pull", { type: "intent", intent: { id, kind, args, force: true } });
        });
      };
      for (const junk of [null, 7, { type: "intent" }, { type: "reply", id: "x", to: "y" }])
        game.socket.emit("system.pool-and-pull", junk);
      // A card of their own making, which claims to be half way through wounding the foe.
      const changes = [{ uuid: foe, path: "system.wounds.value", before: 0, after: 4 }];
      const intent = { ...record.intent, id: "forgedcard", args: { actor: yara } };
      const forged = {
        ...record,
        intent,
        sender: game.user.id,
        entries: [{ ...record.entries[0], id: "forgedcard", changes }],
      };
      await ChatMessage.create({ type: "exchange", system: { record: JSON.stringify(forged), progress: "planned" } });
      return [
        await ask("madeup001", "pool.attack", { actor: zed, targets: [foe] }),
        await ask("madeup002", "card.undo", { exchange: record.intent.id }),
        await ask("madeup003", "scene.end", {}),
        await ask("madeup004", "pool.attack", { actor: yara, targets: "everyone" }),
        await ask("madeup005", "pool.attack", { actor: yara, targets: [foe], padding: "x".repeat(200_001) }),
        await ask("madeup006", "card.apply", { exchange: "forgedcard" }),
      ];
    },
    [zed, yara, foe, record],
  );
  const expected = [
    "Refused.NotYours",
    "Refused.GMOnly",
    "Refused.GMOnly",
    "Bad.NotList",
    "Refused.TooLarge",
    "Refused.CardGone",
  ];
  expect(replies).toEqual(expected.map((name) => `PNP.${name}`));
  await table.settle();
  expect(await hurt(gm, foe)).toEqual(["physical", 0]);
  expect(await cardOf(gm, (await messages(gm)).at(-1)).innerText()).toMatch(/not written by a GM/);
});

test("K5, K8: the third of three unlinked thugs is wounded alone, whichever scene the GM is looking at", async () => {
  const { gm, player1, zed, thugs } = await openFight("pool", { begin: true });
  await gm.evaluate(async () => void (await (await Scene.create({ name: "Elsewhere" })).view()));
  await loadDice(gm, [4, 1, 1, 4, 4, 4]);
  await strike(player1, zed, thugs[2]);
  expect(await Promise.all(thugs.map((thug) => hurt(player1, thug)))).toEqual([
    ["none", 0],
    ["none", 0],
    ["physical", 1],
  ]);
});
