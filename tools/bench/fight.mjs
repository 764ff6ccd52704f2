import { sum } from "./figures.mjs";
import * as inPage from "./in-page.mjs";

/** @import { Game } from "./figures.mjs" */
/** @import { Table } from "./table.mjs" */

export const SMALL = { combatants: 8, messages: 200 };
export const LARGE = { combatants: 80, messages: 2000 };

/**
 * A fight with one round behind it, and a log of cards like that round's. A GM and a player each see the tracker and
 * the chat log. The player has the first attacker's sheet open, and the GM that of their target.
 * @param {Table} table
 * @param {Game} played
 * @param {typeof SMALL} size
 */
export async function stageFight(table, played, { combatants, messages }) {
  const gm = await table.seat("gm");
  const duels = await gm.evaluate(inPage.beginFight, { played, combatants });
  await gm.evaluate(inPage.loadDice);
  for (const duel of duels) await gm.evaluate(inPage.attack, duel);
  await gm.evaluate(inPage.healFoes, duels);
  await gm.evaluate(inPage.nextRound);
  await gm.evaluate(inPage.fillLog, messages);

  const player = await table.seat("player1");
  const pages = [gm, player];
  await gm.evaluate(inPage.openSheet, { uuid: duels[0]?.foe ?? "" });
  await player.evaluate(inPage.openSheet, { uuid: duels[0]?.hero ?? "" });
  for (const page of pages) await page.evaluate(inPage.countMarkers);
  await table.settle();

  /** @type {(work: Promise<unknown>) => Promise<void>} */
  const settled = (work) => work.then(table.settle);
  return {
    table,
    gm,
    player,
    pages,
    duels,
    attack: (/** @type {inPage.Duel} */ duel) => settled(player.evaluate(inPage.attack, duel)),
    nextRound: () => settled(gm.evaluate(inPage.nextRound)),
    /** Throws unless every attack of the round did harm. */
    heal: () => settled(gm.evaluate(inPage.healFoes, duels)),
    /** Deletes the cards that came after the old ones. */
    trim: () => settled(gm.evaluate(inPage.trimLog, messages)),
  };
}

/** @typedef {Awaited<ReturnType<typeof stageFight>>} Fight */
/** @typedef {ReturnType<typeof inPage.readCounters>} Counts */

/**
 * The writes of both windows together, and the redraws of whichever had more.
 * @param {Fight} fight
 * @param {() => Promise<void>} action
 * @returns {Promise<Counts>}
 */
async function counted({ pages }, action) {
  const read = () => Promise.all(pages.map((page) => page.evaluate(inPage.readCounters)));
  const before = await read();
  await action();
  const after = await read();
  const added = (/** @type {keyof Counts} */ key) => after.map((each, at) => each[key] - (before[at]?.[key] ?? NaN));
  return { writes: sum(added("writes")), tracker: Math.max(...added("tracker")), sheet: Math.max(...added("sheet")) };
}

/**
 * Plays a round. Gives the highest counts of any of its attacks, and those of starting the next round.
 * @param {Fight} fight
 */
export async function countRound(fight) {
  /** @type {Counts[]} */
  const attacks = [];
  for (const duel of fight.duels) attacks.push(await counted(fight, () => fight.attack(duel)));
  const round = await counted(fight, fight.nextRound);
  await fight.heal();
  const most = (/** @type {keyof Counts} */ key) => Math.max(...attacks.map((each) => each[key]));
  return { attack: { writes: most("writes"), tracker: most("tracker"), sheet: most("sheet") }, round };
}
