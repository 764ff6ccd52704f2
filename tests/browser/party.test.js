import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { call, cardOf, messages, notices, stored, update } from "../support/fight.js";
import { button, covering, LAPTOP, top } from "../support/page.js";
import { axe, loadDice, openTable } from "../support/table.js";

let table, gm, player;

beforeAll(async () => {
  table = await openTable();
  gm = await table.seat("gm", { viewport: LAPTOP });
  player = await table.seat("player1", { viewport: LAPTOP, theme: "light" });
});
afterAll(() => table.close());

beforeEach(async () => {
  await gm.evaluate(async () => {
    for (const each of [...game.messages, ...game.combats, ...game.actors]) await each.delete();
  });
  await table.settle();
});

/**
 * Creates heroes, and gives their uuids. `player` is 1 or 2, and only Player 1 is online. In the dice pool each rolls 2
 * dice on an attribute. In Action Cards every card of their deck has the result `pulls`.
 */
async function addHeroes(heroes) {
  const uuids = await gm.evaluate(async (heroes) => {
    const players = game.users.filter((user) => !user.isGM);
    const data = heroes.map(({ name, player, pulls, others = 0, system = {}, items = [] }) => {
      const card = { name: "", text: "", image: "", combat: pulls, physical: pulls, social: pulls, mental: pulls };
      const deck = { cards: Array.from({ length: 12 }, (_, at) => ({ ...card, id: `c${at}` })) };
      const played = pulls === undefined ? { type: "pool", system } : { type: "cards", system: { ...system, deck } };
      return { name, ...played, items, ownership: { default: others, [players[player - 1].id]: 3 } };
    });
    return (await Actor.createDocuments(data)).map(({ uuid }) => uuid);
  }, heroes);
  await table.settle();
  return uuids;
}

const api = (page, name, ...args) => page.evaluate(([name, args]) => game.system.api[name](...args), [name, args]);
const party = (page) => page.locator("#pnp-party");
const hero = (page, name) => party(page).locator(".pnp-hero", { hasText: name });
const words = async (locator) => (await locator.innerText()).replace(/\s+/g, " ").trim().toLowerCase();
const rowOf = (card, name) => card.locator(".pnp-check-row", { hasText: name });
const standings = (card) => card.locator(".pnp-check-row").evaluateAll((all) => all.map((row) => row.dataset.standing));
const tally = (card) => words(card.locator(".pnp-check-tally"));
const showTab = (page, tab) => page.evaluate((tab) => ui.sidebar.changeTab(tab, "primary"), tab);
const SHIFT = { modifiers: ["Shift"] };

test("the window follows the heroes of both games, and the GM rests them and gives them Drama", async () => {
  await showTab(gm, "actors");
  await button(gm.locator("#actors"), "The party").click();
  await expect.poll(() => words(party(gm))).toContain("there are no heroes yet");

  const stealth = { type: "skill", name: "Stealth", system: { rating: 3, attribute: "finesse" } };
  const [ann, bo, cy] = await addHeroes([
    { name: "<b>Ann</b>", player: 1, system: { wounds: { value: 2 } }, items: [stealth] },
    { name: "Bo", player: 2, pulls: 1, system: { harm: { physical: { value: 3 } } } },
    { name: "Cy", player: 2, system: { wounds: { value: 1 } } },
  ]);
  // Finesse 2 and Stealth 3, less two wounds.
  expect(await words(hero(gm, "<b>Ann</b>"))).toMatch(/drama 3 \+ defense 0 toughness 2 stealth 3d$/);
  expect(await hero(gm, "Bo").getByRole("img").getAttribute("aria-label")).toBe("Harm: 3 of 6");
  expect(await axe(gm, "#pnp-party")).toEqual([]);

  await party(gm).getByLabel("Cy plays today").uncheck();
  await button(party(gm), "Award Drama").dblclick();
  await button(party(gm), "Rest").click();
  await expect.poll(() => words(top(gm).locator(".pnp-party-results"))).toBe("<b>ann</b> wounds left: 1 bo rested");
  await button(top(gm), "Rest").click();
  await table.settle();
  const state = async () => {
    const all = await Promise.all([ann, bo, cy].map((uuid) => stored(gm, uuid)));
    return all.map(({ drama, wounds, harm }) => [drama, wounds?.value ?? harm.physical.value].join());
  };
  expect(await state()).toEqual(["4,1", "4,0", "3,1"]);
  const cards = await messages(gm);
  expect(cards).toHaveLength(2);
  await button(cardOf(gm, cards[1]), "Undo").click();
  await expect.poll(state).toEqual(["4,2", "4,3", "3,1"]);

  await addHeroes(Array.from({ length: 10 }, (_, at) => ({ name: `Hero ${at}`, player: 2, items: [stealth] })));
  const list = party(gm).locator(".pnp-party-heroes");
  expect(await list.evaluate((all) => [all.children.length, all.scrollHeight <= all.clientHeight])).toEqual([13, true]);
  expect(await gm.evaluate(covering)).toEqual([]);
  await gm.keyboard.press("Shift+H");
  await expect.poll(() => party(gm).count()).toBe(0);

  await gm.evaluate(async (uuid) => {
    const combat = await Combat.create({ active: true });
    await combat.createEmbeddedDocuments("Combatant", [{ actorId: fromUuidSync(uuid).id }]);
    await combat.startCombat();
    void game.system.api.rest(uuid, { prompt: true });
  }, bo);
  await expect.poll(() => words(gm.locator(".pnp-party-results"))).toContain("bo is in a fight");
  await button(gm.locator(".pnp-form"), "Cancel").click();
});

