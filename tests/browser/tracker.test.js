import { expect, test } from "vitest";
import { BARE_STUN, call, openFight, openSheet, stored, update } from "../support/fight.js";
import { pressByKeyboard } from "../support/keyboard.js";
import { button, isInSight, LAPTOP, popout, row, top } from "../support/page.js";
import { axe, loadDice } from "../support/table.js";

const group = (page) => popout(page).locator(".pnp-group").first();
const headings = (page) => popout(page).locator(".pnp-side > h2").allInnerTexts();
const overflow = (page) =>
  popout(page)
    .locator(".pnp-board")
    .evaluate((board) => board.scrollHeight - board.clientHeight);
const summary = (page) => page.locator("#chat .pnp-summary").last();

/** Runs in the GM's window. Makes 13 of the 6: two more heroes, and five more foes who are copies or all different. */
async function reinforce([thug, areCopies]) {
  const { baseActor, parent: scene } = fromUuidSync(thug).token;
  const { type, system } = baseActor.toObject();
  const make = (name, prototypeToken, own) => ({
    name,
    type,
    system: own,
    prototypeToken: { name, ...prototypeToken },
  });
  const others = areCopies ? [] : ["Ash", "Birch", "Cedar", "Elm", "Fir"].map((name) => make(name, {}, system));
  const made = await Actor.createDocuments([
    ...["Wren", "Odo"].map((name) => make(name, { disposition: 1 }, {})),
    ...others,
  ]);
  const actors = areCopies ? [...made, ...Array(5).fill(baseActor)] : made;
  const data = await Promise.all(actors.map(async (actor) => (await actor.getTokenDocument()).toObject()));
  const tokens = await scene.createEmbeddedDocuments("Token", data);
  const joining = tokens.map(({ id, actorId }) => ({ tokenId: id, sceneId: scene.id, actorId }));
  await game.combat.createEmbeddedDocuments("Combatant", joining);
}

test("G5, K28: in the dice pool, thirteen fit, copies share a row, and the round and the fight are summed up", async () => {
  const { table, gm, player1, zed, foe, thugs } = await openFight("pool", { viewport: LAPTOP, begin: true });
  await gm.evaluate(reinforce, [thugs[0], true]);
  await loadDice(gm, Array(9).fill(4));
  const felling = await call(gm, "attack", zed, { targets: [thugs[0]] });
  await loadDice(gm, BARE_STUN);
  await call(gm, "attack", foe, { targets: [thugs[1]] });
  await update(gm, foe, { "system.wounds.value": 1 });
  await gm.evaluate(async () => void (await game.combat.turns.at(-1).update({ hidden: true })));
  await table.settle();
  expect(await Promise.all([gm, player1].map(headings))).toEqual([
    ["Heroes: 3 to act", "Foes: 7 to act, 1 out"],
    ["Heroes: 3 to act", "Foes: 6 to act, 1 out"],
  ]);
  expect(await Promise.all([gm, player1].map(overflow))).toEqual([0, 0]);
  expect(await group(gm).locator("[data-click=order]").allInnerTexts()).toEqual(["Attack", "Pass"]);
  expect(await popout(gm).locator(".pnp-steps .pnp-primary").innerText()).toContain("Play the foes");
  expect(await axe(gm, "#combat-popout")).toEqual([]);

  const mark = button(group(player1), "Target Thug 2");
  await mark.click();
  await expect.poll(() => mark.getAttribute("aria-pressed")).toBe("true");
  expect(await mark.getAttribute("aria-description")).toBe("To act, Stunned");
  await pressByKeyboard(button(row(player1, "Zed"), "Details of Zed"));
  await button(row(player1, "Zed"), "Add effect to Zed").waitFor();

  // The GM gives the group a tactic in one write, and it stays open when its first member goes.
  await group(gm).locator("summary").click();
  const writes = () => gm.evaluate(() => practice.counters.writes);
  const before = await writes();
  await group(gm).getByRole("combobox").selectOption("coward");
  await table.settle();
  const tactics = () => gm.evaluate(() => game.combat.turns.map(({ system }) => system.tactic).filter(Boolean));
  expect([(await writes()) - before, await tactics()]).toEqual([1, Array(7).fill("coward")]);
  expect(await popout(player1).innerHTML()).not.toMatch(/coward/i);

  await button(group(gm), "Pass").click();
  await expect.poll(() => headings(gm)).toEqual(["Heroes: 3 to act", "Foes: 1 to act, 1 out"]);
  await button(popout(gm), "Next round").click();
  await expect.poll(() => summary(player1).innerText()).toMatch(/4 of 4[^]*7 of 8[^]*Out of action Thug 1/i);
  await gm.evaluate((id) => void game.messages.get(id).update({ whisper: [game.user.id] }), felling);
  await expect.poll(() => summary(player1).innerText()).not.toContain("Thug 1");
  expect(await summary(gm).innerText()).toMatch(/8 of 9[^]*Thug 1/);

  // Four heroes who may try to keep going all keep their buttons, and still fit.
  const woundHeroes = (value) =>
    gm.evaluate(async (value) => {
      const heroes = game.actors.filter(({ name }) => /Zed|Yara|Wren|Odo/.test(name));
      await Actor.updateDocuments(heroes.map(({ id }) => ({ _id: id, "system.wounds.value": value })));
    }, value);
  await group(gm).locator("summary").click();
  await woundHeroes(4);
  await expect.poll(() => popout(gm).getByRole("group", { name: "Keep going" }).count()).toBe(4);
  expect(await overflow(gm)).toBe(0);
  await woundHeroes(0);

  await button(group(player1), "Members of Thug ×7").click();
  await gm.evaluate(
    async ([first, second]) => {
      await fromUuidSync(first).token.combatant.delete();
      await fromUuidSync(second).token.update({ name: "<b>Lefty</b>" });
    },
    [thugs[0], thugs[1]],
  );
  await row(player1, "<b>Lefty</b>").waitFor();
  expect(await group(player1).locator("b").innerText()).toBe("Thug ×6");

  await group(gm).locator("summary").click();
  await button(group(gm), "Join the heroes").click();
  await expect.poll(() => headings(player1)).toEqual(["Heroes: 10 to act", "Foes: 1 to act"]);
  expect(await tactics()).toEqual([]);

  await call(gm, "withdraw", foe, "fled");
  await button(popout(gm), "End encounter").click();
  await button(top(gm), "End encounter").click();
  await gm.waitForFunction(() => !game.combats.size);
  await table.reload(player1);
  expect(await summary(player1).innerText()).toMatch(/heroes win\s+after 2 rounds[^]*Masked man\s+Fled\s+1\s+0/i);
  expect(await summary(gm).innerText()).toMatch(/No winner/i);
  expect(await axe(player1, "#chat .pnp-recap")).toEqual([]);
});

