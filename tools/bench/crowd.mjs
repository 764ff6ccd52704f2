import { GAMES, sum } from "./figures.mjs";
import { nextRound, openSheet } from "./in-page.mjs";

/** @import { Figure, Game } from "./figures.mjs" */
/** @import { Loose } from "./in-page.mjs" */
/** @import { Host, Table } from "./table.mjs" */

/** @typedef {{ played: Game, size: number, linked: boolean }} Crowd */
/** @typedef {{ writes: number, trips: number, tracker: number, sheet: number }} Counts */

const SIZE = 100;
const WRITE_MS = 30;

// The functions from here to `stageCrowd` are sent to a window as text, so none may use anything else in this file.

/**
 * Begins a fight in which everyone has a status marker and no Drama, and returns their uuids.
 * @param {Crowd} crowd
 * @returns {Promise<string[]>}
 */
async function beginFight({ played, size, linked }) {
  const { game, Actor, Combat, foundry } = /** @type {Loose} */ (globalThis);
  const player = game.users.find((/** @type {Loose} */ user) => !user.isGM);
  const bases = await Actor.createDocuments(
    Array.from({ length: linked ? size : 1 }, (_, at) => ({
      name: `Extra ${at}`,
      type: played,
      system: { rank: played === "pool" ? "major" : "named" },
      ownership: { [player.id]: 3 },
    })),
  );
  const placed = [];
  for (let at = 0; at < size; at++) {
    const token = await bases[linked ? at : 0].getTokenDocument({ x: 0, y: 0, name: `Extra ${at}`, actorLink: linked });
    placed.push(token.toObject());
  }
  const scene = await foundry.documents.Scene.create({ name: "Battlefield" });
  /** @type {Loose[]} */
  const tokens = await scene.createEmbeddedDocuments("Token", placed);
  const hurt = played === "pool" ? { stun: { cause: "physical" } } : { conditions: { knockedDown: true } };
  await Promise.all(tokens.map(({ actor }) => actor.update({ system: { drama: 0, ...hurt } })));
  const combat = await Combat.create({ scene: null, active: true });
  const joining = tokens.map(({ id, actorId }) => ({ tokenId: id, sceneId: scene.id, actorId }));
  await combat.createEmbeddedDocuments("Combatant", joining);
  await combat.startCombat();
  return tokens.map(({ actor }) => actor.uuid);
}

/** @param {"endScene" | "refillDrama"} name */
async function callApi(name) {
  await /** @type {Loose} */ (globalThis).game.system.api[name]();
}

async function undoLast() {
  const { game } = /** @type {Loose} */ (globalThis);
  await game.system.api.undo(game.messages.contents.at(-1));
}

/** @param {number} ms */
function delayWrites(ms) {
  /** @type {Loose} */ (globalThis).practice.mischief.delayWrites = ms;
}

/** @returns {Counts} */
function readCounters() {
  const { practice, ui } = /** @type {Loose} */ (globalThis);
  const { writes, roundTrips, renders } = practice.counters;
  const sheet = Object.keys(renders).find((name) => name.endsWith("Sheet")) ?? "";
  return { writes, trips: roundTrips, tracker: renders[ui.combat.constructor.name], sheet: renders[sheet] };
}

/**
 * How many of these characters have a status marker, how many are hurt, and how many have Drama.
 * @param {string[]} uuids
 */
function readState(uuids) {
  const actors = uuids.map((uuid) => /** @type {Loose} */ (globalThis).fromUuidSync(uuid));
  return {
    marked: actors.filter(({ statuses }) => statuses.size).length,
    hurt: actors.filter(({ system }) => (system.stun ? system.stun.cause !== "none" : system.conditions.knockedDown))
      .length,
    withDrama: actors.filter(({ system }) => system.drama).length,
  };
}

/**
 * A fight of many characters. A GM and a player each have the tracker, its pop-out and the last one's sheet open.
 * @param {Table} table
 * @param {Crowd} crowd
 */
