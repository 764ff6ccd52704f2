import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { BARE_STUN, call, notices, openFight, setSetting } from "../support/fight.js";
import { axe, loadDice, openTable } from "../support/table.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const NAMES = Object.entries(JSON.parse(read("lang/en/self-check.json"))).flatMap(([key, name]) =>
  key.startsWith("PNP.Check.") ? [name] : [],
);

const saved = (page) => page.evaluate(() => practice.saved());
const BUTTON = '[data-key="pool-and-pull.selfCheck"]';

async function run(table, gm) {
  await gm.locator("#tab-settings").click();
  await gm.locator(BUTTON).click();
  const window = gm.locator("#pnp-self-check");
  await window.getByRole("button", { name: "Run the checks" }).click();
  await window.getByRole("button", { name: "Copy the report" }).click({ timeout: 150_000 });
  await table.settle();
  return gm.evaluate(() => practice.clipboard.at(-1));
}

const verdicts = (report, verdict) =>
  [...report.matchAll(new RegExp(`^\\[${verdict}\\] (\\w+)`, "gm"))].map(([, id]) => id);

/** The opposite of every default that changes how a fight goes. */
const ODD_RULINGS = {
  pool: { genre: "gritty", sides: 10, target: 9, addAttribute: false, roundsStartAsClash: true },
  cards: { order: "informal", harmLimit: 2, styles: false },
};

test.each([
  [13, "light", {}],
  [14, "dark", ODD_RULINGS],
])(
  "every check passes on generation %i, and a world in mid-fight is left as it was",
  async (generation, theme, rulings) => {
    const { table, gm, player1, zed, foe, combat } = await openFight("pool", { generation, theme, begin: true });
    await loadDice(gm, BARE_STUN);
    await call(gm, "attack", zed, { targets: [foe] });
    await setSetting(gm, "rulings", rulings);
    await setSetting(gm, "autoApply", generation === 13);
    await table.settle();
    const before = await saved(gm);
    const isLoaded = () =>
      gm.evaluate(() =>
        performance.getEntriesByType("resource").some(({ name }) => name.includes("self-check-window")),
      );
    expect(await isLoaded()).toBe(false);
    expect(await player1.locator(BUTTON).count()).toBe(0);

    const report = await run(table, gm);
    expect(await isLoaded()).toBe(true);
    expect(report).toContain(`${NAMES.length} passed, 0 failed, 0 skipped`);
    for (const name of NAMES) expect(report).toContain(name);
    expect(report).toMatch(new RegExp(`Host: ${generation}\\.\\d+ \\(practice table, not Foundry\\)`));
    expect(await notices(gm)).toEqual([
      expect.stringMatching(/^Several tokens are linked/),
      "The report is on the clipboard.",
    ]);
    expect(await saved(player1)).toEqual(before);
    expect(await gm.evaluate(() => game.combat.uuid)).toBe(combat);
    expect(await gm.locator("#windows .application:not(.sidebar-popout)").count()).toBe(1);
    expect(await axe(gm, "#pnp-self-check")).toEqual([]);
  },
);

test("in a host that misbehaves, the checks that notice fail, and still nothing is left behind", async () => {
  const table = await openTable();
  onTestFinished(() => table.close());
  const gm = await table.seat("gm", { theme: "light" });
  const before = await saved(gm);
  await gm.evaluate(async () => {
    await Actor.create({
      name: "Left by a reload",
      type: "pool",
      flags: { "pool-and-pull": { selfCheck: game.user.id } },
    });
    // A host that drops rolls added to a message, and one that forbids posting as another user.
    Hooks.on("preUpdateChatMessage", (_message, changes) => void delete changes.rolls);
    Hooks.on("preCreateChatMessage", (message) => message.author.isSelf);
  });
  const report = await run(table, gm);
  expect(verdicts(report, "Failed")).toEqual(["rolls", "author", "cards"]);
  expect(report).toContain("message.rolls is [3], but should be [3,-1].");
  expect(report).not.toContain("127.0.0.1");
  expect(await gm.locator("#pnp-self-check [role=status]").innerText()).toContain("3 failed");
  expect(await saved(gm)).toEqual(before);
  expect(await axe(gm, "#pnp-self-check")).toEqual([]);
});

test("the page of assumptions lists every check", () => {
  const page = read("docs/foundry-assumptions.md");
  expect(NAMES.filter((name) => !page.includes(name))).toEqual([]);
});