test("in Action Cards, thirteen fit, a member who acts is shown, and the GM picks tactics", async () => {
  const { table, gm, player1, zed, foe, thugs } = await openFight("cards", { viewport: LAPTOP });
  await gm.evaluate(reinforce, [thugs[0], false]);
  await update(gm, foe, { "system.tactic": "my-module.sneak" });
  await gm.evaluate(async (uuid) => {
    await fromUuidSync(uuid).token.combatant.update({ initiative: 9 });
    await game.combat.startCombat();
  }, thugs[1]);
  await table.settle();
  expect(await Promise.all([gm, player1].map(overflow))).toEqual([0, 0]);
  expect(await popout(player1).locator(".pnp-turn-line").innerText()).toMatch(/Acting Thug 2\s+Next Zed/i);
  expect(await popout(gm).locator(".pnp-member b").allInnerTexts()).toEqual(["Thug 2"]);
  expect(await isInSight(button(row(gm, "Thug 2"), "Attack"))).toBe(true);

  await button(row(gm, "Zed"), "Details of Zed").click();
  await row(gm, "Zed").locator("summary").click();
  expect(await button(row(gm, "Zed"), "Join the foes").count()).toBe(0);
  await row(gm, "Zed").getByLabel("Tactic of Zed").selectOption("smart");
  await row(player1, "Zed").getByText("Played by a tactic: Smart").waitFor();

  const sheet = await openSheet(gm, foe);
  await button(sheet, "Notes").click();
  expect(await sheet.getByLabel("Tactic").inputValue()).toBe("my-module.sneak");
  await sheet.getByLabel("Tactic").selectOption("guard");
  await sheet.getByLabel("Gives up").selectOption("half");
  await expect.poll(() => stored(gm, foe)).toMatchObject({ tactic: "guard", morale: "half" });
  const own = await openSheet(player1, zed);
  await button(own, "Notes").click();
  await own.getByLabel("What anyone can see").waitFor();
  expect(await own.getByLabel("Tactic").count()).toBe(0);
});