export async function stageCrowd(table, crowd) {
  const gm = await table.seat("gm");
  const uuids = await gm.evaluate(beginFight, crowd);
  await table.settle();
  const player = await table.seat("player1");
  const pages = [gm, player];
  for (const page of pages) await page.evaluate(openSheet, { uuid: uuids.at(-1) ?? "" });
  await gm.evaluate(delayWrites, WRITE_MS);
  await table.settle();

  /**
   * The writes and round trips of both windows together, and the redraws of whichever had more.
   * @param {() => Promise<unknown>} action
   * @returns {Promise<Counts>}
   */
  async function counted(action) {
    const read = () => Promise.all(pages.map((page) => page.evaluate(readCounters)));
    const before = await read();
    await action();
    await table.settle();
    const after = await read();
    const added = (/** @type {keyof Counts} */ key) => after.map((each, at) => each[key] - (before[at]?.[key] ?? NaN));
    const [tracker, sheet] = [Math.max(...added("tracker")), Math.max(...added("sheet"))];
    return { writes: sum(added("writes")), trips: sum(added("trips")), tracker, sheet };
  }

  return { gm, player, uuids, counted, state: () => player.evaluate(readState, uuids) };
}

/**
 * Takes each action that changes everyone, and undoes it. Throws unless the player sees everyone change both times.
 * @param {Table} table
 * @param {Crowd} crowd
 */
export async function countCrowd(table, crowd) {
  const { gm, counted, state } = await stageCrowd(table, crowd);
  const start = { marked: crowd.size, hurt: crowd.size, withDrama: 0 };
  const well = { ...start, marked: 0, hurt: 0 };
  /** @type {Record<string, Counts>} */
  const counts = {};

  /** @type {(name: string, action: () => Promise<unknown>, expected: typeof start) => Promise<void>} */
  async function step(name, action, expected) {
    counts[name] = await counted(action);
    const [found, wanted] = [await state(), expected].map((each) => JSON.stringify(each));
    if (found !== wanted) throw new Error(`The step “${name}” left ${found}, and not ${wanted}.`);
  }
  /** @type {typeof step} */
  async function andUndo(name, action, expected) {
    await step(name, action, expected);
    await step(`${name} undone`, () => gm.evaluate(undoLast), start);
  }

  await andUndo("scene", () => gm.evaluate(callApi, /** @type {const} */ ("endScene")), well);
  const refilled = { ...start, withDrama: crowd.size };
  await andUndo("drama", () => gm.evaluate(callApi, /** @type {const} */ ("refillDrama")), refilled);
  // A new round changes no character of Action Cards.
  if (crowd.played === "pool") await andUndo("round", () => gm.evaluate(nextRound), well);
  return counts;
}

/** @type {(host: Host, played: Game) => Promise<Figure[]>} */
export async function crowd(host, played) {
  /** @type {Figure[]} */
  const figures = [];
  for (const generation of /** @type {const} */ ([14, 13])) {
    /** @type {Counts[]} */
    const highest = [];
    for (const linked of [true, false]) {
      const table = host.openTable(undefined, generation);
      const steps = Object.values(await countCrowd(table, { played, size: SIZE, linked }));
      await table.close();
      const most = (/** @type {keyof Counts} */ key) => Math.max(...steps.map((each) => each[key]));
      highest.push({ writes: most("writes"), trips: most("trips"), sheet: most("sheet"), tracker: most("tracker") });
    }
    const [linked, unlinked] = highest.map((each) => `${each.writes} in ${each.trips}, ${each.sheet}, ${each.tracker}`);
    const isBatched = generation === 14;
    figures.push({
      what: `${GAMES[played]}: those three for a change to ${SIZE}, as version ${generation}`,
      target: `${isBatched ? "≤ 5" : "Any"} in ≤ 5 trips, 1, 2`,
      measured: `${linked} linked; ${unlinked} unlinked`,
      met: highest.every(
        ({ writes, trips, sheet, tracker }) => (isBatched ? writes : trips) <= 5 && sheet === 1 && tracker === 2,
      ),
    });
  }
  return figures;
}