test("a player sees no more of a hero than their sheet or the tracker would show", async () => {
  const system = { wounds: { value: 1 } };
  const [, , , unknown] = await addHeroes([
    { name: "Own", player: 1, system },
    { name: "Observed", player: 2, others: 2, system },
    { name: "Limited", player: 2, others: 1, system },
    { name: "Unknown", player: 2, system },
  ]);
  await player.keyboard.press("Shift+H");
  const seen = () =>
    party(player)
      .locator(".pnp-hero")
      .evaluateAll((all) => all.map((each) => each.innerText.match(/^\w+|WOUNDS|DRAMA/g).join(" ")));
  const always = ["Limited", "Observed WOUNDS DRAMA", "Own WOUNDS DRAMA"];
  await expect.poll(seen).toEqual(always);
  expect(await party(player).locator(".pnp-party :is(input, button:not(.pnp-hero-name))").count()).toBe(0);

  await gm.evaluate(async (uuid) => {
    const combat = await Combat.create({ active: true });
    await combat.createEmbeddedDocuments("Combatant", [{ actorId: fromUuidSync(uuid).id }]);
  }, unknown);
  await expect.poll(seen).toEqual([...always, "Unknown WOUNDS"]);
  await gm.evaluate(async () => void (await game.combats.contents[0].combatants.contents[0].update({ hidden: true })));
  await expect.poll(seen).toEqual(always);
  for (const name of ["rest", "awardDrama", "groupCheck"])
    expect(await call(player, name)).toEqual({ refused: "Only a GM can do that." });
  await player.keyboard.press("Shift+H");
});

test("G6: a check is one card, and stays right through all that a table does to it", async () => {
  const athletics = { type: "skill", name: "Athletics", system: { rating: 1, attribute: "finesse" } };
  const [ann, bo, , di] = await addHeroes([
    { name: "Ann", player: 1, items: [athletics] },
    { name: "Bo", player: 1 },
    { name: "Cy", player: 2 },
    { name: "Di", player: 2 },
  ]);
  await api(gm, "openParty");
  await button(party(gm), "Group check").click();
  await top(gm).getByLabel("Skill or attribute").selectOption("Will");
  await top(gm).getByLabel("Difficulty").fill("2");
  await button(top(gm), "Call the check").click();
  await table.settle();
  const [id] = await messages(gm);
  const [card, theirs] = [cardOf(gm, id), cardOf(player, id)];
  expect(await theirs.getByRole("button", { name: /^Roll for/ }).count()).toBe(2);

  await loadDice(gm, [4, 4, 1]);
  await button(theirs, "Roll for Ann").click();
  expect(await top(player).getByLabel("Difficulty").count()).toBe(0);
  await top(player).locator("[name=skill]").selectOption("Athletics");
  await button(top(player), "Roll").click();
  await expect.poll(() => words(rowOf(card, "Ann"))).toBe("ann (athletics): success");

  await loadDice(gm, [1, 1]);
  const results = await Promise.all([gm, player].map((page) => call(page, "rollForCheck", id, bo)));
  expect(results).toEqual(expect.arrayContaining([id, { refused: "Bo already has a result in this check." }]));
  await update(gm, di, { name: "Dee", "prototypeToken.name": "Dee" });
  await button(card, "Go on without Dee").click();
  await expect.poll(() => tally(theirs)).toBe("1 of 3 still open it takes 2 · still to roll: 1");
  await button(card, "Take Dee in again").click();
  await loadDice(gm, [1, 1, 1, 1]);
  await button(card, "Roll for the absent (2)").dblclick();
  await expect.poll(() => tally(theirs)).toBe("1 of 4 the group fails it takes 2");
  expect(await axe(gm, ".pnp-check")).toEqual([]);

  await rowOf(card, "Cy").locator(".pnp-folded-line").click();
  await rowOf(card, "Cy").locator("summary", { hasText: "Successes" }).click();
  await rowOf(card, "Cy").locator("[open] input").fill("2");
  await gm.keyboard.press("Enter");
  await expect.poll(() => tally(theirs)).toBe("2 of 4 the group succeeds it takes 2");
  await button(rowOf(card, "Dee"), "Undo").click();
  await expect.poll(() => standings(theirs)).toEqual(["passed", "failed", "passed", "due"]);
  await gm.evaluate(
    (uuids) => Promise.all(uuids.map(async (uuid) => void (await fromUuidSync(uuid).delete()))),
    [ann, di],
  );
  await expect.poll(() => tally(theirs)).toBe("2 of 3 the group succeeds it takes 2");
  await table.reload(player);
  expect(await standings(theirs)).toEqual(["passed", "failed", "passed", "gone"]);
  expect(await api(player, "checkResult", id)).toEqual({ result: "success", passed: 2, failed: 1, due: 0, needed: 2 });
  expect(await messages(gm)).toEqual([id]);

  await button(card.locator(".pnp-check > .pnp-card-head"), "Undo").click();
  await expect.poll(() => words(theirs.locator(".pnp-check"))).toBe("group check will, difficulty 2 undone");
  await party(gm).press("Escape");
});

