import { LARGE, SMALL } from "./fight.mjs";
import { GAMES, kB } from "./figures.mjs";
import * as inPage from "./in-page.mjs";

/** @import { Figure, Game } from "./figures.mjs" */
/** @import { Loose } from "./in-page.mjs" */
/** @import { Table } from "./table.mjs" */

const ATTACK_LIMIT = 4000;
const EDIT_LIMIT = 2000;

// The next four are sent to a window as text, so none may use anything else in this file.

/** The bytes of the newest message, all of it, as JSON. */
function newestBytes() {
  return new Blob([JSON.stringify(/** @type {Loose} */ (globalThis).game.messages.contents.at(-1))]).size;
}

/**
 * Gives two characters a deck of 500 with a text of 1,000 letters on each card. The first `spent` cards are out.
 * @param {{ uuids: string[], spent: number }} given
 */
async function giveLargeDecks({ uuids, spent }) {
  const { game, fromUuidSync, foundry } = /** @type {Loose} */ (globalThis);
  for (const [side, uuid] of uuids.entries()) {
    const results = Array(4).fill(2 - side);
    const rows = Array.from({ length: 500 }, (_, at) => [`Card ${at}`, ...results, foundry.utils.randomID(1000)]);
    const file = [["name", "combat", "physical", "social", "mental", "text"], ...rows].join("\n");
    const read = await game.system.api.rules.cards.parseDeck(new TextEncoder().encode(file));
    const cards = read.map((/** @type {Loose} */ card, /** @type {number} */ at) => ({ id: `c${at + 1}`, ...card }));
    const out = cards.slice(0, spent).map((/** @type {Loose} */ { id }) => id);
    await fromUuidSync(uuid).update({ "system.deck": { cards, out } });
  }
}

/**
 * Sends an intent over the socket, as the map's editor does.
 * @param {{ kind: string, args: object }} intent
 */
function send({ kind, args }) {
  const { game, foundry } = /** @type {Loose} */ (globalThis);
  const intent = { id: foundry.utils.randomID(), kind, args: { fight: game.combat.uuid, ...args } };
  return new Promise((resolve, reject) => {
    game.socket.on("system.pool-and-pull", (/** @type {Loose} */ { type, id, refusal }) => {
      if (type === "reply" && id === intent.id) (refusal ? reject : resolve)(refusal?.text.key);
    });
    game.socket.emit("system.pool-and-pull", { type: "intent", intent });
  });
}

/**
 * Everyone in a sample fight attacks one of the other side with their first weapon. Gives each card's bytes.
 * @param {Game} played
 */
async function playSample(played) {
  const { game } = /** @type {Loose} */ (globalThis);
  const combat = await game.system.api.setUpSample(played);
  await combat.startCombat();
  /** @type {Loose[]} */
  const actors = combat.turns.map((/** @type {Loose} */ { actor }) => actor);
  const sizes = [];
  for (const [at, actor] of actors.entries()) {
    const others = actors.filter(({ hasPlayerOwner }) => hasPlayerOwner !== actor.hasPlayerOwner);
    const options = { weapon: actor.itemTypes.weapon[0], targets: [others[at % others.length]], force: true };
    sizes.push(new Blob([JSON.stringify(await game.system.api.attack(actor, options))]).size);
  }
  return sizes;
}

/** @type {(what: string, bytes: number, limit?: number) => Figure} */
function row(what, bytes, limit) {
  return { what, target: limit ? `≤ ${kB(limit)}` : "", measured: kB(bytes), met: limit ? bytes <= limit : undefined };
}

/**
 * The sizes of one game's cards in a fight of some size.
 * @type {(table: Table, played: Game, combatants: number) => Promise<Figure[]>}
 */
export async function cardSizes(table, played, combatants) {
  const gm = await table.seat("gm");
  const [first, ...duels] = await gm.evaluate(inPage.beginFight, { played, combatants });
  await gm.evaluate(inPage.loadDice);
  /** @type {(duel: inPage.Duel | undefined, spent?: number) => Promise<number>} */
  async function attack(duel, spent) {
    if (!duel) throw new Error("The fight has too few attackers.");
    if (spent) await gm.evaluate(giveLargeDecks, { uuids: [duel.hero, duel.foe], spent });
    await gm.evaluate(inPage.attack, duel);
    return (await gm.evaluate(newestBytes)) - (spent ? 2000 : 0);
  }
  const figures = [
    row(`${GAMES[played]}: an attack's message, ${combatants} combatants`, await attack(first), ATTACK_LIMIT),
  ];
  if (played === "cards") {
    figures.push(
      row("… with decks of 500 and 495 spent, less each card's text once", await attack(duels[0], 495), ATTACK_LIMIT),
    );
    figures.push(row("… when both of those decks are reshuffled", await attack(duels[1], 500)));
    return figures;
  }
  const other = await table.seat("gm2");
  const typed = Array.from({ length: 99 }, (_, at) => `Area ${at} - Area ${at + 1}`).join("\n");
  await other.evaluate(send, { kind: "map.type", args: { typed } });
  await other.evaluate(send, { kind: "map.addLink", args: { from: "a1", to: "a100" } });
  await table.settle();
  return [...figures, row("… adding a link among 100 Areas", await gm.evaluate(newestBytes), EDIT_LIMIT)];
}

/** @type {(host: import("./table.mjs").Host, played: Game) => Promise<Figure[]>} */
export async function size(host, played) {
  /** @type {<T>(use: (table: Table) => Promise<T>) => Promise<T>} */
  async function inTable(use) {
    const table = host.openTable();
    const result = await use(table);
    await table.close();
    return result;
  }
  const small = await inTable((table) => cardSizes(table, played, SMALL.combatants));
  const large = await inTable((table) => cardSizes(table, played, LARGE.combatants));
  const sample = await inTable(async (table) => (await table.seat("gm")).evaluate(playSample, played));
  const largest = row(
    `${GAMES[played]}: the largest attack in a round of the sample fight`,
    Math.max(...sample),
    ATTACK_LIMIT,
  );
  return [...small, ...large.slice(0, 1), largest];
}
