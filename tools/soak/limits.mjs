import { isDeepStrictEqual } from "node:util";
import { docsOf, insist, linesOf, pullsOf } from "./state.mjs";

/** @import { Doc, Loose, Plan, State } from "./types.js" */

/** @type {(what: string, value: unknown, min: number, max: number) => void} */
function within(what, value, min, max) {
  const holds = typeof value === "number" && Number.isInteger(value) && value >= min && value <= max;
  insist(holds, "in range", () => `${what} is ${value}, outside ${min} to ${max}`);
}

/** @type {(list: unknown[]) => boolean} */
const isSet = (list) => new Set(list).size === list.length;

/** @type {(doc: Doc, first: Doc | undefined) => void} */
function checkDeck({ uuid, system: { deck } }, first) {
  const ids = deck.cards.map((/** @type {Loose} */ { id }) => id);
  const unchanged = !first || isDeepStrictEqual(deck.cards, first.system.deck.cards);
  insist(unchanged, "cards conserved", () => `the cards of ${uuid} have changed`);
  const fits = isSet(deck.out) && deck.out.every((/** @type {string} */ id) => ids.includes(id));
  insist(fits, "cards conserved", () => `${uuid} has ${deck.out} out of ${ids}`);
}

/** @type {(doc: Doc, first: Doc | undefined, plan: Plan, awarded: number) => void} */
function checkCharacter(doc, first, plan, awarded) {
  const { uuid, game, system } = doc;
  within(`the Drama of ${uuid}`, system.drama, 0, Math.max(first?.system.drama ?? 0, 5) + awarded);
  if (game === "pool") {
    within(
      `the wounds of ${uuid}`,
      system.wounds.value,
      0,
      system.rank === "major" ? plan.rulings.pool.mortalWound : 1,
    );
    return;
  }
  for (const [frame, { value }] of Object.entries(system.harm)) within(`the ${frame} harm of ${uuid}`, value, 0, 99);
  within(`the aid of ${uuid}`, system.conditions.aided, 0, 20);
  checkDeck(doc, first);
}

/** @type {(doc: Doc) => void} */
function checkFight({ uuid, round, system: { map, cards } }) {
  within(`the round of ${uuid}`, round, 0, 9999);
  const areas = map.areas.map((/** @type {Loose} */ { id }) => id);
  const joined = map.links.every((/** @type {Loose} */ { from, to }) => areas.includes(from) && areas.includes(to));
  insist(isSet(areas) && joined, "in range", () => `the map of ${uuid} is ${JSON.stringify(map)}`);
  insist(isSet(cards.turns.done), "in range", () => `someone has had two turns: ${JSON.stringify(cards.turns)}`);
}

/**
 * A new pull takes one card from the pile, or else the pile was empty and has been reshuffled.
 * @type {(exchange: Loose, state: State) => void}
 */
function checkDraws({ intent, inputs, entries }, state) {
  const { at, changes } = entries.at(-1);
  const draws = Object.values(inputs.recorded).flatMap((each) =>
    each.at === at && each.value?.drawnBy ? each.value : [],
  );
  // A correction can give cards back as well, and a reshuffle hides which card was drawn.
  if (entries.length > 1 || draws.some(({ keptOut }) => keptOut)) return;
  for (const uuid of new Set(draws.map(({ drawnBy }) => drawnBy))) {
    const ids = draws.flatMap(({ drawnBy, card }) => (drawnBy === uuid ? card.id : [])).sort();
    const change = changes.find((/** @type {Loose} */ each) => each.uuid === uuid && each.path === "system.deck.out");
    if (!state.docs[uuid] || !change) continue;
    // A correction can leave the list out of the deck's order, and the next pull then moves cards within it.
    const [added, removed] = [change.added, change.removed].map((runs) =>
      runs.flatMap((/** @type {Loose} */ { items }) => items),
    );
    const taken = added.filter((/** @type {string} */ id) => ids.includes(id) || !removed.includes(id)).sort();
    insist(isDeepStrictEqual(taken, ids), "cards conserved", () => `${intent.id} pulled ${ids}, and took out ${taken}`);
  }
}

const checked = new WeakSet();

/** @type {(exchange: Loose, state: State) => void} */
function checkCard(exchange, state) {
  if (checked.has(exchange)) return;
  checked.add(exchange);
  const { id } = exchange.intent;
  for (const { dice, sides } of linesOf(exchange, "dice")) {
    for (const { face } of dice) within(`a die on ${id}`, face, 1, sides);
  }
  for (const { result } of pullsOf(exchange)) within(`the size of a result on ${id}`, Math.abs(result.value), 1, 4);
  checkDraws(exchange, state);
  const asks = exchange.questions.some((/** @type {Loose} */ { options }) => options.length);
  insist(exchange.state !== "waiting" || asks, "no card stuck", () => `${id} waits, and asks nothing`);
}

/**
 * Nothing is out of range, and cards are conserved.
 * `awarded` is the Drama that the GM has given each character so far.
 * @type {(state: State, start: State, plan: Plan, awarded: Map<string, number>) => void}
 */
export function checkLimits(state, start, plan, awarded) {
  for (const doc of docsOf(state, "character"))
    checkCharacter(doc, start.docs[doc.uuid], plan, awarded.get(doc.uuid) ?? 0);
  for (const doc of docsOf(state, "fight")) checkFight(doc);
  for (const { uuid, initiative, system } of docsOf(state, "fighter")) {
    within(`the count of ${uuid}`, initiative ?? 0, -1100, 1100);
    within(`the actions used by ${uuid}`, system.pool.used, 0, system.pool.declared);
  }
  for (const { exchange } of state.cards) checkCard(exchange, state);
}
