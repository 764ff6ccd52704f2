import { expect, onTestFinished, test } from "vitest";
import { countRound, SMALL, stageFight } from "../../tools/bench/fight.mjs";
import { openFight, update } from "../support/fight.js";
import { openTable } from "../support/table.js";

/** `npm run bench` compares with 80 and 2,000. Anything done for each combatant or message shows at these sizes too. */
const SIZES = [
  { ...SMALL, messages: 10 },
  { combatants: 16, messages: 40 },
];

test.each(["pool", "cards"])(
  "%s: an attack and a new round cost few writes and redraws, in any fight",
  async (played) => {
    const counts = [];
    for (const size of SIZES) {
      const table = await openTable();
      onTestFinished(() => table.close());
      counts.push(await countRound(await stageFight(table, played, size)));
    }
    const [small, large] = counts;
    expect(large).toEqual(small);
    expect(small.attack.writes).toBeLessThanOrEqual(5);
    expect(small.attack.sheet).toBeOneOf([1, 2]);
    expect(small.attack.tracker).toBeOneOf([1, 2]);
  },
);

test("the tracker leaves a row alone until what it shows changes", async () => {
  const { table, gm, foe } = await openFight("pool", { seats: [], begin: true });
  const names = () => gm.locator("#combat-popout .pnp-fighter-head .pnp-row-name").allInnerTexts();
  const touched = () => gm.locator("#combat-popout .pnp-fighter:not([data-untouched]) .pnp-row-name").allInnerTexts();
  const before = await names();
  await gm
    .locator("#combat-popout .pnp-fighter")
    .evaluateAll((rows) => rows.forEach((row) => (row.dataset.untouched = "")));

  await update(gm, foe, { "system.wounds.value": 1 });
  await table.settle();
  expect([await touched(), await names()]).toEqual([["Masked man"], before]);

  // The rows that are kept still move, and one whose control was changed to no effect is put back.
  const declared = gm.locator("#combat-popout .pnp-fighter", { hasText: "Yara" }).locator("[data-change=declare]");
  await gm.evaluate(() => void Hooks.once("pool-and-pull.preExchange", () => false));
  await declared.selectOption("3");
  await table.settle();
  await gm.evaluate(async () => void (await game.combat.turns[1].update({ "system.seat": 0 })));
  await table.settle();
  expect([await names(), await declared.inputValue()]).toEqual([["Yara", "Zed", ...before.slice(2)], "1"]);
});
