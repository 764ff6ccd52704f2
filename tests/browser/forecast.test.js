import { expect, test } from "vitest";
import { forecast } from "../../lib/sim/index.js";
import { messages, openFight, setSetting, update } from "../support/fight.js";
import { button, covering, LAPTOP, popout, top } from "../support/page.js";
import { axe } from "../support/table.js";

const windowOf = (page) => page.locator(".pnp-forecast");
const textOf = (locator) => expect.poll(() => locator.innerText());

const apiForecast = (page, ...args) =>
  page.evaluate((args) => game.system.api.forecast(...args).catch((error) => ({ refused: error.message })), args);

test("K29: the GM forecasts a fight in a worker, edits it, asks What if, and puts that into the fight", async () => {
  const { table, gm, player1, zed, yara, thugs } = await openFight("cards", { viewport: LAPTOP, generation: 13 });
  const before = await messages(player1, "exchange");
  expect(await button(popout(player1), "Forecast").count()).toBe(0);
  expect(await apiForecast(player1)).toEqual({ refused: expect.stringContaining("GM") });

  await update(gm, thugs[2], { "system.harm.physical.value": 1 });
  await gm.evaluate(
    (uuid) =>
      fromUuidSync(uuid)
        .token.update({ hidden: true, name: "Thug 2" })
        .then(() => {}),
    thugs[1],
  );
  const [worker] = await Promise.all([gm.waitForEvent("worker"), button(popout(gm), "Forecast").dblclick()]);
  expect(worker.url()).toContain(`${table.url}table/systems/pool-and-pull/`);
  const shown = windowOf(gm);
  // The heroes always pull +2, against +1 and −1.
  await textOf(shown.locator("[data-heroes=careless]")).toContain("100%");
  await button(shown, "Stop").click();
  await textOf(shown).toMatch(
    /Stopped.*Zed, Yara, played as Smart.*Masked man, Thug ×2.*beaten: Thug 3.*Hidden.*Thug 2/s,
  );
  await button(shown, "Worst").click();
  await textOf(shown.locator(".pnp-forecast-story")).toMatch(/The heroes win in round.*Zed · Attack/s);
  expect([await axe(gm, ".pnp-forecast"), await gm.evaluate(covering)]).toEqual([[], []]);

  await shown.getByRole("radio", { name: "Careless heroes" }).check();
  await textOf(shown.locator(".pnp-forecast-counted")).toContain("Zed, Yara, played as Fair");

  for (const hero of [zed, yara]) await update(gm, hero, { "system.conditions.out": true });
  await textOf(shown.locator(".pnp-forecast-lead b")).toBe("0%");

  await button(shown, "One more: Thug").dblclick();
  await button(shown, "One fewer: Masked man").click();
  await textOf(shown.locator(".pnp-forecast-counted")).toContain("Foes: Thug ×4,");
  expect(await gm.evaluate(() => game.combat.combatants.size)).toBe(6);
  await button(shown, "Put into the fight").dblclick();
  await expect.poll(() => button(shown, "Reset").count()).toBe(0);
  const roster = await gm.evaluate(() => game.combat.combatants.map(({ name, hidden }) => [name, hidden]).slice(2));
  // The newcomers are hidden, as the last thug who stands is.
  expect(roster.slice(2)).toEqual([
    ["Thug 3", false],
    ["Thug 4", true],
    ["Thug 5", true],
  ]);
  await textOf(shown.locator(".pnp-forecast-counted")).toContain("Foes: Thug ×4,");
  expect([await messages(player1, "exchange"), await windowOf(player1).count()]).toEqual([before, 0]);

  await gm.evaluate(() => game.combat.delete().then(() => {}));
  await expect.poll(() => shown.count()).toBe(0);
});

test("a macro gets Node's figures under the world's rulings, with workers or without, and the Rulings window warns of a stall", async () => {
  const { table, gm, combat } = await openFight("pool", { seats: [], begin: true });
  const cast = [
    { actor: "pool-heroes/pip", side: "heroes", tactic: "plain" },
    { actor: "pool-foes/goon", side: "foes", copies: 2 },
  ];
  const rulings = { pool: { topCountsTwice: false } };
  await setSetting(gm, "rulings", rulings);
  const inNode = await forecast({ game: "pool", cast, rulings }, { fights: 6, seed: 3, workers: 0 });
  await gm.evaluate(() => {
    globalThis.RealWorker = Worker;
    globalThis.Worker = undefined;
  });
  expect(await apiForecast(gm, { game: "pool", cast }, { fights: 6, seed: 3 })).toEqual(inNode);
  await gm.evaluate(() => void (globalThis.Worker = globalThis.RealWorker));
  expect(await apiForecast(gm, { game: "pool", cast }, { fights: 6, seed: 3, workers: 2 })).toEqual(inNode);
  expect(gm.workers()).toHaveLength(2);
  expect((await apiForecast(gm, combat, { fights: 1 })).cast.map(({ name }) => name)).toEqual([
    "Zed",
    "Yara",
    "Masked man",
    "Thug 1",
    "Thug 2",
    "Thug 3",
  ]);
  expect(await apiForecast(gm, { game: "pool", cast: [cast[0], { ...cast[1], actor: "pool-foes/gone" }] })).toEqual({
    refused: expect.stringMatching(/^cast\[1\]\.actor: .*Try: pool-foes\/goon/),
  });

  const [saved, notes] = await gm.evaluate(async () => {
    const system = { game: "pool", cast: [{ actor: game.actors.getName("Thug").uuid, copies: 2 }] };
    const entries = [[{ name: "Alley", type: "encounter", system }], []].map((pages) => ({ name: "Prep", pages }));
    return (await JournalEntry.createDocuments(entries)).map(({ uuid }) => uuid);
  });
  const { cast: counted } = await apiForecast(gm, saved, { fights: 1 });
  expect(counted.map(({ name }) => name).sort()).toEqual(["Thug 1", "Thug 2", "Yara", "Zed"]);
  expect(await apiForecast(gm, notes)).toEqual({ refused: expect.stringContaining("not a saved encounter") });

  await gm.evaluate(() =>
    new (game.settings.menus.get("pool-and-pull.rulingsWindow").type)().render(true).then(() => {}),
  );
  const warning = top(gm).locator(".pnp-pool .pnp-pace");
  await expect
    .poll(() => warning.innerText(), { timeout: 150_000 })
    .toMatch(/Fights will drag.*top face counts twice/is);
  await top(gm).locator("[data-field='pool.topCountsTwice']").check();
  await table.settle();
  await textOf(warning).toBe("");
});