test("K10: in a private check a player rolls, and sees only what the mode allows", async () => {
  const [ann, bo] = await addHeroes([
    { name: "Ann", player: 1, pulls: -2 },
    { name: "Bo", player: 2, pulls: 2 },
  ]);
  const play = async (mode) => {
    const id = await call(gm, "groupCheck", null, { column: "social", mode });
    await call(gm, "rollForCheck", id, bo);
    if (mode === "self") await call(gm, "rollForCheck", id, ann);
    else
      await button(mode === "gm" ? player.locator("#pnp-questions") : cardOf(player, id), "Pull for Ann").click(SHIFT);
    await showTab(player, "chat");
    await expect.poll(() => tally(cardOf(gm, id))).toBe("1 of 2 the group succeeds it takes 1");
    await table.settle();
    expect(await cardOf(player, id).locator(".pnp-check-tally").count()).toBe(0);
    expect(await call(player, "checkResult", id)).toEqual({ refused: "Only the GM sees the tally." });
    return [id, cardOf(player, id)];
  };

  const [, secret] = await play("self");
  expect(await secret.innerHTML()).not.toMatch(/Ann|Social|Group check/);
  const [id, blind] = await play("blind");
  expect(await standings(blind)).toEqual(["rolled", "rolled"]);
  expect(await blind.innerHTML()).not.toMatch(/Passed|Failed|Repull|pnp-pull/);
  await gm.evaluate(async (id) => void (await game.messages.get(id).update({ whisper: [], blind: false })), id);
  await expect.poll(() => standings(blind)).toEqual(["failed", "passed"]);

  // A player who is not looking at chat gets the button in a window.
  await showTab(player, "actors");
  const [, own] = await play("gm");
  expect(await standings(own)).toEqual(["failed", "rolled"]);
  await own.getByRole("button", { name: /^Repull/ }).click();
  await expect.poll(async () => (await stored(gm, ann)).drama).toBe(2);
});

test("K8, K10: a hidden hero is Someone, and with no GM a roll waits to be played onto the card", async () => {
  const [ann, spy] = await addHeroes([
    { name: "Ann", player: 1, pulls: 2 },
    { name: "Spy", player: 2, pulls: -2 },
  ]);
  await gm.evaluate(async (uuid) => {
    const combat = await Combat.create({ active: true });
    await combat.createEmbeddedDocuments("Combatant", [{ actorId: fromUuidSync(uuid).id, hidden: true }]);
  }, spy);
  const id = await call(gm, "groupCheck", [ann, spy], { column: "mental" });
  await call(gm, "rollForCheck", id, spy);
  await table.leave(gm);
  expect(await words(rowOf(cardOf(player, id), "Someone"))).toBe("someone failure");
  expect(await cardOf(player, id).innerHTML()).not.toMatch(new RegExp(`Spy|${spy}`));

  await button(cardOf(player, id), "Pull for Ann").click(SHIFT);
  await expect.poll(() => notices(player)).toContain("No GM was online, so this waits in chat for a GM to play it.");
  gm = await table.seat("gm", { viewport: LAPTOP });
  await button(gm.locator("#chat"), "Play it now").click();
  await expect.poll(() => standings(cardOf(player, id))).toEqual(["passed", "failed"]);
});
