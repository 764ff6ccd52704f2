import { expect, test } from "vitest";
import { BARE_STUN, call, cardOf, openFight, update } from "../support/fight.js";
import { button, isInSight, LAPTOP, popout, row } from "../support/page.js";
import { loadDice } from "../support/table.js";

/** Runs in a page. Each entry has the round that the encounter was still in when the hook was called. */
function noteTurnHooks() {
  globalThis.called = [];
  for (const name of ["combatStart", "combatRound", "combatTurn"]) {
    Hooks.on(name, (combat, { round, turn }, options) => {
      globalThis.called.push([name, combat.round, round, turn, options?.direction]);
    });
  }
}

test("combatStart, combatRound and combatTurn are each called once, in one window, before the write", async () => {
  const { table, gm, gm2, player1, zed, foe } = await openFight("cards", { seats: ["gm2", "player1"] });
  const pages = [gm, gm2, player1];
  for (const page of pages) await page.evaluate(noteTurnHooks);
  async function after(work) {
    await work;
    await table.settle();
    return (await Promise.all(pages.map((page) => page.evaluate(() => globalThis.called.splice(0))))).flat();
  }
  expect(await after(button(popout(gm2), "Begin the fight").click())).toEqual([["combatStart", 0, 1, 0, undefined]]);
  expect(await after(call(player1, "attack", zed, { targets: [foe] }))).toEqual([["combatTurn", 1, 1, 1, 1]]);
  expect(await after(button(popout(gm), "End turn").click())).toEqual([["combatTurn", 1, 1, 2, 1]]);
  expect(await after(button(popout(gm), "Undo the last turn or round").click())).toEqual([["combatTurn", 1, 1, 1, -1]]);
  // A new count moves the active combatant down the list, but the turn is still theirs.
  const raised = gm.evaluate(async () => void (await game.combat.turns.at(-1).update({ initiative: 9 })));
  expect(await after(raised)).toEqual([]);
  expect(await after(button(popout(gm), "Next round").click())).toEqual([["combatRound", 1, 2, 0, 1]]);
});

test("Dice So Nice gets the speaker, the acting player's colours, and a first roll with dice", async () => {
  const { table, gm, player1, zed, foe } = await openFight("pool", { dice3d: true, begin: true });
  const thrown = () =>
    gm.evaluate(() => game.dice3d.shown.splice(0).map(({ faces, user, actor }) => ({ faces, user, actor })));
  const asZed = { user: "practicePlayer01", actor: zed.split(".").at(-1) };
  await loadDice(gm, BARE_STUN);
  const id = await call(player1, "attack", zed, { targets: [foe] });
  await table.settle();
  expect(await thrown()).toEqual([
    { faces: [4, 1, 1], ...asZed },
    { faces: [4, 4], ...asZed },
  ]);
  expect(await gm.evaluate((id) => canvas.tokens.get(game.messages.get(id).speaker.token).name, id)).toBe("Zed");

  // P4: Zed has no dice left. The one who resists is Stunned, and throws one.
  await button(popout(gm), "Next round").click();
  await update(gm, zed, { "system.attributes.might": 0 });
  await loadDice(gm, [5]);
  await player1.evaluate(
    ([actor, foe]) => {
      const args = { actor, targets: [foe], attribute: "might", resist: "might" };
      game.socket.emit("system.pool-and-pull", {
        type: "intent",
        intent: { id: "emptyPool", kind: "pool.oppose", args },
      });
    },
    [zed, foe],
  );
  await table.settle();
  expect(await thrown()).toEqual([{ faces: [5], ...asZed }]);
});

test("Automated Animations is told once of each public attack, with its weapon and whom it hit", async () => {
  const { table, gm, player1, zed, foe, thugs } = await openFight("cards", { tracker: false });
  for (const page of [gm, player1]) {
    await page.evaluate(() => {
      globalThis.played = [];
      const names = (tokens) => tokens.map(({ document }) => document.name);
      Hooks.on("aa.workflow", (token, item, { targets, hitTargets }) => {
        globalThis.played.push([...names([token]), item.name, names(targets), names(hitTargets)]);
      });
    });
  }
  async function played() {
    await table.settle();
    return Promise.all([gm, player1].map((page) => page.evaluate(() => globalThis.played.splice(0))));
  }
  const sweep = await call(player1, "attack", zed, { weapon: "Sword", targets: [thugs[0], foe] });
  expect(await played()).toEqual([[], [["Zed", "Sword", ["Thug 1", "Masked man"], ["Thug 1"]]]]);
  await button(cardOf(player1, sweep), /Repull/).click();
  await call(player1, "attack", zed, { weapon: "Sword", targets: [thugs[1]], mode: "gm" });
  expect(await played()).toEqual([[], []]);
  const asked = await call(gm, "attack", foe, { targets: [zed] });
  expect(await played()).toEqual([[], []]);
  await button(cardOf(player1, asked), /Dodge/).click();
  expect(await played()).toEqual([[["Masked man", "Unarmed Strike", ["Zed"], []]], []]);
});

test.each([13, 14])(
  "on generation %i, core's initiative controls are gone, and the active row of 23 scrolls into view",
  async (generation) => {
    const { table, gm } = await openFight("cards", { generation, seats: [], begin: true, viewport: LAPTOP });
    await gm.evaluate(async () => {
      const scene = game.scenes.active;
      const tokens = await scene.createEmbeddedDocuments(
        "Token",
        Array(17).fill(scene.tokens.contents.at(-1).toObject()),
      );
      await game.combat.createEmbeddedDocuments(
        "Combatant",
        tokens.map(({ id, actorId }) => ({ tokenId: id, actorId, sceneId: scene.id })),
      );
    });
    await button(popout(gm), "Members of Thug ×20").click();
    await table.settle();
    expect(await gm.locator("[data-action=rollAll], [data-action=rollNPC]").count()).toBe(0);
    const menuOf = async (target) => {
      await target.click({ button: "right", position: { x: 2, y: 2 } });
      const entries = await gm.getByRole("menuitem").allInnerTexts();
      await gm.getByLabel("Chat message").click();
      return entries;
    };
    expect(await menuOf(row(gm, "Zed"))).toEqual(["Clear Movement History", "Remove Combatant"]);
    expect(await menuOf(popout(gm).locator(".encounter-title"))).toEqual(["Delete Encounter"]);

    expect(await isInSight(row(gm, "Thug 20"))).toBe(false);
    await gm.evaluate(async () => {
      for (let turn = 0; turn < 22; turn++) await game.combat.nextTurn();
    });
    await table.settle();
    expect(await isInSight(button(row(gm, "Thug 20"), "Attack"))).toBe(true);
    await button(gm, "Combat tracker").click();
    await expect.poll(() => isInSight(gm.locator("#combat .pnp-fighter.active"))).toBe(true);
    await button(popout(gm), "End turn").click();
    await table.settle();
    expect(await isInSight(row(gm, "Zed"))).toBe(true);
  },
);
