// Each of these is sent to a window as text, so none may use anything else in this file.

/** @import { Game } from "./figures.mjs" */

/**
 * Foundry's globals and documents, which the tools have no types for.
 * @typedef {any} Loose
 */

/** @typedef {{ hero: string, foe: string }} Duel The uuids of an attacker and their target. */

/**
 * Begins a fight of four heroes, all the first player's, against unlinked copies of one foe.
 * @param {{ played: Game, combatants: number }} size
 * @returns {Promise<Duel[]>}
 */
export async function beginFight({ played, combatants }) {
  const { game, Actor, Combat, foundry } = /** @type {Loose} */ (globalThis);
  const player = game.users.find((/** @type {Loose} */ user) => !user.isGM);
  const deck = (/** @type {number} */ result) => ({
    cards: Array.from({ length: 52 }, (_, at) => {
      const results = { combat: result, physical: result, social: result, mental: result };
      return { id: `c${at}`, name: "", text: "", image: "", ...results };
    }),
  });
  const sword = { type: "weapon", name: "Sword", system: { kind: "melee", weight: "medium" } };
  const isPool = played === "pool";
  const items = isPool ? [sword, { type: "skill", name: "Fighting", system: { rating: 1 } }] : [sword];
  const heroes = await Actor.createDocuments(
    ["Ann", "Bo", "Cy", "Di"].map((name) => {
      return { name, type: played, items, system: isPool ? {} : { deck: deck(2) }, ownership: { [player.id]: 3 } };
    }),
  );
  const foe = await Actor.create({
    name: "Foe",
    type: played,
    items,
    prototypeToken: { actorLink: false },
    system: isPool ? {} : { deck: deck(1), standingDefense: "parry" },
  });

  const placed = [];
  for (let at = 0; at < combatants; at++) {
    const token = await (heroes[at] ?? foe).getTokenDocument({ x: 0, y: 0, name: heroes[at]?.name ?? `Foe ${at}` });
    placed.push(token.toObject());
  }
  // The practice table redraws its whole list of the tokens in view after each write, which would take most of the run.
  const scene = await foundry.documents.Scene.create({ name: "Battlefield" });
  /** @type {Loose[]} */
  const tokens = await scene.createEmbeddedDocuments("Token", placed);
  const combat = await Combat.create({ scene: null, active: true });
  const joining = tokens.map(({ id, actorId }) => ({ tokenId: id, sceneId: scene.id, actorId }));
  await combat.createEmbeddedDocuments("Combatant", joining);
  await combat.startCombat();
  return tokens.slice(0, 4).map(({ actor }, at) => ({ hero: actor.uuid, foe: tokens[4 + at].actor.uuid }));
}

/** Has every dice-pool attack hit with one Advantage, Stun and wound. The decks see to Action Cards. */
export function loadDice() {
  const faces = [4, 5, 1, 4, 4, 4, 1];
  let rolled = 0;
  /** @type {Loose} */ (globalThis).CONFIG.Dice.randomUniform = () => 1 - ((faces[rolled++ % 7] ?? 1) - 0.5) / 6;
}

/** @param {Duel} duel */
export async function attack({ hero, foe }) {
  await /** @type {Loose} */ (globalThis).game.system.api.attack(hero, { weapon: "Sword", targets: [foe] });
}

/** @param {number} back 1 for the newest card. */
export async function undoFromEnd(back) {
  const { game } = /** @type {Loose} */ (globalThis);
  await game.system.api.undo(game.messages.contents.at(-back));
}

export async function nextRound() {
  const { combat } = /** @type {Loose} */ (globalThis).game;
  const { round } = combat;
  await combat.nextRound();
  if (combat.round !== round + 1) throw new Error("The round did not move on.");
}

/** @param {Duel[]} duels */
export async function healFoes(duels) {
  for (const { foe } of duels) {
    const actor = /** @type {Loose} */ (globalThis).fromUuidSync(foe);
    const { wounds, harm } = actor.toObject().system;
    if (!(wounds ?? harm.physical).value) throw new Error(`The attack on ${actor.token.name} did no harm.`);
    const well = wounds ? { wounds: { value: 0 }, stun: { cause: "none" } } : { harm: { physical: { value: 0 } } };
    await actor.update({ system: well });
  }
}

/**
 * Fills the log with copies of the cards in it, each under ids of its own, so that the referee indexes them all.
 * @param {number} count
 */
export async function fillLog(count) {
  const { game, ui, ChatMessage, foundry } = /** @type {Loose} */ (globalThis);
  // A chat log draws only its latest messages at start-up, but every one that it sees created.
  ui.chat.updateMessage = async () => {};
  /** @type {Loose[]} */
  const cards = game.messages.filter((/** @type {Loose} */ { type }) => type === "exchange");
  while (game.messages.size < count) {
    const copies = Array.from({ length: Math.min(100, count - game.messages.size) }, (_, at) => {
      const data = cards[at % cards.length].toObject();
      const { record } = data.system;
      data.system.record = record.replaceAll(JSON.parse(record).intent.id, foundry.utils.randomID());
      return data;
    });
    await ChatMessage.createDocuments(copies);
  }
  delete ui.chat.updateMessage;
}

/** @param {number} count */
export async function trimLog(count) {
  const { game, ChatMessage } = /** @type {Loose} */ (globalThis);
  await ChatMessage.deleteDocuments([...game.messages.keys()].slice(count));
}

/** @param {{ uuid: string, close?: boolean }} which */
export async function openSheet({ uuid, close = false }) {
  const { sheet } = /** @type {Loose} */ (globalThis).fromUuidSync(uuid);
  await sheet.render({ force: true });
  if (!sheet.element.querySelector("[data-field]")) throw new Error(`The sheet of ${uuid} is blank.`);
  if (close) await sheet.close({ animate: false });
}

/** Counts the writes of status markers that this window makes, which the table's own counter lumps in with the rest. */
export function countMarkers() {
  const { Hooks, practice } = /** @type {Loose} */ (globalThis);
  practice.counters.markers = 0;
  for (const name of ["preCreateActiveEffect", "preDeleteActiveEffect"])
    Hooks.on(name, () => void practice.counters.markers++);
}

/** @returns {{ writes: number, tracker: number, sheet: number }} */
export function readCounters() {
  const { practice, ui } = /** @type {Loose} */ (globalThis);
  const { writes, markers, renders } = practice.counters;
  const sheets = Object.keys(renders).filter((name) => name.endsWith("Sheet"));
  if (sheets.length !== 1) throw new Error(`One kind of sheet should have been drawn, not ${sheets.length}.`);
  return { writes: writes - markers, tracker: renders[ui.combat.constructor.name], sheet: renders[sheets[0] ?? ""] };
}
