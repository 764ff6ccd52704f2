import { expect, test } from "vitest";
import { openFight, update } from "../support/fight.js";
import { button, popout, top } from "../support/page.js";

test.each(["pool", "cards"])("%s: only the GM is told who has won, and only the GM ends the fight", async (played) => {
  const { table, gm, player1, foe, thugs } = await openFight(played, { begin: true });
  const result = (page) => popout(page).locator(".pnp-fight-result").allInnerTexts();
  const toggle = async (uuid) => {
    await gm.evaluate(async (uuid) => void (await fromUuidSync(uuid).toggleStatusEffect("out")), uuid);
    await table.settle();
  };

  // A major character of the dice pool could still get up.
  if (played === "pool") await update(gm, foe, { "system.rank": "minor" });
  for (const thug of thugs) await toggle(thug);
  expect(await result(gm)).toEqual([]);
  await toggle(foe);
  expect([await result(gm), await result(player1)]).toEqual([["The heroes have won: no foe can fight on."], []]);

  await toggle(thugs[0]);
  expect(await result(gm)).toEqual([]);
  await toggle(thugs[0]);
  expect(await gm.evaluate(() => game.combat.round)).toBe(1);
  await button(popout(gm), "End encounter").click();
  await button(top(gm), "End encounter").click();
  await table.settle();
  expect(await player1.evaluate(() => game.combats.size)).toBe(0);
});
